// Package vec holds the slice primitives that every density, formula and
// sampler is built on. It is the only place for vector code.
//
// A function fills dst from slices that are at least as long. dst may be one
// of them. Nothing here allocates. An element's result does not depend on its
// place in the slice or on the slice's length, so batching never changes a run.
//
// Each primitive has a portable path and, in the files named *_avx2.go, a
// vector path, taken by a GOEXPERIMENT=simd build on a CPU with AVX2 and FMA.
// The two give the same bits for uniforms and plain arithmetic. Sums differ in
// their order of addition, and the elementary functions in the last few bits.
package vec
