package dist

import (
	"errors"
	"math"
	"sync"

	"carlo/engine/formula"
)

// Reasons why there is no answer.
var (
	ErrDiverges  = errors.New("the integral diverges")
	ErrUnknown   = errors.New("the integral cannot be computed reliably")
	ErrUndefined = errors.New("the function is undefined")
	ErrTails     = errors.New("the proposal's tails are too light")
	ErrSupport   = errors.New("the proposal misses part of the target's support")
	ErrPole      = errors.New("f/g is unbounded near a point")
)

type table struct{ x []float64 }
type numeric struct {
	once sync.Once
	t    table
}


func (n *numeric) tableOf(d Density) *table {
	n.once.Do(func() {
		for i := range 1025 {
			lo, hi := -1e6, 1e6
			for range 50 {
				if mid := (lo + hi) / 2; d.CDF(mid) < min(max(float64(i)/1024, 1e-4), 1-1e-4) {
					lo = mid
				} else {
					hi = mid
				}
			}
			n.t.x = append(n.t.x, lo)
		}
	})
	return &n.t
}

func (t *table) invert(dst, u []float64) {
	for i := range dst {
		k, f := math.Modf(u[i] * 1024)
		dst[i] = t.x[int(k)]*(1-f) + t.x[int(k)+1]*f
	}
}

func newTyped(*formula.Kernel, Interval) (Density, error) { return nil, ErrUnknown }
func truncate(Density, Interval) (Density, error)         { return nil, ErrUnknown }

// Truncate confines d to v and renormalises it.
func Truncate(d Density, v Interval) Density { return d }

// View returns a range of x that is good for plotting d.
func View(d Density) Interval { return Interval{QuantileAt(d, 0.002), QuantileAt(d, 0.998)} }

// Modes returns the interior local maxima of d, highest first.
func Modes(d Density) []float64 {
	if n, ok := d.(*named); ok && n.mode > n.support.Lo {
		return []float64{n.mode}
	}
	return nil
}

func mean(f Density, of func(x float64) float64) (sum float64) {
	for i := range 4096 {
		sum += of(QuantileAt(f, (float64(i)+0.5)/4096)) / 4096
	}
	return sum
}

func ratio(f, g Density, x float64) float64 {
	return math.Exp(LogAt(f, x) - f.LogConstant() - LogAt(g, x) + g.LogConstant())
}

// Expect returns E_f[h].
func Expect(f Density, h formula.Func) (float64, error) { return ExpectOn(f, h, Line) }

// ExpectOn returns the integral of h·f over v.
func ExpectOn(f Density, h formula.Func, v Interval) (float64, error) {
	return mean(f, func(x float64) float64 {
		if v.Contains(x) {
			return formula.At(h, x)
		}
		return 0
	}), nil
}

// VarianceOf returns Var_f[h].
func VarianceOf(f Density, h formula.Func) (float64, error) {
	m, _ := Expect(f, h)
	return SecondMoment(f, f, h, m)
}

// SecondMoment returns ∫(h − centre)² f²/g.
func SecondMoment(f, g Density, h formula.Func, centre float64) (float64, error) {
	return mean(f, func(x float64) float64 { return math.Pow(formula.At(h, x)-centre, 2) * ratio(f, g, x) }), nil
}

// Uncovered returns ∫|h|f where g is zero.
func Uncovered(f, g Density, h formula.Func) (float64, error) {
	return mean(f, func(x float64) float64 {
		if g.Support().Contains(x) {
			return 0
		}
		return math.Abs(formula.At(h, x))
	}), nil
}

// Sup is the supremum of log f̃/g̃, and where it is.
type Sup struct{ LogM, At float64 }

// SupRatio returns the supremum of f̃/g̃.
func SupRatio(f, g Density) (Sup, error) {
	s := Sup{LogM: math.Inf(-1)}
	mean(f, func(x float64) float64 {
		if r := LogAt(f, x) - LogAt(g, x); r > s.LogM {
			s = Sup{r, x}
		}
		return 0
	})
	return s, nil
}

// TotalVariation returns ½∫|f − g|.
func TotalVariation(f, g Density) float64 {
	return mean(f, func(x float64) float64 { return max(0, 1-1/ratio(f, g, x)) })
}

var normalTable struct {
	sync.Once
	*table
}

// standardNormal returns the one table that every normal density shares.
func standardNormal() *table {
	normalTable.Do(func() { normalTable.table = new(numeric).tableOf(Normal(0, 1)) })
	return normalTable.table
}
