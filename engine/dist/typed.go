package dist

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"carlo/engine/exact"
	"carlo/engine/formula"
	"carlo/engine/rng"
	"carlo/engine/vec"
)

// computed is a density of which only the kernel is given: a typed formula,
// or a truncated density. Quadrature finds the rest.
type computed struct {
	text        string
	formula     *formula.Kernel // if it was typed
	doubt       error           // why its integral is only rough, if it is
	kernel      func(dst, x []float64, support Interval)
	support     Interval
	marks       []float64
	gaps        []Interval // within the support, where the density is zero
	logConstant float64
	moments     func() (mean, variance float64)
	numeric
}

var errZero = errors.New("it is zero everywhere")

// measure takes in the kernel's integral, and draws the support in to where it is not zero.
func (d *computed) measure(integral *exact.Integral, err error) error {
	if errors.Is(err, ErrUnknown) && integral != nil && integral.RelativeError() < 10 {
		d.doubt = err
	} else if err != nil {
		return err
	}
	d.marks = integral.Anchors
	d.logConstant = integral.LogAbs()
	if math.IsInf(d.logConstant, -1) {
		return errZero
	}
	d.piecesOnce.Do(func() { d.pieces = integral.Cumulative() })
	if err := checkReach(d.pieces); err != nil {
		return err
	}
	// Beyond this a log density has too few digits left for its differences.
	if math.Abs(d.logConstant) > 1e9 {
		return errors.New("its values are too far from 1 to compute with, even in logs")
	}
	if math.Abs(d.logConstant) < 1e-9 {
		d.logConstant = 0
	}
	for _, void := range integral.Voids {
		if n := len(d.gaps); n > 0 && d.gaps[n-1].Hi == void[0] {
			d.gaps[n-1].Hi = void[1]
		} else {
			d.gaps = append(d.gaps, Interval{Lo: void[0], Hi: void[1]})
		}
	}
	if n := len(d.gaps); n > 0 && d.gaps[n-1].Hi == d.support.Hi {
		d.support.Hi, d.gaps = d.gaps[n-1].Lo, d.gaps[:n-1]
	}
	if len(d.gaps) > 0 && d.gaps[0].Lo == d.support.Lo {
		d.support.Lo, d.gaps = d.gaps[0].Hi, d.gaps[1:]
	}
	middle := d.pieces[slices.IndexFunc(d.pieces, func(p exact.Piece) bool { return p.Above <= 0.5 })].Lo
	d.moments = sync.OnceValues(func() (float64, float64) { return findMoments(d, middle) })
	return nil
}

func checkReach(pieces exact.Cumulative) error {
	if len(pieces) == 0 || pieces[len(pieces)-1].Below+pieces[len(pieces)-1].Mass < 1-1e-9 {
		return errors.New("its tail is too heavy to draw from: it has mass beyond 1e129")
	}
	return nil
}

// Doubt returns nil, or an ErrUnknown if quadrature cannot vouch for d. Its
// LogDensity is still exact, but its constant, CDF and draws are only rough,
// and its moments are unknown.
func Doubt(d Density) error {
	if c, ok := unscaled(d).(*computed); ok {
		return c.doubt
	}
	return nil
}

// findMoments works about a point in the bulk, so that a narrow peak far from zero keeps its digits.
func findMoments(d Density, middle float64) (mean, variance float64) {
	side := func(v Interval, sign float64) float64 {
		reach, err := integrate(d, v, formula.Identity, middle)
		if errors.Is(err, ErrDiverges) {
			return math.Inf(int(sign))
		} else if err != nil {
			return math.NaN()
		}
		return reach
	}
	left, right := side(Interval{Lo: math.Inf(-1), Hi: middle}, -1), side(Interval{Lo: middle, Hi: math.Inf(1)}, 1)
	mean = middle + left + right
	switch {
	case math.IsInf(left, 0) || math.IsInf(right, 0):
		return mean, math.Inf(1)
	case math.IsNaN(mean):
		return mean, mean
	case math.Abs(mean) < 1e-10*(right-left):
		mean = 0
	}
	variance, err := spreadAbout(d, formula.Identity, mean)
	if errors.Is(err, ErrDiverges) {
		return mean, math.Inf(1)
	} else if err != nil {
		return mean, math.NaN()
	}
	return mean, variance
}

