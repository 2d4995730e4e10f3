// Package laplace holds the scenes of the Laplace approximation: a Gaussian
// fitted to the peak of a posterior, in one dimension and in two.
package laplace
