package dist

import (
	"fmt"
	"math"
	"strings"

	"carlo/engine/formula"
)

// Parse reads a named density, a mixture of them or a formula in x, and
// confines it to support. A fault in the text itself wraps a *formula.Error.
func Parse(text string, support Interval) (Density, error) {
	kernel, err := parseKernel(text)
	if err != nil {
		return nil, err
	}
	terms := kernel.Mixture()
	if terms == nil {
		return newTyped(kernel, support)
	}
	weights, parts, total := make([]float64, len(terms)), make([]Density, len(terms)), 0.0
	for i, term := range terms {
		weights[i], parts[i] = term.Weight, term.Density.(Density)
		total += term.Weight
	}
	d := Mixture(weights, parts)
	if !support.Covers(d.Support()) {
		whole := d
		if d, err = truncate(whole, support); err != nil {
			return nil, fmt.Errorf("%s on the support %s: %w", whole, support, err)
		}
	}
	if math.Abs(total-1) > 1e-9 {
		d = Scaled(d, math.Log(total))
	}
	return d, nil
}

// parseKernel also reads a lone Exp(2) as the exponential density.
func parseKernel(text string) (*formula.Kernel, error) {
	if inner, ok := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "exp("); ok {
		if rate, err := formula.Number(strings.TrimSuffix(inner, ")")); err == nil && strings.HasSuffix(inner, ")") {
			text = Call{exponentialFamily, []float64{rate}}.String()
		}
	}
	return formula.ParseKernel(text, families())
}
