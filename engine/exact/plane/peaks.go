package plane

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"carlo/engine/formula"
	"carlo/engine/num"
)

const (
	// farthestPeak is how far from the origin peaks are looked for.
	farthestPeak = 0x1p30
	// lowest is how far below the highest peak, in logs, another still counts.
	lowest = 60
	// mostClimbs bounds the starts of a search for peaks.
	mostClimbs = 12
)

// sample is a point with its log density.
type sample struct {
	Point
	height float64
}

// higher orders samples by height and, on level ground, by nearness to the origin.
func higher(a, b sample) int {
	if math.Abs(a.height-b.height) > 1e-9 {
		return cmp.Compare(b.height, a.height)
	}
	return cmp.Compare(math.Hypot(a.Point[0], a.Point[1]), math.Hypot(b.Point[0], b.Point[1]))
}

// findPeaks climbs from the best of many probes, and from the top of each of the formula's terms.
func (d *Density) findPeaks(terms []*formula.Plane) ([]Point, error) {
	starts, err := d.probe()
	if err != nil {
		return nil, err
	}
	for _, term := range terms {
		// A term may be negative or unbounded where the whole is not. One that rises
		// for ever, as those of a likelihood often do, has no peak to hide.
		if tops, _ := typed(term).probe(); len(tops) > 0 && math.Hypot(tops[0].Point[0], tops[0].Point[1]) < farthestPeak {
			starts = append(starts, sample{Point: climb(term.LogDensity, tops[0].Point).Point})
		}
	}
	var tops []sample
	escaped := math.Inf(-1) // the height of the best climb that ran off
	for _, start := range starts {
		switch top := climb(d.Log, start.Point); {
		case !num.Finite(top.height):
		case math.Hypot(top.Point[0], top.Point[1]) < farthestPeak:
			tops = append(tops, top)
		default:
			escaped = max(escaped, top.height)
		}
	}
	slices.SortStableFunc(tops, higher)
	switch remote := d.remoteHeight(); {
	case num.Finite(remote) && (len(tops) == 0 || remote > tops[0].height-lowest):
		return nil, fmt.Errorf("%w: some of it lies more than 10⁹ from the origin", ErrUnknown)
	case escaped > math.Inf(-1) && (len(tops) == 0 || escaped > tops[0].height+1e-6):
		return nil, ErrDiverges
	case len(tops) == 0:
		return nil, ErrZero
	}
	var peaks []Point
	for _, top := range tops {
		// A climb that ends very low is still on its way up some long valley.
		if top.height > tops[0].height-lowest && !slices.ContainsFunc(peaks, func(p Point) bool { return d.sameHill(p, top) }) {
			peaks = append(peaks, top.Point)
		}
	}
	return peaks, nil
}

// remoteHeight returns the greatest height at the landmarks that are too far out to probe.
func (d *Density) remoteHeight() float64 {
	height := math.Inf(-1)
	ys := append(d.landmarks(1, 0), 1)
	for _, x := range append(d.landmarks(0, 0), 1) {
		for _, y := range ys {
			if p := (Point{x, y}); math.Hypot(x, y) >= farthestPeak && d.Log.At(p) > height {
				height = d.Log.At(p)
			}
		}
	}
	return height
}

// sameHill reports whether the straight way from a peak to a lower one has no dip.
func (d *Density) sameHill(peak Point, lower sample) bool {
	return !slices.ContainsFunc([]float64{1e-4, 0.01, 0.1, 0.3, 0.5, 0.7}, func(share float64) bool {
		return d.Log.At(lower.plus(share, peak.plus(-1, lower.Point))) < lower.height-1e-6
	})
}

// probes returns places along an axis: at every scale, on the landmarks, and between those.
func probes(landmarks []float64) []float64 {
	at := []float64{0}
	for size := 0x1p-6; size <= farthestPeak; size *= max(2, size/8) {
		at = append(at, -size, size)
	}
	slices.Sort(landmarks)
	for i, mark := range landmarks {
		at = append(at, mark, (mark+landmarks[max(i-1, 0)])/2)
	}
	at = slices.DeleteFunc(append(at, -farthestPeak, farthestPeak), func(v float64) bool { return math.Abs(v) > farthestPeak })
	slices.Sort(at)
	return slices.Compact(at)
}

