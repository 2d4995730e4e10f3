package diagnose

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"carlo/engine/diag"
	"carlo/lessons/format"
)

// strays looks for a draw further out than any should be. The chance that one
// of n draws falls in a tail of mass p is at most n·p, however they are
// correlated. A slow drift hides from the test of shape, but not from this.
func (t fitTest) strays() []diag.Fault {
	lo, hi := diag.Extent(t.Chains)
	unit, support := lastDigit(t.Chains), t.target.Support()
	// A draw is given the benefit of the file's rounding.
	slack := func(x float64) float64 { return max(unit/2, 5e-6*math.Abs(x)) }
	stray := func(x float64) bool {
		return 2*float64(diag.Total(t.Chains))*min(t.target.CDF(x+slack(x)), 1-t.target.CDF(x-slack(x))) < extremeLevel
	}
	for _, x := range []float64{lo, hi} {
		switch {
		case !stray(x):
		case x < support.Lo || x > support.Hi:
			return []diag.Fault{diag.NewFault("outside_support", "mh/step", "%s reaches %s, where %s has no mass. A proposal outside the support must be rejected.", t.Name, format.Number(x), t.target)}
		case slices.ContainsFunc(t.Chains, func(chain []float64) bool { return len(chain) > 1 && stray(chain[0]) }) && !t.straysLate(stray):
			return []diag.Fault{diag.BurninLeftIn(t.Name, t.cut+diag.SettlingTime(t.Chains))}
		default:
			return []diag.Fault{diag.NewFault("misfit", "mh/hastings", "The draws of %s do not fit %s: one is at %s, further out than any of %s should be.", t.Name, t.target, format.Number(x), format.Counted(diag.Total(t.Chains), "draw"))}
		}
	}
	return nil
}

func (t fitTest) straysLate(stray func(float64) bool) bool {
	lo, hi := diag.Extent(diag.LaterHalves(t.Chains))
	return stray(lo) || stray(hi)
}

// unreached looks for a tail that independent draws should have entered.
func (t fitTest) unreached() []diag.Fault {
	lo, hi := diag.Extent(t.Chains)
	unit := lastDigit(t.Chains)
	side, x, mass := "below", lo, t.target.CDF(lo-unit/2)
	if above := 1 - t.target.CDF(hi+unit/2); above > mass {
		side, x, mass = "above", hi, above
	}
	// Half their number allows for slight correlation.
	if 2*math.Pow(1-mass, float64(diag.Total(t.Chains))/2) >= extremeLevel {
		return nil
	}
	return []diag.Fault{diag.NewFault("misfit", "invert/numeric", "The draws of %s do not fit %s: none is %s %s, where it has %s of its mass. A table or a proposal has cut the tail off.",
		t.Name, t.target, side, format.Number(x), format.Percent(mass))}
}

// lastDigit returns the worth of a typical draw's last written digit.
func lastDigit(chains [][]float64) float64 {
	var units []float64
	for _, chain := range chains[:min(len(chains), 8)] {
		for i := 0; i < len(chain); i += len(chain)/64 + 1 {
			digits, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(chain[i]), 'e', -1, 64), "e")
			if power, _ := strconv.Atoi(exponent); chain[i] != 0 {
				units = append(units, math.Pow10(min(0, power-max(len(digits)-2, 0))))
			}
		}
	}
	if len(units) == 0 { // as in draws that are nearly all 0
		return 1
	}
	slices.Sort(units)
	return units[len(units)/2]
}

// betweenValues looks for a draw that lies between the values of a discrete target.
func (t fitTest) betweenValues() []diag.Fault {
	for _, x := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(t.Chains...)))) {
		if below, above := t.jumpAt(x); below == above && below > 1e-9 && below < 1-1e-9 {
			return []diag.Fault{diag.NewFault("outside_support", "", "%s takes the value %s, which %s never does.", t.Name, format.Number(x), t.target)}
		}
	}
	return nil
}
