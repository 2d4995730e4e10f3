package dist

// Target is a density in any number of dimensions, known up to a constant.
// Other abilities are optional interfaces, and a method that needs one asks
// for it: Differentiable has a gradient, and Density has batches, draws and
// exact answers on the line. A Target is safe for concurrent use, unless it is a Cloner.
type Target interface {
	Dim() int
	// LogDensity returns log f(x), which is −Inf outside the support.
	LogDensity(x []float64) float64
}

// Differentiable is a Target that knows its gradient.
type Differentiable interface {
	Target
	// Gradient sets grad to ∇ log f(x), and returns log f(x).
	Gradient(grad, x []float64) float64
}

// Cloner is a Target that holds scratch space, so that each goroutine needs a
// copy of its own.
type Cloner interface {
	Clone() Target
}

// Clone returns a copy of f that another goroutine may use.
func Clone[T Target](f T) T {
	if c, ok := Target(f).(Cloner); ok {
		return c.Clone().(T)
	}
	return f
}
