// Package invert holds the scenes of the invert lesson.
package invert
