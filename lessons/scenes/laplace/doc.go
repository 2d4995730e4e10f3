// Package laplace holds the scenes of the laplace lesson.
package laplace
