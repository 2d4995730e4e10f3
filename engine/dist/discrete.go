package dist

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"
	"sync"

	"carlo/engine/exact"
)

// discrete is a law on separate values: a table of them, or a formula on whole numbers.
type discrete struct {
	support Interval
	// formula is the log mass, which goes on between whole numbers. It is nil for a table.
	formula     exact.Func
	logConstant float64
	steps       []step // in order
	guide       [guideSize]int32
}

// step is one rise of the CDF. Far out in a formula's tail, one step stands
// for a whole run of values, which are found by rounding.
type step struct {
	x, logMass, below, upTo float64
	run                     *run
}

type run struct {
	last   float64
	pieces exact.Cumulative
	table  func() *Table
}

// IsDiscrete reports whether d is a law on separate values. Its LogDensity is
// then the log of a mass, and −Inf between the values.
func IsDiscrete(d Density) bool { return of(d).discrete != nil }

// maxAtoms is the most values that Atoms lists.
const maxAtoms = 100_000

// Atoms returns, in order, the values in v that have a chance above 1e-300: at
// most 100,000 of them, and none if d is continuous.
func Atoms(d Density, v Interval) (atoms []float64) {
	if !IsDiscrete(d) {
		return nil
	}
	for _, s := range of(d).discrete.steps {
		if s.run == nil && v.Contains(s.x) {
			atoms = append(atoms, s.x)
		}
		for x := max(s.x, math.Ceil(v.Lo), -largest); s.run != nil && x <= min(s.run.last, v.Hi, largest) && len(atoms) < maxAtoms; x++ {
			atoms = append(atoms, x)
		}
	}
	return atoms[:min(len(atoms), maxAtoms)]
}

// PMF is the law that gives each value a chance in proportion to its weight.
// The values must differ; no weight may be negative, and one must be positive.
func PMF(values, weights []float64) Density {
	var terms []exact.Term
	var entries []string
	total := 0.0
	for i, x := range values {
		entries = append(entries, numberText(x)+": "+numberText(weights[i]))
		terms = append(terms, exact.Term{Lo: x, Hi: x, LogAbs: math.Log(weights[i])})
		total += weights[i]
	}
	p := newSteps(terms, math.Log(total))
	p.support = Interval{Lo: p.steps[0].x, Hi: p.steps[len(p.steps)-1].x}
	p.support.Whole = !slices.ContainsFunc(p.steps, func(s step) bool { return s.x != math.Trunc(s.x) })
	return p.density("pmf("+strings.Join(entries, ", ")+")", slices.Clone(values))
}

// newDiscrete makes the law whose log mass is the given function, at the whole numbers in v.
func newDiscrete(text string, logMass exact.Func, v Interval, marks []float64) (*density, error) {
	v = v.wholeNumbers()
	if v.Lo > v.Hi {
		return nil, errZero
	}
	sum, err := exact.Sum(exact.Positive(logMass), v.Lo, v.Hi, marks)
	if err != nil {
		return nil, err
	}
	if len(sum.Terms) == 0 {
		return nil, errZero
	}
	d := newSteps(sum.Terms, sum.LogAbs())
	d.formula, d.support = logMass, Interval{Lo: v.Hi, Hi: v.Lo, Whole: true}
	for _, t := range sum.Terms {
		d.support.Lo, d.support.Hi = min(d.support.Lo, t.Lo), max(d.support.Hi, t.Hi)
	}
	// A tail too small to sum is still a part of the support.
	if logAt(logMass, d.support.Lo-1) > math.Inf(-1) || logAt(logMass, d.support.Lo-2) > math.Inf(-1) {
		d.support.Lo = v.Lo
	}
	if logAt(logMass, d.support.Hi+1) > math.Inf(-1) || logAt(logMass, d.support.Hi+2) > math.Inf(-1) {
		d.support.Hi = v.Hi
	}
	for _, s := range d.steps {
		if s.run != nil && s.upTo-s.below > 1e-9 {
			err = cmp.Or(err, checkReach(s.run.pieces))
		}
	}
	return d.density(text, marks), err
}

