// Package integrate holds the scenes of the integrate lesson.
package integrate
