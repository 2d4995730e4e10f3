// Package sir holds the scenes of the sir lesson.
package sir
