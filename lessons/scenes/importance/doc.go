// Package importance holds the scenes of the importance lesson.
package importance
