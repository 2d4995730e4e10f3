package exact

import (
	"cmp"
	"math"
	"slices"
)

// Peak is a local maximum.
type Peak struct{ X, Log float64 }

// prominence is how far a peak must stand above both sides not to be rounding noise.
func prominence(log float64) float64 { return 1e-6 + 1e-13*math.Abs(log) }

// Peaks returns the highest local maxima that show on a sorted grid, at most
// limit of them, highest first and refined to full precision.
func Peaks(f Func, grid []float64, limit int) []Peak {
	logs := make([]float64, len(grid))
	f(logs, grid)
	return climb(f, grid, logs, localMaxima(logs), limit)
}

// FewPeaks is Peaks, but returns none if there are more than limit.
func FewPeaks(f Func, grid []float64, limit int) []Peak {
	logs := make([]float64, len(grid))
	f(logs, grid)
	if tops := localMaxima(logs); len(tops) <= limit {
		return climb(f, grid, logs, tops, limit)
	}
	return nil
}

// localMaxima returns the index of each prominent local maximum.
func localMaxima(logs []float64) (tops []int) {
	top, low := -1, math.Inf(1)
	for i, v := range logs {
		if !(v > Lost) {
			v = Lost
		}
		v = min(v, math.MaxFloat64)
		switch {
		case top < 0 && v > low+prominence(v), top >= 0 && v > logs[top]:
			top = i
		case top < 0:
			low = min(low, v)
		case v+prominence(v) < logs[top]:
			tops, top, low = append(tops, top), -1, v
		}
	}
	return tops
}

func climb(f Func, grid, logs []float64, tops []int, limit int) []Peak {
	slices.SortStableFunc(tops, func(i, j int) int { return cmp.Compare(logs[j], logs[i]) })
	peaks := make([]Peak, min(len(tops), limit))
	for k := range peaks {
		// Close neighbours may differ by noise alone, so the bracket goes out to clearly lower ones.
		i := tops[k]
		lo, hi, floor := i-1, i+1, logs[i]-prominence(logs[i])/2
		for lo > 0 && logs[lo] > floor {
			lo--
		}
		for hi < len(grid)-1 && logs[hi] > floor {
			hi++
		}
		peaks[k] = zoom(f, grid[lo], grid[hi], Peak{grid[i], logs[i]})
	}
	slices.SortStableFunc(peaks, func(a, b Peak) int { return cmp.Compare(b.Log, a.Log) })
	return peaks
}

// zoom narrows a bracket about the best point so far. It needs no derivative,
// so it finds kinks and poles too.
func zoom(f Func, lo, hi float64, best Peak) Peak {
	const n = 16
	x, logs := make([]float64, n), make([]float64, n)
	for range 40 {
		step := (hi - lo) / (n + 1)
		for i := range x {
			x[i] = lo + step*float64(i+1)
		}
		f(logs, x)
		flat := true
		for i, v := range logs {
			flat = flat && math.Abs(v-best.Log) <= 1e-15*(1+math.Abs(v))
			if v > best.Log {
				best = Peak{x[i], v}
			}
		}
		if flat || step <= 0x1p-53*math.Abs(best.X) {
			break
		}
		lo, hi = max(lo, best.X-step), min(hi, best.X+step)
	}
	return best
}

// Sup returns the supremum of f between the outer anchors, or ErrUnbounded.
// One that is only approached has its X at that anchor, which may be infinite.
// The grid, sorted, should resolve f's ups and downs between anchors.
func Sup(f Func, anchors, grid []float64) (Peak, error) {
	var limits []Peak
	var scanned, scannedLogs []float64
	for _, s := range scan(f, anchors) {
		for _, a := range s.arms {
			ends, err := a.limits()
			if err != nil {
				return Peak{}, err
			}
			limits = append(limits, ends...)
		}
		x, logs := s.points()
		scanned, scannedLogs = append(scanned, x...), append(scannedLogs, logs...)
	}
	gridLogs := make([]float64, len(grid))
	f(gridLogs, grid)
	x, logs := merge(scanned, scannedLogs, grid, gridLogs)

	best := Peak{math.NaN(), math.Inf(-1)}
	consider := func(p Peak, margin float64) {
		if p.Log > best.Log+margin {
			best = p
		}
	}
	if mid := len(grid) / 2; mid > 0 {
		consider(Peak{grid[mid], gridLogs[mid]}, 0)
	}
	for _, p := range climb(f, x, logs, localMaxima(logs), 12) {
		if _, err := newArm(f, p.X, 1, 0x1p-24*math.Abs(p.X)+1/farthest).limits(); err != nil || math.IsInf(p.Log, 1) {
			return Peak{}, &Fault{ErrUnbounded, p.X}
		}
		consider(p, 0)
	}
	for _, p := range limits {
		if math.IsInf(p.X, 0) {
			consider(p, prominence(p.Log)/4)
		} else {
			consider(p, 1e-12)
		}
	}
	return best, nil
}

// merge joins two sorted sets of samples.
func merge(ax, ay, bx, by []float64) (x, y []float64) {
	x, y = make([]float64, 0, len(ax)+len(bx)), make([]float64, 0, len(ax)+len(bx))
	for len(ax) > 0 && len(bx) > 0 {
		if bx[0] < ax[0] {
			ax, ay, bx, by = bx, by, ax, ay
		}
		x, y, ax, ay = append(x, ax[0]), append(y, ay[0]), ax[1:], ay[1:]
	}
	return append(append(x, ax...), bx...), append(append(y, ay...), by...)
}

// limits returns what the function tends to at the anchor and in the tail.
func (a *arm) limits() ([]Peak, error) {
	if len(a.logs) == 0 {
		return nil, nil
	}
	inward := slices.Clone(a.logs[:min(len(a.logs), 6)])
	slices.Reverse(inward)
	ends := []Peak{{a.anchor, limitOf(inward, 5)}}
	if tail := math.Inf(int(a.side)); a.cut {
		ends = append(ends, Peak{tail, limitOf(a.logs, 3)})
	} else if a.open && envelopeRise(a.logs, window) > 5 {
		ends = append(ends, Peak{tail, math.Inf(1)})
	} else if a.open {
		ends = append(ends, Peak{tail, limitOf(a.logs, 8)})
	}
	for _, end := range ends {
		if math.IsInf(end.Log, 1) {
			return nil, &Fault{ErrUnbounded, end.X}
		}
	}
	return ends, nil
}

// limitOf returns the limit of a sequence, judged by its last few steps: +Inf
// if it is still climbing, and by steps that do not shrink.
func limitOf(v []float64, steps int) float64 {
	n := len(v) - 1
	for i := n; i > max(n-steps, 0); i-- {
		if !(v[i]-v[i-1] > prominence(v[i])) {
			return v[n]
		}
	}
	last := v[n] - v[n-1]
	ratio := last / (v[n-1] - v[n-2])
	if ratio > 0.9 && (n < 3 || v[n-1]-v[n-2] > 0.8*(v[n-2]-v[n-3])) {
		return math.Inf(1)
	} else if ratio > 0.9 {
		return v[n] // uneven steps are those of a staircase, or of rounding
	}
	return v[n] + last*ratio/(1-ratio)
}