func (d *discrete) density(text string, marks []float64) *density {
	f := newDensity(text, d.support, d.logMass, marks)
	f.discrete, f.logConstant, f.cdf, f.quantile = d, d.logConstant, d.cdf, d.quantile
	f.moments = sync.OnceValues(func() (float64, float64) { return findMoments(f, QuantileAt(f, 0.5)) })
	return f
}

// newSteps lays the terms of a law's sum end to end, as the steps of its CDF.
func newSteps(terms []exact.Term, logConstant float64) *discrete {
	d := new(discrete)
	slices.SortFunc(terms, func(a, b exact.Term) int { return cmp.Compare(a.Lo, b.Lo) })
	below := 0.0
	for _, t := range terms {
		mass := math.Exp(t.LogAbs - logConstant)
		if mass < leastPositive {
			continue
		}
		s := step{x: t.Lo, logMass: t.LogAbs, below: below, upTo: min(below+mass, 1)}
		if t.Integral != nil {
			r := &run{last: t.Hi, pieces: t.Integral.Cumulative()}
			r.table = sync.OnceValue(func() *Table { return newTable(r.pieces, Interval{Lo: t.Lo - 0.5, Hi: t.Hi + 0.5}) })
			s.run = r
		}
		d.steps, below = append(d.steps, s), s.upTo
	}
	// Rounding must not leave a u that no step reaches, nor hand it to a value with no chance to speak of.
	for i := len(d.steps) - 1; i >= 0 && d.steps[i].upTo == below; i-- {
		d.steps[i].upTo = 1
	}
	for i := range d.guide {
		d.guide[i] = int32(sort.Search(len(d.steps), func(k int) bool { return d.steps[k].upTo+slack >= float64(i)/guideSize }))
	}
	if math.Abs(logConstant) > 1e-9 {
		d.logConstant = logConstant
	}
	return d
}

// slack lets F(x) reach u = 0.3 when rounding has made 0.1 + 0.2 fall short of it.
const slack = 1e-15

func (d *discrete) quantile(dst, u []float64) {
	for i, u := range u[:len(dst)] {
		k := d.guide[min(int(u*guideSize), guideSize-1)]
		for d.steps[k].upTo*(1+slack) < u {
			k++
		}
		s := &d.steps[k]
		dst[i] = s.x
		if s.run != nil {
			dst[i] = min((u-s.below)/(s.upTo-s.below), 1-0x1p-53)
			s.run.table().Quantile(dst[i:i+1], dst[i:i+1])
			dst[i] = math.Round(dst[i])
		}
	}
}

// stepAt returns the last step that starts at or below x, or nil.
func (d *discrete) stepAt(x float64) *step {
	// Most laws are on consecutive whole numbers.
	if i := x - d.steps[0].x; i >= 0 && i < float64(len(d.steps)) && d.steps[int(i)].x == x {
		return &d.steps[int(i)]
	}
	if i := sort.Search(len(d.steps), func(i int) bool { return d.steps[i].x > x }); i > 0 {
		return &d.steps[i-1]
	}
	return nil
}

func (d *discrete) cdf(x float64) float64 {
	switch s := d.stepAt(x); {
	case math.IsNaN(x):
		return x
	case s == nil:
		return 0
	case s.run != nil && x < s.run.last:
		return s.below + (s.upTo-s.below)*s.run.pieces.CDF(math.Floor(x)+0.5)
	default:
		return s.upTo
	}
}

func (d *discrete) logMass(dst, x []float64) {
	for i, v := range x[:len(dst)] {
		switch s := d.stepAt(v); {
		case s != nil && s.x == v && s.run == nil:
			dst[i] = s.logMass
		case d.formula != nil && v == math.Trunc(v) && d.support.Contains(v):
			d.formula(dst[i:i+1], x[i:i+1])
		default:
			dst[i] = math.Inf(-1)
		}
	}
}

// sum adds f over the values in v of a discrete d.
func (d *density) sum(f exact.Integrand, v Interval, marks []float64) (*exact.Integral, error) {
	if d.discrete.formula == nil {
		return exact.SumAt(f, Atoms(d, v))
	}
	v = v.intersect(d.support).wholeNumbers()
	return exact.Sum(f, v.Lo, v.Hi, marks)
}
