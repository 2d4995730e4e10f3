package diag

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"carlo/engine/num"
	"carlo/engine/vec"
)

// Variable is one quantity's chains, summarised and ready for Run.Judge.
type Variable struct {
	Name   string
	Chains [][]float64
	Summary

	stride int
	// moves is each chain's share of iterations that changed the value.
	moves  []float64
	faults []Fault
}

// Examine summarises every draw of a variable.
func Examine(name string, chains [][]float64) Variable {
	moves := make([]float64, len(chains))
	for i := range chains {
		moves[i] = MoveRate(chains[i : i+1])
	}
	return ExamineThinned(name, chains, 1, moves)
}

// ExamineThinned is Examine for a long run that keeps one draw in stride, and
// each chain's share of iterations that moved. Its verdict is that on all the
// draws unless it is Borderline.
func ExamineThinned(name string, chains [][]float64, stride int, moves []float64) Variable {
	v := Variable{Name: name, Chains: chains, Summary: Summarise(chains), stride: stride, moves: moves}
	v.faults = v.findFaults()
	return v
}

// Borderline reports whether the draws that thinning left out could change the verdict.
func (v Variable) Borderline() bool {
	clearlyGood := v.faults == nil && v.RHat < 1.005 && v.leastESS() > 1.5*FewestESS
	clearlyBad := v.RHat > 1.03 || v.leastESS() < FewestESS/2 || v.SD == 0
	return v.stride > 1 && !clearlyGood && !clearlyBad
}

// HeavyTailed reports whether the mean does not seem to exist.
func (v Variable) HeavyTailed() bool { return v.has("heavy_tail") }

func (v Variable) has(code string) bool { return Verdict{Faults: v.faults}.Has(code) }

func (v Variable) findFaults() (found []Fault) {
	switch {
	case shortest(v.Chains) < FewestDraws:
		return []Fault{NewFault("too_few", "", "There are too few draws to judge: a chain needs at least %d, and hundreds to be of use.", FewestDraws)}
	case !num.Finite(v.SD):
		return []Fault{NewFault("heavy_tail", "integrate/heavy", "%s is infinite, undefined or too large to have a variance: the sampler has probably run away.", v.Name)}
	}
	if stuck := v.stuckChains(); stuck != nil {
		return []Fault{v.stuck(stuck)}
	}
	if twin := firstTwin(v.Chains); twin > 0 {
		found = append(found, NewFault("same_chains", "", "Chains %d and %d end with the very same draws of %s, so R-hat and ESS flatter them. Give each chain its own seed.", twin, twin+1, v.Name))
	}
	late := v.arrivesLate()
	if late {
		found = append(found, BurninLeftIn(v.Name, v.stride*SettlingTime(v.Chains)))
	} else if v.BulkESS >= FewestESS && v.heavyTail() {
		found = append(found, NewFault("heavy_tail", "integrate/heavy", "%s has tails so heavy that its mean may not exist, and the mean gets no error bar: report quantiles.", v.Name))
	}
	if v.RHat > RHatLimit {
		found = append(found, v.unmixed(late))
	}
	if ess := v.leastESS(); !(ess >= FewestESS) {
		found = append(found, NewFault("low_ess", "mh/tune", "By the lesser of bulk and tail ESS, the draws of %s are worth only %.0f independent ones; aim for %d.", v.Name, min(ess, FewestESS-1), FewestESS))
	}
	return found
}

