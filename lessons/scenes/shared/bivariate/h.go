package bivariate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/exact/plane"
	"carlo/engine/formula"
	"carlo/lessons/scene"
	"carlo/lessons/scenes/shared/validity"
)

// HParam is read by ReadH.
var HParam = scene.Param{Name: "h", Kind: scene.Free, Default: scene.None, Optional: true, Options: []string{scene.None, "x*y", "x>y"},
	Help: "a function of the parameters whose mean is also estimated; a comparison such as x>y gives a probability"}

var errUndefined = errors.New("it is undefined in places where the target has mass")

// H is a function of the parameters, with what is known of its mean.
type H struct {
	// Eval sets dst to h at the points (x[0][i], x[1][i], …). It is safe for concurrent use.
	Eval  func(dst []float64, x [][]float64)
	Truth validity.Truth
}

// ReadH returns the scene's h, or nil if it has none.
func (t *Target) ReadH(s *scene.Setup) (*H, error) {
	if !s.Has(HParam.Name) {
		return nil, nil
	}
	text := s.Text(HParam.Name)
	e, err := formula.ParseIn(text, t.aliases()...)
	var f *formula.Plane
	if err == nil {
		f = e.Plane()
	} else if slices.Equal(t.Names(), []string{"x", "y"}) {
		f, err = formula.ParsePlane(text) // which also reads xy, and a heading
	} else if why, _, unknown := strings.Cut(err.Error(), ": write the formula in"); unknown {
		err = fmt.Errorf("%s: h may use %s", why, diag.List(t.Names()))
	}
	if err != nil {
		return nil, s.Refuse(HParam.Name, err)
	}
	h := &H{Eval: func(dst []float64, x [][]float64) { f.Eval(dst, x[0], x[1]) }, Truth: t.unknown(plane.ErrUnknown)}
	switch {
	case f == nil:
		err = t.inSpace(h, e)
	case t.Exact != nil:
		h.Truth, err = t.truthOf(s.ExactContext(), f)
	case math.IsNaN(plane.Func(f.Eval).At(plane.Point(t.Mode))):
		err = errUndefined
	}
	if err != nil {
		return nil, s.Refuse(HParam.Name, err)
	}
	return h, nil
}

func (t *Target) truthOf(ctx context.Context, h *formula.Plane) (validity.Truth, error) {
	mean, variance, meanErr, varianceErr := t.Exact.Mean(ctx, h)
	switch {
	case errors.Is(meanErr, plane.ErrUndefined):
		return validity.Truth{}, errUndefined
	case errors.Is(meanErr, plane.ErrUnknown) && t.Kind != "typed":
		return t.unknown(meanErr), nil
	}
	translate := func(err error) error {
		if errors.Is(err, plane.ErrDiverges) {
			return dist.ErrDiverges
		}
		return err
	}
	return validity.NewTruth("h", mean, translate(meanErr), variance, translate(varianceErr)), nil
}

// inSpace completes an h that uses more than the first two parameters.
func (t *Target) inSpace(h *H, e formula.Expr) error {
	h.Eval = func(dst []float64, x [][]float64) {
		point := make([]float64, len(x))
		for i := range dst {
			for j := range x {
				point[j] = x[j][i]
			}
			dst[i] = e.At(point...)
		}
	}
	if math.IsNaN(e.At(t.Mode...)) {
		return errUndefined
	}
	if t.Exact == nil {
		return nil
	}
	size := t.Exact.Expect(func(x []float64) float64 { return math.Abs(e.At(x...)) }, math.Inf(1))
	if math.IsNaN(size) {
		return errUndefined
	}
	// The lattices agree closely only on a smooth h.
	if mean := t.Exact.Expect(func(x []float64) float64 { return e.At(x...) }, size/10); !math.IsNaN(mean) {
		variance := t.Exact.Expect(func(x []float64) float64 { return math.Pow(e.At(x...)-mean, 2) }, math.Inf(1))
		h.Truth = validity.NewTruth("h", mean, nil, variance, nil)
	}
	return nil
}

// Names returns those of the parameters.
func (t *Target) Names() (names []string) {
	for _, p := range t.Parameters {
		names = append(names, p.Name)
	}
	return names
}

// aliases returns all that each parameter may be called. The first two are also
// x and y, unless some parameter has that for its own name.
func (t *Target) aliases() (names [][]string) {
	for i, p := range t.Parameters {
		names = append(names, []string{p.Name})
		for _, other := range []string{p.Column, []string{"x", "y", ""}[min(i, 2)]} {
			if !slices.Contains(t.Names(), other) {
				names[i] = append(names[i], other)
			}
		}
	}
	return names
}
