package formula

import (
	"fmt"
	"math"
	"strings"

	"carlo/engine/dist/law"
)

// Conditional is a named law whose arguments are formulas in x, such as gamma(x,1).
type Conditional struct {
	shiftedLaw
	logDensity *node // of variable 1
}

// ParseConditional returns nil, and no error, if text is a formula of any other kind.
func ParseConditional(text string, families Families) (*Conditional, error) {
	c := new(Conditional)
	tree, err := parse(text, scope{names: []string{"x"}, families: families, conditional: c})
	if err != nil || c.law == nil {
		return nil, err
	}
	if tree.op != opVariable {
		return nil, errorAt(1, "a law whose arguments hold x must stand alone, as in gamma(x,1)")
	}
	c.logDensity, err = c.density(tree, true)
	return c, err
}

// Law returns the law, and its arguments at x, which may be out of range.
func (c *Conditional) Law(x float64) (*law.Law, []float64) {
	args := make([]float64, len(c.args))
	for i, arg := range c.args {
		args[i] = arg.at(x).float()
	}
	return c.law, args
}

// Jump returns the law of y − x as text, if that is the same at every x, as for normal(x,2).
func (c *Conditional) Jump() (string, bool) {
	l, args := c.Law(0)
	if l.Check(args) != nil {
		return "", false
	}
	for _, x := range []float64{-1000, -3, 1, 40, 1000} {
		_, moved := c.Law(x)
		for _, u := range []float64{0.1, 0.5, 0.8} {
			if jump := l.Quantile(u, args); l.Check(moved) != nil || !(math.Abs(l.Quantile(u, moved)-x-jump) <= 1e-9*(1+math.Abs(jump))) {
				return "", false
			}
		}
	}
	return l.Name + "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(args), "[]"), " ", ",") + ")", true
}

// LogDensity returns log q(y | x), which is −Inf where x gives no law.
func (c *Conditional) LogDensity(y, x float64) float64 {
	if v := c.logDensity.at(x, y).float(); !math.IsNaN(v) {
		return v
	}
	return math.Inf(-1)
}
