package laplace

import (
	"math"

	"carlo/engine/dist"
)

// MostSteps is where Newton's method gives up.
const MostSteps = 200

// Step is one step of Newton's method.
type Step struct {
	From Parabola
	To   float64
	Kind Kind
}

// Kind says how a step was chosen.
type Kind uint8

const (
	Newton    Kind = iota // to the top of the parabola
	Shortened             // towards it, as f is lower there than here
	Uphill                // along the slope, as the parabola has no top
)

// climb runs Newton's method on log f from x, and reports whether it came to rest.
func climb(f dist.Density, x float64) (steps []Step, end probe, settled bool) {
	for range MostSteps {
		end = newProbe(f, x)
		step, moved := end.step()
		if !moved {
			return steps, end, true
		}
		steps, x = append(steps, step), step.To
	}
	return steps, end, false
}

// step goes to the top of the parabola at x, x − slope/H, with two safeguards
// that keep it from ever going downhill.
func (p probe) step() (s Step, moved bool) {
	s.From = p.parabola()
	move, gain := -s.From.Slope/s.From.H, 8*p.noise
	switch promised := s.From.Slope * move; {
	case s.From.H >= 0:
		move, s.Kind = math.Copysign(p.reach, s.From.Slope), Uphill
	case promised < max(1e-14, 1e-4*p.noise):
		return s, false
	case promised < 100*p.noise:
		gain = -gain // so near the top, rounding hides the rise
	}
	for ; math.Abs(move) > ulp(p.x) && (s.Kind == Newton || math.Abs(move) > p.reach*1e-9); move /= 2 {
		if rise := p.rise(move); rise > gain && !math.IsInf(rise, 1) {
			s.To = p.x + move
			return s, true
		}
		s.Kind, gain = max(s.Kind, Shortened), 8*p.noise
	}
	return s, false
}
