package exact

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Enclosure returns an upper bound on log|f| from lo to hi, and whether f may
// jump or spike there. No anchor lies between the two.
type Enclosure func(lo, hi float64) (logBound float64, jumps bool)

const (
	maxJumps  = 4096
	maxSplits = 150_000
)

var errTooManyJumps = fmt.Errorf("%w: there are too many jumps or spikes", ErrUnknown)

// IntegrateSteps is Integrate for a function that may jump without end. It
// makes an anchor of every jump that could matter, and bounds the part of the
// integral that lies among the others.
func IntegrateSteps(f Integrand, enclose Enclosure, anchors []float64) (*Integral, error) {
	s := jumpSearch{f: f, enclose: enclose, logLeast: math.Inf(-1)}
	s.run(anchors)
	kept := slices.DeleteFunc(slices.Clone(anchors), func(x float64) bool {
		logBound, _ := enclose(x-precision(x), x+precision(x))
		return logBound < s.logLeast-deep && logBound > math.Inf(-1)
	})
	in, err := Integrate(f, Anchors(anchors[0], anchors[len(anchors)-1], append(kept, s.found...)))
	if fault, ok := errors.AsType[*Fault](err); ok && errors.Is(err, ErrDiverges) && s.amongJumps(fault.X) {
		return nil, &Fault{errTooManyJumps, fault.X} // jumps that crowd together can pass for a pole
	}
	if in == nil || len(s.cells) == 0 {
		return in, err
	}
	rest := make([]float64, len(s.cells))
	for i, c := range s.cells {
		rest[i] = c.logBound + math.Log(c.hi-c.lo)
	}
	in.Zeros = slices.DeleteFunc(in.Zeros, func(zero [2]float64) bool {
		return slices.ContainsFunc(s.cells, func(c cell) bool { return c.lo < zero[1] && zero[0] < c.hi })
	})
	logRest := floats.LogSumExp(rest)
	if logRest < in.LogAbs()+math.Log(tolerance) || in.abs == 0 && math.Exp(logRest) == 0 {
		return in, err
	}
	in.err += math.Exp(logRest - in.logScale)
	worst := s.cells[len(s.cells)-1]
	return in, &Fault{errTooManyJumps, worst.middle()}
}

// cell is a stretch on one side of an anchor that may hold a jump.
type cell struct {
	anchor, lo, hi, logBound float64
	// logPriority bounds the integral that a jump here could hide. It uses the
	// distance from the anchor, not the cell's width, so that splitting does not lower it.
	logPriority float64
}

// jumpSearch is branch and bound over cells.
type jumpSearch struct {
	f        Integrand
	enclose  Enclosure
	cells    []cell // by rising priority
	found    []float64
	logLeast float64 // a low estimate of log ∫|f|
}

// precision is the precision with which a jump at x is placed.
func precision(x float64) float64 { return max(resolution/16*math.Abs(x), 0x1p100/farthest) }

func (s *jumpSearch) run(anchors []float64) {
	for i, lo := range anchors[:len(anchors)-1] {
		hi := anchors[i+1]
		middle := min(max(lo/2+hi/2, -farthest), farthest)
		if !math.IsInf(lo, 0) {
			s.add(lo, lo+4*precision(lo), middle+precision(middle))
		}
		if !math.IsInf(hi, 0) {
			s.add(hi, middle-precision(middle), hi-4*precision(hi))
		}
	}
	for splits := 0; len(s.cells) > 0 && len(s.found) < maxJumps && splits < maxSplits; splits++ {
		c := s.cells[len(s.cells)-1]
		if c.logPriority < s.logLeast+math.Log(100*trace) {
			return
		}
		s.cells = s.cells[:len(s.cells)-1]
		x := c.middle()
		if _, jumps := s.enclose(x-precision(x), x+precision(x)); jumps {
			s.found = append(s.found, x)
		}
		s.add(c.anchor, c.lo, x-precision(x))
		s.add(c.anchor, x+precision(x), c.hi)
	}
}

// amongJumps reports whether x is where the search left jumps unlisted.
func (s *jumpSearch) amongJumps(x float64) bool {
	return slices.ContainsFunc(s.cells, func(c cell) bool { return c.lo-8*precision(x) <= x && x <= c.hi+8*precision(x) }) && !math.IsInf(x, 0)
}

// add keeps a cell if it may hold a jump, and otherwise learns from it how large the integral is.
func (s *jumpSearch) add(anchor, lo, hi float64) {
	if lo >= hi {
		return
	}
	logBound, jumps := s.enclose(lo, hi)
	if math.IsNaN(logBound) {
		logBound = math.Inf(1)
	}
	switch third := (hi - lo) / 3; {
	case math.IsInf(logBound, -1):
	case jumps:
		c := cell{anchor, lo, hi, logBound, logBound + math.Log(max(hi-anchor, anchor-lo))}
		i, _ := slices.BinarySearchFunc(s.cells, c, func(a, b cell) int { return cmp.Or(cmp.Compare(a.logPriority, b.logPriority), -1) })
		s.cells = slices.Insert(s.cells, i, c)
	case logBound+math.Log(third) > s.logLeast+1:
		var logs, sign [2]float64
		s.f(logs[:], sign[:], []float64{lo + third, hi - third})
		if least := min(logs[0], logs[1]) + math.Log(third); least > s.logLeast {
			s.logLeast = least
		}
	}
}

// middle returns where to split the cell: halfway on the log scale if it is
// vast, and otherwise at a round number, since jumps are often at those.
func (c cell) middle() float64 {
	near, far := math.Abs(c.lo-c.anchor), math.Abs(c.hi-c.anchor)
	if max(near, far) > 16*min(near, far) {
		return c.anchor + math.Copysign(math.Sqrt(near*far), c.hi-c.anchor)
	}
	_, exponent := math.Frexp(c.hi - c.lo)
	for step := math.Ldexp(1, exponent); ; step /= 2 {
		x := math.Round((c.lo+c.hi)/2/step) * step
		if math.Abs(x-(c.lo+c.hi)/2) <= (c.hi-c.lo)/4 {
			return x
		}
	}
}