// probe returns places to climb from: the best of each column of probes that
// tops the columns beside it, and a few second localMaxima within a column.
func (d *Density) probe() (starts []sample, err error) {
	var columnTops []sample
	nearest := math.Inf(1)
	for _, x := range probes(slices.Concat(d.landmarks(0, 0), d.landmarks(0, 1))) {
		ys := probes(d.landmarks(1, x))
		logs, column := make([]float64, len(ys)), make([]sample, len(ys))
		d.Log(logs, slices.Repeat([]float64{x}, len(ys)), ys)
		for i, y := range ys {
			column[i] = sample{Point{x, y}, logs[i]}
			if logs[i] < math.Inf(1) {
				continue
			}
			// Of the faulty places, name the one most like (1, 1) in size.
			if distance := math.Abs(math.Log(math.Abs(x)+1e-9)) + math.Abs(math.Log(math.Abs(y)+1e-9)); distance < nearest {
				nearest, err = distance, d.fault(column[i].Point, logs[i])
				if logs[i] > 0 && math.Hypot(x, y) > 100 {
					err = ErrDiverges
				}
			}
			column[i].height = math.Inf(-1)
		}
		columnTops = append(columnTops, slices.MinFunc(column, higher))
		if tops := localMaxima(column); len(tops) > 1 {
			starts = append(starts, tops[1:]...)
		}
	}
	slices.SortStableFunc(starts, higher)
	starts = slices.Concat(localMaxima(columnTops), starts[:min(len(starts), mostClimbs/3)])
	return starts, err
}

// localMaxima returns the highest local maxima of a row of samples, in order.
func localMaxima(row []sample) (tops []sample) {
	for i, s := range row {
		if num.Finite(s.height) && higher(s, row[max(i-1, 0)]) <= 0 && higher(s, row[min(i+1, len(row)-1)]) <= 0 {
			tops = append(tops, s)
		}
	}
	slices.SortStableFunc(tops, higher)
	return tops[:min(len(tops), mostClimbs)]
}

// climb goes uphill by Nelder and Mead's method, which jumps and kinks do not upset.
func climb(f Func, from Point) sample {
	best := sample{from, f.At(from)}
	depth := func(p []float64) float64 {
		height := f.At(Point(p))
		if !num.Finite(height) {
			return math.MaxFloat64
		}
		if height > best.height+1e-13 {
			best = sample{Point(p), height}
		}
		return -height
	}
	// A fresh simplex frees one that has collapsed.
	for _, size := range []float64{0.05, 1e-4} {
		if start := best.Point; num.Finite(best.height) {
			settings := &optimize.Settings{FuncEvaluations: 1500, Converger: &optimize.FunctionConverge{Absolute: 1e-11, Iterations: 40}}
			// However it stops, best holds the highest point seen.
			_, _ = optimize.Minimize(optimize.Problem{Func: depth}, start[:], settings, &optimize.NelderMead{SimplexSize: size})
		}
	}
	return best
}

// typical returns the probe that seems to have most mass about it. Unlike the
// highest, that is not beside a pole.
func (d *Density) typical() sample {
	best := sample{height: math.Inf(-1)}
	room := func(at []float64, i int) float64 { return 0.9 * math.Log(min(at[i]-at[i-1], at[i+1]-at[i])) }
	xs := probes(slices.Concat(d.landmarks(0, 0), d.landmarks(0, 1)))
	for i := 1; i < len(xs)-1; i++ {
		ys := probes(d.landmarks(1, xs[i]))
		for j := 1; j < len(ys)-1; j++ {
			p := Point{xs[i], ys[j]}
			if mass := d.Log.At(p) + 2*min(room(xs, i), room(ys, j)); mass > best.height && num.Finite(mass) {
				best = sample{p, mass}
			}
		}
	}
	return best
}