func (d *computed) LogDensities(dst, x []float64)       { d.kernel(dst, x, d.support) }
func (d *computed) LogConstant() float64                { return d.logConstant }
func (d *computed) Support() Interval                   { return d.support }
func (d *computed) CDF(x float64) float64               { return d.pieces.CDF(x) }
func (d *computed) Quantile(dst, u []float64)           { d.tableOf(d).invert(dst, u) }
func (d *computed) Draw(dst []float64, src *rng.Source) { drawByInversion(d, dst, src) }
func (d *computed) String() string                      { return d.text }
func (d *computed) landmarks() []float64                { return d.marks }

func (d *computed) Mean() float64 {
	mean, _ := d.moments()
	return mean
}

func (d *computed) Variance() float64 {
	_, variance := d.moments()
	return variance
}

// Truncate confines a continuous d to v, where it must have mass, and renormalises it.
// For an interval that a user gave, use Parse, which refuses an empty one.
func Truncate(d Density, v Interval) Density {
	t, err := truncate(d, v)
	if err != nil {
		panic(err)
	}
	return t
}

func truncate(d Density, v Interval) (Density, error) {
	var logMass float64
	t := &computed{text: d.String(), doubt: Doubt(d), support: v.intersect(d.Support()), marks: landmarksOf(d)}
	t.kernel = func(dst, x []float64, support Interval) {
		d.LogDensities(dst, x)
		vec.Affine(dst, 1, dst, -logMass)
		support.confine(dst, x)
	}
	err := errZero
	if !t.support.empty() {
		err = t.measure(exact.Integrate(exact.Positive(t.LogDensities), t.support.anchors(t.marks)))
	}
	if err != nil {
		return nil, fmt.Errorf("%s is no density on the support %s: %w", d, v, err)
	}
	logMass, t.logConstant = t.logConstant, 0
	return t, nil
}

func newTyped(k *formula.Kernel, support Interval) (*computed, error) {
	d := &computed{text: k.String(), formula: k, support: support, marks: marksOfMentions(k)}
	d.kernel = func(dst, x []float64, support Interval) { k.LogDensity(dst, x, support.Lo, support.Hi) }
	marks := slices.Concat(formula.Landmarks(k.Func()), d.marks)
	return d, d.measure(integrateProduct(exact.Positive(d.LogDensities), support, marks, formulaFactor(k.Func(), 0, 1)))
}

func marksOfMentions(k *formula.Kernel) (marks []float64) {
	for _, mention := range k.Mentions() {
		marks = append(marks, landmarksOf(mention.(Density))...)
	}
	return marks
}

// refusal says why a formula is no density, and offers a support on which it would be one.
func refusal(k *formula.Kernel, support Interval, err error) error {
	fault, ok := errors.AsType[*exact.Fault](err)
	if !ok {
		return fmt.Errorf("the formula is no density: %w", err)
	}
	var reason string
	switch {
	case errors.Is(err, ErrUnknown):
		return fmt.Errorf("%w: the formula varies too fast or falls too slowly; a narrower support may help", err)
	case errors.Is(err, ErrDiverges) && support.Whole:
		reason = "no mass function: its sum is infinite"
	case errors.Is(err, ErrDiverges):
		reason = "not integrable: the area under it is infinite"
	case k.NegativeAt(fault.X):
		reason = "negative"
	default:
		reason = "undefined"
	}
	message := "the formula is " + reason + " " + fault.Where()
	switch {
	case support.Whole && math.IsInf(support.Lo, -1):
		return errors.New(message + "; set support to the whole numbers that you mean, such as 0..inf")
	case support.Whole || k.Ranged():
		return errors.New(message)
	}
	for _, usual := range []Interval{positive, {Lo: -1, Hi: 1}, {Hi: 1}} {
		// Any formula is integrable over a short enough range, so that would be no advice.
		if usual != positive && errors.Is(err, ErrDiverges) || usual == support || !support.Covers(usual) || usual.Contains(fault.X) {
			continue
		}
		if d, err := newTyped(k, usual); err == nil && (usual == positive || d.endsAt(usual.Hi)) {
			return fmt.Errorf("%s; did you mean support=%s?", message, usual)
		}
	}
	if support == Line {
		message += "; set support to the range of x that you mean"
	}
	if reason == "negative" && strings.Contains(strings.ToLower(k.String()), "log") {
		message += "; if it is a log density, start it with log:"
	}
	return errors.New(message)
}

// endsAt reports whether the formula itself marks x as special, as x(1−x) does 1.
func (d *computed) endsAt(x float64) bool { return slices.Contains(d.marks, x) }
