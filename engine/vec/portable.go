//go:build !(goexperiment.simd && amd64)

package vec

const vectorised = false

// The vector path's entry points, declared so that the calls to them compile.
// Every such call is behind a test of vectorised.

func apply(f function, dst, x []float64)                          {}
func sqrtRows(dst, x []float64)                                   {}
func absRows(dst, x []float64)                                    {}
func addRows(dst, x, y []float64)                                 {}
func subRows(dst, x, y []float64)                                 {}
func mulRows(dst, x, y []float64)                                 {}
func divRows(dst, x, y []float64)                                 {}
func lessEqRows(dst, x, y []float64)                              {}
func affineRows(dst []float64, a float64, x []float64, b float64) {}
func addScaledRows(dst, x []float64, a float64, y []float64)      {}
func fillRows(dst []float64, c float64)                           {}
func fillOutsideRows(dst, x []float64, lo, hi, c float64)         {}
func sumRows(x []float64) float64                                 { return 0 }
func maxRows(x []float64) float64                                 { return 0 }
func dotRows(x, y []float64) float64                              { return 0 }
func squaresAboutRows(x []float64, centre float64) float64        { return 0 }
func keepRows(dst, x, mask []float64) uint64                      { return 0 }
func boxMullerRows(u []float64)                                   {}
func vectorRounds(g *Generator, dst []float64)                    {}
func vectorSeed(g *Generator, key uint64)                         {}
