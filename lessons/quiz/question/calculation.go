package question

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"carlo/lessons/format"
)

// calculationText is the words of a calculation, with a {slot} for each number.
type calculationText struct {
	ID     string
	entry  `yaml:",inline"`
	Prompt string
	Whole  bool
	Margin bool
	// Slips gives the reason for each slip by name.
	Slips map[string]string
}

// example is the numbers of one worked calculation. A list fills {name} with commas between
// its numbers, and also {name+}, {name×} and {name row}.
type example struct {
	answer float64
	slips  slips
	values values
	lists  lists
	words  []format.Slot
}

type (
	slips  map[string]float64
	values map[string]float64
	lists  map[string][]float64
)

// calculations draws the numbers for each text's ID. The calculate_ files fill it.
var calculations = map[string]func(*rand.Rand) example{}

func (t calculationText) write(q Question, r *rand.Rand) Paper {
	e := calculations[t.ID](r)
	for !e.distinct() {
		e = calculations[t.ID](r)
	}
	slots := e.slots()
	t.fill(&q, t.Prompt, slots)
	q.Answer, q.Whole, q.Margin = e.answer, t.Whole, t.Margin
	for name, value := range e.slips {
		q.Slips = append(q.Slips, Slip{value, format.Fill(t.Slips[name], slots...)})
	}
	slices.SortFunc(q.Slips, func(a, b Slip) int { return strings.Compare(a.Reason, b.Reason) })
	return Paper{q}
}

// distinct reports whether the answer and the slips lie so far apart that no
// typed number could be taken for two of them.
func (e example) distinct() bool {
	seen := []float64{e.answer}
	for _, v := range e.slips {
		for _, other := range seen {
			if !(math.Abs(v-other) > 3*tolerance*max(math.Abs(v), math.Abs(other))) {
				return false
			}
		}
		seen = append(seen, v)
	}
	return e.answer != 0
}

func (v values) slots() []format.Slot {
	var slots []format.Slot
	for name, value := range v {
		slots = append(slots, format.Setting(name, value))
	}
	return slots
}

func (e example) slots() []format.Slot {
	slots := slices.Concat(e.values.slots(), e.words, values{"answer": e.answer}.slots())
	for name, list := range e.lists {
		// A row is set in columns, so that those of a table line up.
		words, row := make([]string, len(list)), ""
		for i, v := range list {
			words[i] = format.Short(v)
			row += fmt.Sprintf("%7s", words[i])
		}
		slots = append(slots, format.Word(name, strings.Join(words, ", ")),
			format.Word(name+"+", strings.Join(words, " + ")), format.Word(name+"×", strings.Join(words, " × ")),
			format.Word(name+" row", row))
	}
	return slots
}

// raised fills a slot with a symbol to a whole power: x³, or x for 1.
func raised(name, symbol string, power float64) format.Slot {
	if power != 1 {
		symbol += format.Superscript(int(power))
	}
	return format.Word(name, symbol)
}

func product(a, b []float64) []float64 { return floats.MulTo(make([]float64, len(a)), a, b) }

func tenths(list []float64) []float64 { return floats.ScaleTo(make([]float64, len(list)), 0.1, list) }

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
