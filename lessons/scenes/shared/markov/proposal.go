package markov

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/formula"
	"carlo/lessons/scene"
)

// ProposalParam chooses the law of a random walk's jumps.
var ProposalParam = scene.Param{Name: "proposal", Kind: scene.Free, Default: "normal", Optional: true, Options: []string{"normal", "uniform", "t(3)", "laplace"},
	Help: "the jumps: normal, uniform (step is its half-width), t(3), a symmetric law such as uniform(-2,2), or laplace for the shape of the Laplace fit"}

// Jump is the law of a random walk's moves, before step multiplies them.
type Jump struct {
	// Law is nil for N(0, 1).
	Law dist.Density
	// Fitted says to shape the moves like the Laplace fit.
	Fitted bool
	// Sized says that the user gave the law its size, so that step is 1 unless set.
	Sized bool
}

// standardJumps are the laws that a bare name stands for.
var standardJumps = map[string]string{"uniform": "uniform(-1,1)", "t": "t(3,0,1)", "cauchy": "cauchy(0,1)"}

// ErrFactor refuses a law that HasFactor.
var ErrFactor = errors.New("a factor scales a law's density, and not its draws: put the size in its arguments, such as normal(0,2) or uniform(-0.1,0.1)")

var variable = regexp.MustCompile(`(?i)\bx\b|θ|theta`)

// HasFactor reports whether a law was written as 2*normal(0,1) is, which in R would double its draws.
func HasFactor(text string, law dist.Density) bool {
	return !dist.IsDiscrete(law) && !variable.MatchString(text) && math.Abs(law.LogConstant()) > 1e-6
}

// ReadJump reads the setting proposal. For a discrete target, a nil Law leaves the jumps to the scene.
func ReadJump(s *scene.Setup, discrete bool) (j Jump, err error) {
	text := strings.ToLower(strings.ReplaceAll(s.Text("proposal"), " ", ""))
	name, inside, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	arg, notOne := formula.Number(inside)
	one := notOne == nil && !strings.Contains(inside, ",") && arg >= 1e-12 && arg <= 1e12
	switch {
	case text == "normal" || text == "gaussian" || text == "symmetric" || discrete && (text == "uniform" || !s.IsSet("proposal")):
		return j, nil
	case discrete:
		text, j.Sized = s.Text("proposal"), true
	case text == "laplace" || text == "fit":
		return Jump{Fitted: true}, nil
	case standardJumps[text] != "":
		text = standardJumps[text]
	case name == "t" && one:
		text = fmt.Sprintf("t(%g,0,1)", arg)
	case name == "uniform" && one:
		text, j.Sized = fmt.Sprintf("uniform(%g,%g)", -arg, arg), true
	default:
		text, j.Sized = s.Text("proposal"), true
	}
	if q, _ := dist.ParseConditional(text); q != nil {
		jump, walks := q.Jump()
		if !walks {
			return j, s.Refuse("proposal", errors.New("this scene takes a random walk, such as normal(x,2): for any other law that depends on x, use mh/hastings"))
		}
		text = jump
	}
	j.Law, err = dist.Parse(text, dist.Line)
	switch {
	case err == nil && HasFactor(text, j.Law):
		return j, s.Refuse("proposal", ErrFactor)
	case err != nil && variable.MatchString(text):
		err = errors.New("it is no density of a jump: for x + normal(0,1), write normal(x,1)")
	}
	if discrete && (err != nil || !j.Law.Support().Whole) {
		return j, s.Refuse("proposal", errors.New("the target is discrete: leave proposal out and set step, or give the law of a whole jump, such as pmf(-1: 0.5, 1: 0.5)"))
	}
	if err == nil && !discrete && (dist.IsDiscrete(j.Law) || dist.Doubt(j.Law) != nil) {
		err = errors.New("a continuous target needs continuous jumps that carlo can draw")
	}
	if err != nil {
		return j, s.Refuse("proposal", fmt.Errorf("%w; type normal, uniform, t(3), laplace, or the law of a jump, such as uniform(-2,2)", err))
	}
	for _, level := range []float64{0.001, 0.03, 0.11, 0.27, 0.43} {
		if lo, hi := dist.QuantileAt(j.Law, level), dist.QuantileAt(j.Law, 1-level); !(math.Abs(lo+hi) <= 1e-5*(hi-lo)) {
			return j, s.Refuse("proposal", errors.New("a random walk's jump must be symmetric about 0, such as uniform(-2,2); "+
				"to propose from this law wherever the chain is, use mh/hastings with proposal=independent and g set to it"))
		}
	}
	return j, nil
}

// Width is the sd of the normal law that has the same quartiles.
func (j Jump) Width() float64 {
	if j.Law == nil {
		return 1
	}
	return dist.QuantileAt(j.Law, 0.75) / 0.6745
}

// Line words the algorithm's first line. covariance is that of normal jumps.
func (j Jump) Line(covariance string) string {
	switch {
	case j.Fitted:
		return "θ′ ~ N(θ, step²·Σ)"
	case j.Law != nil:
		return "θ′ = θ + step·" + j.Law.String()
	}
	return "θ′ ~ N(θ, " + covariance + ")"
}
