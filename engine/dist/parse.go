package dist

import (
	"math"
	"strings"

	"carlo/engine/dist/law"
	"carlo/engine/formula"
	"carlo/engine/formula/lazy"
	"carlo/engine/num"
)

// Parse reads a named law, a mixture of them, a table of values or a formula in
// x, and confines it to support. A fault in the text itself wraps a *formula.Error.
func Parse(text string, support Interval) (Density, error) {
	atomic := support.attained()
	support.open = Line.open
	if d, err := parsePMF(text, atomic); d != nil || err != nil {
		return d, err
	}
	kernel, err := parseKernel(text)
	if err != nil {
		return nil, err
	}
	kernel, err = kernel.Shifted(num.Finite(support.Hi - support.Lo))
	if err != nil {
		return nil, err
	}
	counts, err := kernel.Counts()
	if counts && atomic != support {
		support = atomic.wholeNumbers()
	}
	switch {
	case kernel.IsCDF():
		return parseCDF(kernel, support)
	case counts || support.Whole:
		return parseCounts(kernel, support)
	case err != nil:
		return nil, err
	case kernel.Mixture() != nil:
		return parseMixture(kernel.Mixture(), support)
	}
	d, err := newTyped(kernel, support)
	if atoms := kernel.Atoms(); len(atoms) > 0 {
		return parseAtoms(kernel, atoms, atomic, err)
	}
	if err != nil {
		return nil, refusal(kernel, support, err)
	}
	return d, nil
}

// ParseConditional reads a law whose arguments depend on x, or returns nil for any other formula.
func ParseConditional(text string) (*formula.Conditional, error) {
	return formula.ParseConditional(text, families)
}

var cauchy = lazy.Regexp(`^\s*C\([-\d.\s]+,[\d.\s]+\)\s*$`)

// parseKernel reads a lone Exp(2), Gamma(2) or C(0,1) as a density, not as a constant.
func parseKernel(text string) (*formula.Kernel, error) {
	if cauchy().MatchString(text) {
		text = strings.Replace(text, "C", "cauchy", 1)
	}
	name, rest, _ := strings.Cut(strings.ToLower(text), "(")
	inner, closed := strings.CutSuffix(strings.TrimSpace(rest), ")")
	name = strings.TrimSpace(name)
	if closed && !strings.Contains(inner, ",") && (name == "exp" || name == "gamma") {
		if arg, err := formula.Number(inner); err == nil && name == "exp" {
			text = callOf(law.Exponential, []float64{arg}).String()
		} else if err == nil {
			return nil, law.Gamma.Check([]float64{arg})
		}
	}
	return formula.ParseKernel(text, families)
}

func parseMixture(terms []formula.Term, support Interval) (Density, error) {
	weights, parts, total := make([]float64, len(terms)), make([]Density, len(terms)), 0.0
	for i, term := range terms {
		part := term.Density.(*density)
		if err := part.check(); err != nil {
			return nil, err
		}
		weights[i], parts[i] = term.Weight, part
		total += term.Weight
	}
	d := Mixture(weights, parts)
	if !support.Covers(d.Support()) {
		var err error
		d, err = truncate(d, support)
		if err != nil {
			return nil, err
		}
	}
	if math.Abs(total-1) > 1e-9 {
		d = Scaled(d, math.Log(total))
	}
	return d, nil
}
