package scene

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/num"
)

// fitProposal keeps the proposal of the target's kind, discrete or continuous:
// the two kinds never draw the same values. A default one is replaced, as it is
// if it would cut a typed target or limits.
func (s *Setup) fitProposal() error {
	if !s.Declares("target") || !s.Declares("proposal") {
		return nil
	}
	f, proposal := s.Density("target"), s.value("proposal")
	switch g := proposal.density; {
	case f == nil || g == nil:
	case dist.Doubt(g) != nil:
		return s.Refuse("proposal", errors.New("carlo cannot draw from it exactly: choose a named law, such as cauchy(0,1)"))
	case proposal.Text == proposal.Default && !dist.IsDiscrete(f) && s.cutsTarget(g, f):
		if !proposal.given {
			return s.replaceProposal(continuousProposal(f))
		}
		proposal.Default = continuousProposal(f) // so that the typed one stays in the spec
	case dist.IsDiscrete(f) == dist.IsDiscrete(g):
	case !dist.IsDiscrete(f):
		return s.Refuse("proposal", errors.New("it is discrete and the target is not: choose a continuous law, such as cauchy(0,1)"))
	case proposal.given && proposal.Text != proposal.Default:
		return s.Refuse("proposal", fmt.Errorf("the target is discrete, so the proposal must be too: try %s", discreteProposal(f)))
	default:
		return s.replaceProposal(discreteProposal(f))
	}
	return nil
}

// cutsTarget reports whether g misses part of f, unless that is the scene's
// point: g misses part of the default target too, and no limits were typed.
func (s *Setup) cutsTarget(g, f dist.Density) bool {
	if g.Support().Covers(f.Support()) {
		return false
	}
	usual, err := dist.Parse(s.value("target").Default, dist.Line)
	return s.support != dist.Line || err == nil && g.Support().Covers(usual.Support())
}

func (s *Setup) replaceProposal(text string) error {
	s.value("proposal").given = false
	s.Suggest("proposal", text)
	return s.read(s.value("proposal"))
}

// continuousProposal writes a simple law that reaches all of f.
func continuousProposal(f dist.Density) string {
	if support := f.Support(); num.Finite(support.Hi - support.Lo) {
		return "uniform(" + support.String() + ")"
	}
	scale := num.Round((dist.QuantileAt(f, 0.9)-dist.QuantileAt(f, 0.1))/3, 1)
	return fmt.Sprintf("cauchy(%.12g,%g)", scale*math.Round(dist.QuantileAt(f, 0.5)/scale), scale)
}

// discreteProposal writes a simple law that reaches every value of f.
func discreteProposal(f dist.Density) string {
	support := f.Support()
	switch {
	case !support.Whole:
		var entries []string
		for _, v := range dist.Atoms(f, support) {
			entries = append(entries, fmt.Sprintf("%v: 1", v))
		}
		return "pmf(" + strings.Join(entries, ", ") + ")"
	case num.Finite(support.Hi - support.Lo):
		return fmt.Sprintf("discrete_uniform(%.0f,%.0f)", support.Lo, support.Hi)
	case support.Lo >= 0:
		return fmt.Sprintf("negative_binomial(1,%g)", num.Round(1/(2+dist.QuantileAt(f, 0.9)), 1))
	}
	return fmt.Sprintf("exp(-abs(x)/%.0f)", 1+max(-dist.QuantileAt(f, 0.1), dist.QuantileAt(f, 0.9)))
}

// fitDefaultTarget keeps a target that nobody typed from cutting limits that
// were typed. A uniform one moves to them; any other must be replaced.
func (s *Setup) fitDefaultTarget() error {
	if s.support == dist.Line || !s.Declares("target") || s.IsSet("target") {
		return nil
	}
	target := s.value("target")
	call, _ := dist.ParseCall(target.Text)
	usual, err := dist.Parse(target.Text, dist.Line)
	switch {
	case err != nil:
	case s.support.Whole && call.Family.Name == "uniform" && num.Finite(s.support.Hi-s.support.Lo):
		target.Text = fmt.Sprintf("discrete_uniform(%.0f,%.0f)", s.support.Lo, s.support.Hi)
		target.Default = target.Text
	case usual.Support().Covers(s.support):
	case call.Family.Name == "uniform" && num.Finite(s.support.Hi-s.support.Lo):
		call.Args = []float64{s.support.Lo, s.support.Hi}
		target.Text, target.Default = call.String(), call.String()
	case s.Pictures && !s.IsSet("h"):
		// On screen one control changes at a time, and the target may be next.
	default:
		return s.Refuse(SupportParam.Name, fmt.Errorf("the default target, %s, lives on %s and would cut these limits: "+
			"set target too or, for the plain integral of h, use integrate/area", target.Text, usual.Support()))
	}
	return nil
}
