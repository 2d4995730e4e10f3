package question

import (
	"cmp"
	"slices"
)

// ExamLength is the usual number of questions on a paper.
const ExamLength = 20

// Paper is a run of questions. The parts of a problem stand together, in order.
type Paper []Question

// Exam sets a paper of n questions, or of every kind if there are fewer. Each part of
// a problem is a question. Problems come last, and take about a third of the paper.
func Exam(f Filter, seed uint64, n int) Paper {
	var room int
	switch f.Sort {
	case Linked:
		return linkedSection(f, seed, n)
	case "":
		room = (n + 1) / 3
	}
	problems := linkedSection(f, seed, room)
	return append(shortSection(f, seed, n-len(problems)), problems...)
}

// linkedSection sets problems of at most n parts in all, from different lessons unless one is named.
func linkedSection(f Filter, seed uint64, n int) (paper Paper) {
	r := stream(seed, "problems")
	f.Sort = Linked
	kinds := Kinds(f)
	shuffle(r, kinds)
	for _, k := range kinds {
		parts := k.Set(r.Uint64())
		repeated := f.Lesson == "" && slices.ContainsFunc(paper, func(q Question) bool { return q.Lesson == k.Lesson })
		if len(paper)+len(parts) <= n && !repeated {
			paper = append(paper, parts...)
		}
	}
	return paper
}

// shortSection gives each lesson one question, shares the rest by the lessons' sizes, and
// keeps near two concepts and two calculations to each diagnosis. No kind comes twice.
func shortSection(f Filter, seed uint64, n int) Paper {
	r := stream(seed, "exam")
	left := Kinds(f)
	shuffle(r, left)
	cost := map[Sort]int{Concept: 1, Calculation: 1, Diagnosis: 2}
	lessons, sorts, cards := map[string]int{}, map[Sort]int{}, map[string]int{}
	size := map[string]int{}
	for _, k := range left {
		size[k.Lesson]++
	}
	var paper Paper
	for len(paper) < n && len(left) > 0 {
		next := slices.MinFunc(left, func(a, b Kind) int {
			// A card's second question comes last, as its first may give it away.
			return cmp.Or(lessons[a.Lesson]*size[b.Lesson]-lessons[b.Lesson]*size[a.Lesson],
				cards[a.Card]-cards[b.Card], sorts[a.Sort]-sorts[b.Sort])
		})
		lessons[next.Lesson]++
		cards[next.Card]++
		sorts[next.Sort] += cost[next.Sort]
		left = slices.DeleteFunc(left, func(k Kind) bool { return k.ID == next.ID })
		paper = append(paper, next.Ask(r.Uint64()))
	}
	slices.SortStableFunc(paper, func(a, b Question) int {
		return slices.Index(allLessons, a.Lesson) - slices.Index(allLessons, b.Lesson)
	})
	return paper
}

// Tally counts answers.
type Tally struct{ Right, Asked int }

// Add counts one.
func (t *Tally) Add(right bool) {
	t.Asked++
	if right {
		t.Right++
	}
}

// Score is a marked paper.
type Score struct {
	Tally
	// Topics are in the order of the paper.
	Topics []Topic
	Missed Paper
}

// Topic is the score on one lesson.
type Topic struct {
	Lesson string
	Tally
}

// Score marks the paper, given a verdict for each question in turn. A zero or
// missing verdict is a question left unanswered, which counts as wrong.
func (p Paper) Score(verdicts []Verdict) (score Score) {
	for i, q := range p {
		at := slices.IndexFunc(score.Topics, func(t Topic) bool { return t.Lesson == q.Lesson })
		if at < 0 {
			at, score.Topics = len(score.Topics), append(score.Topics, Topic{Lesson: q.Lesson})
		}
		right := i < len(verdicts) && verdicts[i].Right
		score.Add(right)
		score.Topics[at].Add(right)
		if !right {
			score.Missed = append(score.Missed, q)
		}
	}
	return score
}

// Kinds returns the IDs of the paper's kinds, each once.
func (p Paper) Kinds() (ids []string) {
	for _, q := range p {
		if !slices.Contains(ids, q.Kind) {
			ids = append(ids, q.Kind)
		}
	}
	return ids
}