// stuckChains numbers, from 1, the chains that never move. A whole number may
// rest for a chain at the value that the others mostly take too.
func (v Variable) stuckChains() (numbers []string) {
	for i, share := range v.moves {
		if share == 0 && (v.SD == 0 || v.Chains[i][0] != v.Q50 || !(v.RHat <= RHatLimit) || !v.discrete()) {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
	}
	return numbers
}

func (v Variable) stuck(chains []string) Fault {
	where := ", so R-hat and ESS are undefined"
	if len(chains) == 1 && len(v.Chains) > 1 {
		where = " in chain " + chains[0]
	} else if len(chains) < len(v.Chains) {
		where = " in chains " + List(chains)
	}
	return NewFault("stuck", "mh/tune", "%s never moves%s. Every proposal is being rejected: try a smaller step, or another start.", v.Name, where)
}

func (v Variable) discrete() bool {
	fraction := func(x float64) bool { return x != math.Trunc(x) }
	return !slices.ContainsFunc(v.Chains, func(chain []float64) bool { return slices.ContainsFunc(chain, fraction) })
}

func (v Variable) moveRate() float64 { return vec.Sum(v.moves) / float64(len(v.moves)) }

// leastESS is also bounded by the number of values visited: a chain that moves
// once, at its very end, has no autocorrelation to speak of.
func (v Variable) leastESS() float64 {
	visited := math.Round(v.moveRate()*float64(v.stride*Total(v.Chains))) + float64(len(v.Chains))
	if visited < FewestESS && v.discrete() {
		visited = float64(Total(v.Chains))
	}
	for _, ess := range []float64{v.BulkESS, v.TailESS} {
		if ess < visited {
			visited = ess
		}
	}
	return visited
}

const cutFirst = "Cut the burn-in first."

func (v Variable) unmixed(late bool) Fault {
	who, scene, advice := "chains", "mh/burnin", "Take more draws."
	switch {
	case late:
		advice = cutFirst
	case len(v.Chains) > 1 && ESS(v.Chains[:1]) > 5*v.MeanESS:
		scene, advice = "mh/modes", "Each may be keeping to a mode of its own."
	}
	if len(v.Chains) == 1 {
		who = "two halves of the chain"
	}
	return NewFault("rhat", scene, "The %s disagree about %s: R-hat is %.3f, and should be under %v. %s", who, v.Name, v.RHat, RHatLimit, advice)
}

// advice says how to raise the ESS.
func (v Variable) advice(adapted bool) string {
	switch moves := v.moveRate(); {
	case v.has("burnin"):
		return cutFirst
	case adapted, v.discrete():
	case moves < 0.15:
		return fmt.Sprintf("It moves on only about %.2g%% of iterations: try a smaller step.", 100*moves)
	case moves > 0.75 && moves < 0.995 && v.BulkESS < 0.1*float64(v.stride*Total(v.Chains)):
		return fmt.Sprintf("It moves on about %.2g%% of iterations, but not far: try a larger step.", 100*moves)
	}
	return "Take more draws."
}

// heavyTail reports whether one draw makes up much of the variance, or some of
// it in a tail whose Pareto k is too high for a mean to be estimated.
func (v Variable) heavyTail() bool {
	lo, hi := Extent(v.Chains)
	n := Total(v.Chains)
	share := math.Pow(max(hi-v.Mean, v.Mean-lo)/v.SD, 2) / float64(n-1)
	if share < 0.05 || v.discrete() && hi-lo < 100 {
		return false
	}
	logDistance := slices.Concat(v.Chains...)
	for i, x := range logDistance {
		logDistance[i] = math.Log(math.Abs(x - v.Q50))
	}
	return share > 0.3 || ParetoK(logDistance, int64(n)) > 0.7
}

// arrivesLate reports whether a chain starts well outside all that the later
// halves visit, while those have settled.
func (v Variable) arrivesLate() bool {
	later := LaterHalves(v.Chains)
	lo, hi := Extent(later)
	margin := (hi - lo) / 4
	if !slices.ContainsFunc(v.Chains, func(chain []float64) bool { return chain[0] < lo-margin || chain[0] > hi+margin }) {
		return false
	}
	settled := Summarise(later)
	return settled.BulkESS >= 50 && !(settled.RHat > max(v.RHat, 1.05))
}

// BurninLeftIn is the fault of chains that need a cut of so many more draws.
func BurninLeftIn(name string, cut int) Fault {
	f := NewFault("burnin", "mh/burnin", "Burn-in is left in: %s starts far from where it settles, and those draws bias every estimate.", name)
	f.Burnin = cut
	return f
}

// SettlingTime is a round number of draws by which every chain has long since
// reached the middle of its later half: twice the longest wait, up to half a chain.
func SettlingTime(chains [][]float64) int {
	wait := 1
	for i, later := range LaterHalves(chains) {
		middle, chain := vec.Sum(later)/float64(len(later)), chains[i]
		wait = max(wait, slices.IndexFunc(chain, func(x float64) bool { return (x < middle) != (chain[0] < middle) }))
	}
	return min(int(num.Round(2.5*float64(wait), 1)), shortest(chains)/2)
}

// MoveRate is the share of draws that differ from the one before.
func MoveRate(chains [][]float64) float64 {
	moves := 0
	for _, chain := range chains {
		for i := 1; i < len(chain); i++ {
			if chain[i] != chain[i-1] {
				moves++
			}
		}
	}
	return float64(moves) / float64(Total(chains)-len(chains))
}

// firstTwin returns the first chain whose later half copies that of the chain
// before it, over more moves than chance could match, or 0.
func firstTwin(chains [][]float64) int {
	later := LaterHalves(chains)
	for i := 1; i < len(later); i++ {
		if slices.Equal(later[i-1], later[i]) && MoveRate(later[i:i+1])*float64(len(later[i])) > 30 {
			return i
		}
	}
	return 0
}

// LaterHalves returns the second half of each chain.
func LaterHalves(chains [][]float64) (later [][]float64) {
	for _, chain := range chains {
		later = append(later, chain[len(chain)/2:])
	}
	return later
}

// Total counts the draws in all the chains.
func Total(chains [][]float64) (n int) {
	for _, chain := range chains {
		n += len(chain)
	}
	return n
}
