package vec

import "math"

// Each function lets vector code take the whole rows, and does the rest itself.
// A conversion to float64 stops the compiler from fusing a product with a sum.

// Sqrt sets dst to √x.
func Sqrt(dst, x []float64) {
	x = x[:len(dst)]
	i := inRows(dst)
	if i > 0 {
		sqrtRows(dst, x)
	}
	for ; i < uint(len(dst)); i++ {
		dst[i] = math.Sqrt(x[i])
	}
}

// Abs sets dst to |x|.
func Abs(dst, x []float64) {
	x = x[:len(dst)]
	i := inRows(dst)
	if i > 0 {
		absRows(dst, x)
	}
	for ; i < uint(len(dst)); i++ {
		dst[i] = math.Abs(x[i])
	}
}

// Add sets dst to x + y.
func Add(dst, x, y []float64) {
	x, y = x[:len(dst)], y[:len(dst)]
	i := inRows(dst)
	if i > 0 {
		addRows(dst, x, y)
	}
	for ; i < uint(len(dst)); i++ {
		dst[i] = x[i] + y[i]
	}
}

// Sub sets dst to x - y.
func Sub(dst, x, y []float64) {
	x, y = x[:len(dst)], y[:len(dst)]
	i := inRows(dst)
	if i > 0 {
		subRows(dst, x, y)
	}
	for ; i < uint(len(dst)); i++ {
		dst[i] = x[i] - y[i]
	}
}

// Mul sets dst to x * y.
func Mul(dst, x, y []float64) {
	x, y = x[:len(dst)], y[:len(dst)]
	i := inRows(dst)
	if i > 0 {
		mulRows(dst, x, y)
	}
	for ; i < uint(len(dst)); i++ {
		dst[i] = x[i] * y[i]
	}
}

// Div sets dst to x / y.
func Div(dst, x, y []float64) {
	x, y = x[:len(dst)], y[:len(dst)]
	i := inRows(dst)
	if i > 0 {
		divRows(dst, x, y)
	}
	for ; i < uint(len(dst)); i++ {
		dst[i] = x[i] / y[i]
	}
}

// Affine sets dst to a·x + b.
func Affine(dst []float64, a float64, x []float64, b float64) {
	x = x[:len(dst)]
	i := inRows(dst)
	if i > 0 {
		affineRows(dst, a, x, b)
	}
	for ; i < uint(len(dst)); i++ {
		dst[i] = float64(a*x[i]) + b
	}
}

// AddScaled sets dst to x + a·y.
func AddScaled(dst, x []float64, a float64, y []float64) {
	x, y = x[:len(dst)], y[:len(dst)]
	i := inRows(dst)
	if i > 0 {
		addScaledRows(dst, x, a, y)
	}
	for ; i < uint(len(dst)); i++ {
		dst[i] = x[i] + float64(a*y[i])
	}
}

// Fill sets dst to c.
func Fill(dst []float64, c float64) {
	i := inRows(dst)
	if i > 0 {
		fillRows(dst, c)
	}
	for ; i < uint(len(dst)); i++ {
		dst[i] = c
	}
}

// LessEq sets dst to 1 where x ≤ y and to 0 elsewhere, NaN included.
func LessEq(dst, x, y []float64) {
	x, y = x[:len(dst)], y[:len(dst)]
	i := inRows(dst)
	if i > 0 {
		lessEqRows(dst, x, y)
	}
	for ; i < uint(len(dst)); i++ {
		dst[i] = math.Float64frombits(-bit(x[i] <= y[i]) & oneBits)
	}
}

// FillOutside sets dst to c wherever x is not in [lo, hi].
func FillOutside(dst, x []float64, lo, hi, c float64) {
	x = x[:len(dst)]
	i := inRows(dst)
	if i > 0 {
		fillOutsideRows(dst, x, lo, hi, c)
	}
	for ; i < uint(len(dst)); i++ {
		if inside := x[i] >= lo && x[i] <= hi; !inside {
			dst[i] = c
		}
	}
}

// bit compiles to a flag read, not a branch, which random data would mispredict.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
