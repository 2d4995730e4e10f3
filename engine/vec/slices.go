package vec

import "math"

// Exp sets dst to eˣ.
func Exp(dst, x []float64) {
	for i := range dst {
		dst[i] = math.Exp(x[i])
	}
}

// Log sets dst to log x.
func Log(dst, x []float64) {
	for i := range dst {
		dst[i] = math.Log(x[i])
	}
}

// Sin sets dst to sin x.
func Sin(dst, x []float64) {
	for i := range dst {
		dst[i] = math.Sin(x[i])
	}
}

// Cos sets dst to cos x.
func Cos(dst, x []float64) {
	for i := range dst {
		dst[i] = math.Cos(x[i])
	}
}

// Tan sets dst to tan x.
func Tan(dst, x []float64) {
	for i := range dst {
		dst[i] = math.Tan(x[i])
	}
}

// Sqrt sets dst to √x.
func Sqrt(dst, x []float64) {
	for i := range dst {
		dst[i] = math.Sqrt(x[i])
	}
}

// Abs sets dst to |x|.
func Abs(dst, x []float64) {
	for i := range dst {
		dst[i] = math.Abs(x[i])
	}
}

// Add sets dst to x + y.
func Add(dst, x, y []float64) {
	for i := range dst {
		dst[i] = x[i] + y[i]
	}
}

// Sub sets dst to x - y.
func Sub(dst, x, y []float64) {
	for i := range dst {
		dst[i] = x[i] - y[i]
	}
}

// Mul sets dst to x * y.
func Mul(dst, x, y []float64) {
	for i := range dst {
		dst[i] = x[i] * y[i]
	}
}

// Div sets dst to x / y.
func Div(dst, x, y []float64) {
	for i := range dst {
		dst[i] = x[i] / y[i]
	}
}

// Affine sets dst to a·x + b.
func Affine(dst []float64, a float64, x []float64, b float64) {
	for i := range dst {
		dst[i] = a*x[i] + b
	}
}

// AddScaled sets dst to x + a·y.
func AddScaled(dst, x []float64, a float64, y []float64) {
	for i := range dst {
		dst[i] = x[i] + a*y[i]
	}
}

// Fill sets dst to c.
func Fill(dst []float64, c float64) {
	for i := range dst {
		dst[i] = c
	}
}

// LessEq sets dst to 1 where x ≤ y and to 0 elsewhere, NaN included.
func LessEq(dst, x, y []float64) {
	for i := range dst {
		if x[i] <= y[i] {
			dst[i] = 1
		} else {
			dst[i] = 0
		}
	}
}

// FillOutside sets dst to c wherever x is not in [lo, hi].
func FillOutside(dst, x []float64, lo, hi, c float64) {
	for i := range dst {
		if inside := x[i] >= lo && x[i] <= hi; !inside {
			dst[i] = c
		}
	}
}

// Sum returns Σ x.
func Sum(x []float64) (sum float64) {
	for _, v := range x {
		sum += v
	}
	return sum
}

// Dot returns Σ x·y.
func Dot(x, y []float64) (sum float64) {
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

// SquaresAbout returns Σ (x − c)².
func SquaresAbout(x []float64, c float64) (sum float64) {
	for _, v := range x {
		sum += (v - c) * (v - c)
	}
	return sum
}

// Max returns the largest of x, skipping NaN, or −Inf if there is none.
func Max(x []float64) float64 {
	top := math.Inf(-1)
	for _, v := range x {
		if v > top {
			top = v
		}
	}
	return top
}

// Keep packs into dst the x whose mask is not 0, and returns that part of dst.
// dst must be as long as x.
func Keep(dst, x, mask []float64) []float64 {
	n := 0
	for i, v := range x {
		dst[n] = v
		if mask[i] != 0 {
			n++
		}
	}
	return dst[:n]
}
