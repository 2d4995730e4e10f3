// Package bayes holds the scenes of the bayes lesson.
package bayes
