// Package compare holds the scenes of the compare lesson.
package compare
