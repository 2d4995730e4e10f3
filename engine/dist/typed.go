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
)

var errZero = errors.New("it is zero everywhere")

// fromKernel returns the density of which only log f̃ is known, confined to support.
func fromKernel(text string, support Interval, logF exact.Func, marks []float64) (*density, error) {
	if support.empty() {
		return nil, errZero
	}
	d := newDensity(text, support, nil, marks)
	d.logF = func(dst, x []float64) {
		logF(dst, x)
		d.support.confine(dst, x)
	}
	return d, d.measure(d.integral())
}

// FromTarget returns a Target of one continuous parameter as a Density on support.
// marks are places where it is known to have mass.
func FromTarget(name string, f Target, support Interval, marks []float64) (Density, error) {
	copies := sync.Pool{New: func() any { return Clone(f) }}
	d, err := fromKernel(name, support, func(dst, x []float64) {
		own := copies.Get().(Target)
		for i := range dst {
			dst[i] = own.LogDensity(x[i : i+1])
		}
		copies.Put(own)
	}, marks)
	if errors.Is(err, ErrDiverges) {
		return nil, errors.New("the posterior is improper: give its parameter a proper prior")
	} else if err != nil {
		return nil, fmt.Errorf("the posterior is no density on %s: %w", support, err)
	}
	return d, nil
}

// measure takes in the kernel's integral, and draws the support in to where it is not zero.
func (d *density) measure(integral *exact.Integral, err error) error {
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
	pieces := integral.Cumulative()
	d.pieces = func() exact.Cumulative { return pieces }
	if err := checkReach(pieces); err != nil {
		return err
	}
	// Beyond this a log density has too few digits left for its differences.
	if math.Abs(d.logConstant) > 1e9 {
		return errors.New("its values are too far from 1 to compute with, even in logs")
	}
	if math.Abs(d.logConstant) < 1e-9 {
		d.logConstant = 0
	}
	for _, zero := range integral.Zeros {
		if n := len(d.gaps); n > 0 && d.gaps[n-1].Hi == zero[0] {
			d.gaps[n-1].Hi = zero[1]
		} else {
			d.gaps = append(d.gaps, Interval{Lo: zero[0], Hi: zero[1]})
		}
	}
	if n := len(d.gaps); n > 0 && d.gaps[n-1].Hi == d.support.Hi {
		d.support.Hi, d.gaps = d.gaps[n-1].Lo, d.gaps[:n-1]
	}
	if len(d.gaps) > 0 && d.gaps[0].Lo == d.support.Lo {
		d.support.Lo, d.gaps = d.gaps[0].Hi, d.gaps[1:]
	}
	middle := pieces[slices.IndexFunc(pieces, func(p exact.Piece) bool { return p.Above <= 0.5 })].Lo
	d.moments = sync.OnceValues(func() (float64, float64) { return findMoments(d, middle) })
	return nil
}

func checkReach(pieces exact.Cumulative) error {
	if len(pieces) == 0 || pieces[len(pieces)-1].Below+pieces[len(pieces)-1].Mass < 1-1e-9 {
		return errors.New("its tail is too heavy to draw from: it has mass beyond 1e129")
	}
	return nil
}

// findMoments works about a point in the bulk, so that a narrow peak far from zero keeps its digits.
func findMoments(d Density, middle float64) (mean, variance float64) {
	side := func(v Interval, sign int) float64 {
		reach, err := momentOn(d, v, formula.Identity, middle, 1)
		if errors.Is(err, ErrDiverges) {
			return math.Inf(sign)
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
	}
	return mean, variance
}

func newTyped(k *formula.Kernel, support Interval) (*density, error) {
	d := newDensity(k.String(), support, nil, slices.Concat(formula.Landmarks(k.Func()), marksOfMentions(k)))
	d.formula = k
	d.logF = func(dst, x []float64) { k.LogDensity(dst, x, d.support.Lo, d.support.Hi) }
	return d, d.measure(integrateProduct(exact.Positive(d.logF), support, d.marks, formulaFactor(k.Func(), 0, 1)))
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
		// A finite end is offered only if the formula marks it, as x(1−x) does 1.
		if d, err := newTyped(k, usual); err == nil && (usual == positive || slices.Contains(d.marks, usual.Hi)) {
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
