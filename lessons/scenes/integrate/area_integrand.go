package integrate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/engine/num"
	"carlo/lessons/scene"
)

// integrand is a function of one variable or two, with the limits of each.
type integrand struct {
	line   formula.Func   // nil in two variables
	plane  *formula.Plane // nil in one
	limits []dist.Interval
}

// twoRanges matches 0,1;0,2 and 0,1,0,2 and [0,1]x[0,2].
var twoRanges = regexp.MustCompile(`^([^,;]+,[^,;]+?)(?:\s*[;,]\s*|([\])])\s*[x×*]\s*([\[(]))([^,;]+,[^,;]+)$`)

func readIntegrand(s *scene.Setup) (h integrand, err error) {
	ranges := strings.SplitN(s.Text("support"), ";", 2)
	if m := twoRanges.FindStringSubmatch(s.Text("support")); m != nil {
		ranges = []string{m[1] + m[2], m[3] + m[4]}
	}
	for _, text := range ranges {
		limits, err := dist.ParseSupport(text)
		if err != nil && len(ranges) == 2 {
			err = fmt.Errorf("%w; for a limit that depends on x, give the widest and multiply h by a factor such as (y<x)", err)
		} else if limits.Whole {
			err = errors.New("an integral's limits have a comma between, such as 0,10")
		}
		if err != nil {
			return h, s.Refuse("support", err)
		}
		h.limits = append(h.limits, limits)
	}

	text := s.Text("h")
	line, lineErr := formula.Parse(text)
	if lineErr == nil && len(ranges) == 1 {
		h.line = line
		return h, nil
	}
	h.plane, err = formula.ParsePlane(text)
	if err != nil && len(ranges) == 1 && !strings.Contains(text, "y") {
		err = lineErr
	}
	if err != nil {
		return h, s.Refuse("h", err)
	}
	h.limits, err = byAxis(h.limits, ranges, h.plane.Names())
	if err != nil {
		return h, s.Refuse("support", err)
	}
	return h, nil
}

// bounded matches the variable of an inequality, such as the y of 0<y<2 or y>0.
var bounded = regexp.MustCompile(`^(?:[^<>≤≥]+(?:<=?|≤))?\s*(\pL)\s*[<>≤≥]|(?:<=?|≤)\s*(\pL)\s*$`)

// byAxis returns the limits of each of two variables. A range is in their order unless
// it names one, and a lone range that names neither bounds both.
func byAxis(limits []dist.Interval, ranges, names []string) ([]dist.Interval, error) {
	var named [2]string
	for i, text := range ranges {
		if m := bounded.FindStringSubmatch(strings.TrimSpace(text)); m != nil {
			named[i] = m[1] + m[2]
		}
	}
	fits := func(first, second string) bool {
		return cmp.Or(named[0], first) == first && cmp.Or(named[1], second) == second
	}
	switch {
	case len(ranges) == 1 && named[0] == "":
		return []dist.Interval{limits[0], limits[0]}, nil
	case len(ranges) == 2 && fits(names[0], names[1]):
		return limits, nil
	case len(ranges) == 2 && fits(names[1], names[0]):
		return []dist.Interval{limits[1], limits[0]}, nil
	}
	return nil, fmt.Errorf("give the limits of both variables, such as 0<%s<1;0<%s<2", names[0], names[1])
}

func (h integrand) eval(dst, x, y []float64) {
	if h.plane != nil {
		h.plane.Eval(dst, x, y)
	} else {
		h.line.Eval(dst, x)
	}
}

// proposal returns the density from which a variable is drawn. Endless limits
// get a Cauchy, whose tails outlast most integrands, placed where |h| has its area.
func (h integrand) proposal(s *scene.Setup, limits dist.Interval) (dist.Density, error) {
	if s.Has("proposal") {
		g, err := dist.Parse(s.Text("proposal"), limits)
		if err == nil && (dist.IsDiscrete(g) || dist.Doubt(g) != nil) {
			err = errors.New("it must be a continuous density that carlo can draw from, such as exponential(1)")
		}
		return g, err
	}
	if num.Finite(limits.Hi - limits.Lo) {
		return dist.Uniform(limits.Lo, limits.Hi), nil
	}
	centre := min(max(0, limits.Lo), limits.Hi)
	scale := 1.0
	if size, err := dist.Parse("abs("+s.Text("h")+")", limits); err == nil && h.plane == nil && !dist.IsDiscrete(size) {
		centre, scale = dist.QuantileAt(size, 0.5), (dist.QuantileAt(size, 0.9)-dist.QuantileAt(size, 0.1))/3
	}
	scale = num.Round(scale, 2)
	g, err := dist.Parse(fmt.Sprintf("cauchy(%.10g,%g)", scale*math.Round(10*centre/scale)/10, scale), limits)
	if err == nil {
		s.Note("The draws come from " + g.String() + ", within the limits.")
	}
	return g, err
}
