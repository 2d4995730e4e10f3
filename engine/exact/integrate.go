package exact

import (
	"math"
	"slices"

	"carlo/engine/vec"
)

// Integrand sets logAbs to log|f(x)|. Where f is negative it also sets sign,
// which comes filled with 1, to −1.
type Integrand func(logAbs, sign, x []float64)

// Positive returns the integrand exp(f).
func Positive(f Func) Integrand { return func(logAbs, _, x []float64) { f(logAbs, x) } }

const (
	aim       = 3e-11 // the error that a panel aims for, as a share of ∫|f|
	tolerance = 2e-6  // the total error above which there is no answer
	trace     = 1e-14 // a share of ∫|f| too small to matter
	maxPanels = 3000
	deep      = 1e4 // a peak or jump this far below the top, in logs, is no anchor: it has no mass, and can pass for a pole
)

// Integral is ∫f, with the panels that it was summed from.
type Integral struct {
	logScale        float64
	value, abs, err float64 // in units of exp(logScale)
	panels          []*panel
	// Anchors are those that were given, and any sharp peaks found between them.
	Anchors []float64
	// Zeros are the stretches between anchors on which f is zero.
	Zeros [][2]float64
	// Terms are the parts of a sum that are not zero.
	Terms []Term
}

// Value returns ∫f, which is exactly 0 where it is within rounding of it.
func (in *Integral) Value() float64 {
	if math.Abs(in.value) <= 1e-12*in.abs {
		return 0
	}
	return math.Copysign(math.Exp(math.Log(math.Abs(in.value))+in.logScale), in.value)
}

// LogAbs returns log ∫|f|.
func (in *Integral) LogAbs() float64 { return math.Log(in.abs) + in.logScale }

// RelativeError returns the estimated error, as a share of ∫|f|.
func (in *Integral) RelativeError() float64 { return in.err / in.abs }

// Integrate returns the integral of f between the outer anchors, usually to
// ten digits and always to about six. Its error is a *Fault. With ErrUnknown
// there may be a rough integral too.
func Integrate(f Integrand, anchors []float64) (*Integral, error) {
	var sign []float64
	logAbs := func(dst, x []float64) {
		sign = slices.Grow(sign[:0], len(x))[:len(x)]
		f(dst, sign, x)
	}
	spans := scan(logAbs, anchors)
	if err := undefined(spans); err != nil {
		return nil, err
	}
	if peaks := sharpPeaks(logAbs, spans); len(peaks) > 0 {
		anchors = Anchors(anchors[0], anchors[len(anchors)-1], slices.Concat(anchors, peaks))
		spans = scan(logAbs, anchors)
	}
	in := &Integral{logScale: math.Inf(-1), Anchors: anchors}
	var profiles []profile
	for _, s := range spans {
		top := math.Inf(-1)
		for _, a := range s.arms {
			p := a.profile()
			profiles, top = append(profiles, p), max(top, vec.Max(p.logs))
		}
		in.logScale = max(in.logScale, top)
		if math.IsInf(top, -1) {
			in.Zeros = append(in.Zeros, [2]float64{s.lo, s.hi})
		}
	}
	for _, p := range profiles {
		if err := p.fault(in.logScale); err != nil {
			return nil, err
		}
	}
	if math.IsInf(in.logScale, -1) {
		return in, nil
	}
	s := &sampler{f: f, logScale: in.logScale}
	for _, p := range profiles {
		if err := in.cover(s, p); err != nil {
			return nil, err
		}
	}
	return in, in.refine(s)
}

// undefined reports a NaN among the samples, choosing the x nearest in size to 1.
func undefined(spans []span) (err error) {
	nearest := math.Inf(1)
	for _, s := range spans {
		for _, a := range s.arms {
			for i, v := range a.logs {
				if !math.IsNaN(v) {
					continue
				}
				if distance := math.Abs(math.Log(a.distance(i))); distance < nearest {
					nearest, err = distance, &Fault{ErrUndefined, a.x[i]}
				}
			}
		}
	}
	return err
}

// sharpPeaks finds the peaks between anchors that are too narrow for panels to notice.
func sharpPeaks(f Func, spans []span) (at []float64) {
	var peaks []Peak
	top := math.Inf(-1)
	for _, s := range spans {
		x, logs := s.points()
		top = max(top, vec.Max(logs))
		sharp := slices.DeleteFunc(localMaxima(logs), func(i int) bool { return 2*logs[i]-logs[i-1]-logs[i+1] < 30 })
		peaks = append(peaks, climb(f, x, logs, sharp, 3)...)
	}
	for _, p := range peaks {
		if p.Log > top-deep {
			at = append(at, p.X)
		}
	}
	return at
}

// cover lays the first panels along an arm, and adds what lies beyond them.
func (in *Integral) cover(s *sampler, p profile) error {
	first, last := p.body(in.logScale)
	if last == 0 {
		return nil
	}
	end := func(i int, r remainder) *panel {
		abs := math.Exp(p.logs[i]-in.logScale) / r.slope
		return &panel{arm: p.arm, slope: r.slope, abs: abs, value: abs * s.signAt(p.x[i]), err: abs * r.bend, settled: true}
	}
	inner := end(first, p.inner(first))
	inner.from, inner.to = math.Inf(-1), p.t[first]
	panels := []*panel{inner}
	if p.side < 0 {
		inner.from, inner.to = inner.to, inner.from
	}
	for i := first; i < last; i += 3 {
		from, to := p.t[i], p.t[min(i+3, last)]
		if p.side < 0 {
			from, to = to, from
		}
		next, err := s.panel(p.arm, from, to)
		if err != nil {
			return err
		}
		panels = append(panels, next)
	}
	if p.side < 0 {
		slices.Reverse(panels)
	}
	in.panels = append(in.panels, panels...)
	if p.open && last == len(p.t)-1 {
		in.add(end(last, p.outer()))
	}
	return nil
}

func (in *Integral) add(p *panel) {
	in.value += p.value
	in.abs += p.abs
	in.err += p.err
}

// refine halves the worst panels until all are good, and then sums them.
func (in *Integral) refine(s *sampler) error {
	var spare []*panel
	for budget := len(in.panels) + maxPanels; len(in.panels) < budget; in.panels, spare = spare, in.panels[:0] {
		total, worst := in.abs, 0.0
		for _, p := range in.panels {
			total += p.abs
		}
		// A tail's panels must be good for their own size too, for the sake of its quantiles.
		rough := func(p *panel) bool { return !p.settled && p.err > min(aim*total, max(1e-7*p.abs, 1e-21*total)) }
		for _, p := range in.panels {
			if rough(p) {
				worst = max(worst, p.err)
			}
		}
		if worst == 0 {
			break
		}
		for _, p := range in.panels {
			if !rough(p) || p.err < worst/64 {
				spare = append(spare, p)
				continue
			}
			left, right, err := s.halve(p)
			if err != nil {
				return err
			}
			spare = append(spare, left, right)
		}
	}
	worst, at := in.err, math.Inf(1)
	for _, p := range in.panels {
		in.add(p)
		if p.err > worst {
			worst, at = p.err, p.xAt((p.from+p.to)/2)
		}
	}
	if !(in.err <= tolerance*in.abs) {
		return &Fault{ErrUnknown, at}
	}
	return nil
}
