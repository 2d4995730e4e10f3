package question

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"carlo/lessons/say"
)

// calculationText is the words of a calculation, with a {slot} for each number.
type calculationText struct {
	ID    string `yaml:"id"`
	entry `yaml:",inline"`
	Whole bool `yaml:"whole"`
	// Slips gives the reason for each slip by name.
	Slips map[string]string `yaml:"slips"`
}

// sum is the numbers of a calculation.
type sum struct {
	answer float64
	slips  slips
	values values
	lists  lists
}

type (
	slips  map[string]float64
	values map[string]float64
	lists  map[string][]float64
)

// calculations holds the arithmetic for each text's ID.
var calculations = map[string]func(*rand.Rand) sum{
	"posterior-mean": posteriorMean,
}

func (t calculationText) write(q *Question, r *rand.Rand) {
	s := calculations[t.ID](r)
	for !s.telling() {
		s = calculations[t.ID](r)
	}
	slots := s.slots()
	q.Prompt, q.Solution = say.Fill(t.Prompt, slots...), say.Fill(t.Solution, slots...)
	q.Answer, q.Whole = s.answer, t.Whole
	for name, value := range s.slips {
		q.Slips = append(q.Slips, Slip{value, say.Fill(t.Slips[name], slots...)})
	}
	slices.SortFunc(q.Slips, func(a, b Slip) int { return strings.Compare(a.Reason, b.Reason) })
	for i, setting := range q.Revisit.Settings {
		q.Revisit.Settings[i] = strings.ReplaceAll(say.Fill(setting, slots...), "−", "-")
	}
}

// telling reports whether the answer and the slips lie so far apart that no
// typed number could be taken for two of them.
func (s sum) telling() bool {
	seen := []float64{s.answer}
	for _, v := range s.slips {
		for _, other := range seen {
			if !(math.Abs(v-other) > 3*tolerance*max(math.Abs(v), math.Abs(other))) {
				return false
			}
		}
		seen = append(seen, v)
	}
	return s.answer != 0
}

func (s sum) slots() []say.Slot {
	slots := []say.Slot{say.Setting("answer", s.answer)}
	for name, v := range s.values {
		slots = append(slots, say.Setting(name, v))
	}
	for name, list := range s.lists {
		words := make([]string, len(list))
		for i, v := range list {
			words[i] = say.Short(v)
		}
		slots = append(slots, say.Word(name, strings.Join(words, ", ")), say.Word(name+"+", strings.Join(words, " + ")))
	}
	return slots
}

// between returns a whole number from lo to hi, ends included.
func between(r *rand.Rand, lo, hi int) float64 { return float64(lo + r.IntN(hi-lo+1)) }

// several returns n whole numbers from lo to hi.
func several(r *rand.Rand, n, lo, hi int) []float64 {
	list := make([]float64, n)
	for i := range list {
		list[i] = between(r, lo, hi)
	}
	return list
}

func oneOf(r *rand.Rand, options ...float64) float64 { return options[r.IntN(len(options))] }
