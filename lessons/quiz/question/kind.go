package question

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
)

// Sort is the manner of a question.
type Sort string

const (
	Concept     Sort = "concept"     // multiple choice on a card
	Calculation Sort = "calculation" // a number to work out
	Diagnosis   Sort = "diagnosis"   // what is wrong with this run?
	Linked      Sort = "linked"      // a problem in parts, each of which uses the last
)

// Kind makes one question for each seed.
type Kind struct {
	// ID is the card's id for a Concept, and otherwise like "calculate/ess".
	ID     string
	Sort   Sort
	Lesson string
	Card   string

	// Length is 1, or the number of a problem's parts.
	Length int
	// Further marks a kind that goes beyond the course's cards.
	Further bool

	write writer
}

// A writer completes a question, or copies it for each of a problem's parts.
type writer func(Question, *rand.Rand) Paper

// Ask makes the question, or a problem's first part. The same seed always makes the same one.
func (k Kind) Ask(seed uint64) Question { return k.Set(seed)[0] }

// Set makes the question, or all of a problem's parts.
func (k Kind) Set(seed uint64) Paper {
	r := stream(seed, k.ID)
	paper := k.write(Question{Kind: k.ID, Seed: seed, Sort: k.Sort, Lesson: k.Lesson, Card: k.Card}, r)
	shuffle(r, paper[0].Choices)
	return paper
}

// Filter selects kinds. An empty field selects all, but Linked kinds come only by name.
type Filter struct {
	Lesson, Card string
	Sort         Sort
	// Further lets in the kinds beyond the course's cards. So does naming their card, or a further lesson.
	Further bool
}

// Kinds returns the kinds that pass the filter, in the order of the course.
func Kinds(f Filter) []Kind {
	further := f.Further || f.Card != "" || slices.Contains(furtherLessons, f.Lesson)
	return slices.DeleteFunc(slices.Clone(bank()), func(k Kind) bool {
		return f.Lesson != "" && f.Lesson != k.Lesson || f.Card != "" && f.Card != k.Card ||
			f.Sort != k.Sort && (f.Sort != "" || k.Sort == Linked) || k.Further && !further
	})
}

// Find returns the kind with that ID.
func Find(id string) (Kind, bool) {
	i := slices.IndexFunc(bank(), func(k Kind) bool { return k.ID == id })
	if i < 0 {
		return Kind{}, false
	}
	return bank()[i], true
}

// A round of practice has this many questions, or this many problems.
const roundLength, problemsPerRound = 10, 3

// Round returns round n, from 0, of an endless seeded drill that goes through every kind before it repeats one.
func Round(kinds []Kind, seed uint64, n int) (paper Paper) {
	length := min(roundLength, len(kinds))
	if !slices.ContainsFunc(kinds, func(k Kind) bool { return k.Sort != Linked }) {
		length = min(problemsPerRound, len(kinds))
	}
	for i := n * length; i < (n+1)*length; i++ {
		r, order := stream(seed+uint64(i/len(kinds))<<32, "drill"), slices.Clone(kinds)
		shuffle(r, order)
		paper = append(paper, order[i%len(kinds)].Set(r.Uint64())...)
	}
	return paper
}

// Each sets every one of some kinds, in order.
func Each(kinds []Kind, seed uint64) (paper Paper) {
	for _, k := range kinds {
		paper = append(paper, k.Set(seed)...)
	}
	return paper
}

// stream returns the random numbers that a seed has for one purpose.
func stream(seed uint64, purpose string) *rand.Rand {
	h := fnv.New64a()
	h.Write([]byte(purpose))
	return rand.New(rand.NewPCG(seed, h.Sum64()))
}

func shuffle[T any](r *rand.Rand, items []T) {
	r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}
