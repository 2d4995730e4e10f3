// Package vec holds the slice primitives that every density, formula and
// sampler is built on. It is the only place for vector code.
//
// A function fills dst from slices that are at least as long. dst may be one
// of them. Nothing here allocates.
package vec
