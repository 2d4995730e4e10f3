package question

import (
	"cmp"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/quiz/deck"
)

func TestEveryCardHasAConceptInItsLesson(t *testing.T) {
	lessons := map[string]string{}
	for _, card := range deck.AllBuiltin() {
		lessons[card.ID] = card.Lesson
		if kinds := Kinds(Filter{Card: card.ID, Lesson: card.Lesson, Sort: Concept}); len(kinds) > 1 || len(kinds) == 0 && !deck.IsFurther(card.ID) {
			t.Errorf("%s in %s has %d", card.ID, card.Lesson, len(kinds))
		}
	}
	ids := map[string]bool{}
	for _, k := range bank() {
		if found, ok := Find(k.ID); !ok || found.ID != k.ID || ids[k.ID] || lessons[k.Card] == "" {
			t.Errorf("%s: not found, repeated, or on an unknown card %q", k.ID, k.Card)
		}
		ids[k.ID] = true
	}
}

func lines(text string, width int) int { return strings.Count(ansi.Wrap(text, width, ""), "\n") + 1 }

func TestTextIsCleanAndFitsASmallScreen(t *testing.T) {
	unclean := regexp.MustCompile("NaN|Inf|[{}\\\\`$_^–]|\\*\\*|</|<su|%!|− −|\\+ −|\\de-?\\d")
	for _, k := range bank() {
		for seed := range uint64(10) {
			q := k.Ask(seed)
			texts, reason := []string{q.Prompt, q.Solution}, 0
			for _, c := range q.Choices {
				texts, reason = append(texts, c.Text, c.Reason), max(reason, lines(c.Reason, 74))
				if ansi.StringWidth(c.Text) > 70 || c.Text == "" || c.Right != (c.Reason == "") {
					t.Fatalf("%s: bad choice %+v", k.ID, c)
				}
			}
			for _, s := range q.Slips {
				texts, reason = append(texts, s.Reason), max(reason, lines(s.Reason, 74))
			}
			if found := unclean.FindString(strings.Join(texts, "\n")); found != "" || q.Prompt == "" || q.Solution == "" {
				t.Fatalf("%s: %q in %q", k.ID, found, texts)
			}
			prompt := lines(q.Prompt, 76)
			if prompt > 5 || q.Panels != nil && prompt > 2 || reason > 2 || lines(q.Solution, 74) > 4 {
				t.Fatalf("%s is too long: %q", k.ID, texts)
			}
		}
	}
}

func TestChoosing(t *testing.T) {
	for _, k := range slices.Concat(Kinds(Filter{Sort: Concept, Further: true}), Kinds(Filter{Sort: Diagnosis})) {
		q := k.Ask(1)
		for i, c := range q.Choices {
			if v, err := q.Choose(i); err != nil || v.Right != (i == q.RightChoice()) || v.Given != c.Text || v.Right != (v.Slip == "") {
				t.Errorf("%s: choice %d was marked %+v, %v", k.ID, i, v, err)
			}
		}
		_, below := q.Choose(-1)
		_, above := q.Choose(len(q.Choices))
		_, typed := q.Type("0")
		if len(q.Choices) != 4 || q.RightChoice() < 0 || below == nil || above == nil || typed == nil {
			t.Errorf("%s: %d choices; errors %v, %v, %v", k.ID, len(q.Choices), below, above, typed)
		}
	}
}

// likeness sums the share of words that a choice has in common with each. It
// betrays a right answer from which every wrong one was made by a single change.
func likeness(c Choice, all []Choice) (sum float64) {
	words := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(word.FindAllString(strings.ToLower(text), -1))))
	}
	for _, other := range all {
		either := len(words(c.Text + " " + other.Text))
		sum += float64(len(words(c.Text))+len(words(other.Text))-either) / float64(either)
	}
	return math.Round(1e6 * sum)
}

var word = regexp.MustCompile(`[\pL\pN]+|\S`)

func TestNeitherPlaceNorLengthNorLikenessGivesTheAnswerAway(t *testing.T) {
	const seeds = 20
	kinds := Kinds(Filter{Sort: Concept, Further: true})
	wins := map[string]int{}
	for _, k := range kinds {
		for seed := range uint64(seeds) {
			q := k.Ask(seed)
			wins["place "+strings.Repeat("I", 1+q.RightChoice())]++
			if slices.MaxFunc(q.Choices, func(a, b Choice) int { return cmp.Compare(likeness(a, q.Choices), likeness(b, q.Choices)) }).Right {
				wins["likeness to the others"]++
			}
			slices.SortStableFunc(q.Choices, func(a, b Choice) int { return ansi.StringWidth(a.Text) - ansi.StringWidth(b.Text) })
			wins["length "+strings.Repeat("I", 1+q.RightChoice())]++
		}
	}
	for guess, n := range wins {
		if share := float64(n) / float64(seeds*len(kinds)); share > 0.35 {
			t.Errorf("guessing by %s is right %.0f%% of the time", guess, 100*share)
		}
	}
}

func TestASeedMakesTheSameQuestion(t *testing.T) {
	for _, k := range bank() {
		if !reflect.DeepEqual(k.Ask(7), k.Ask(7)) {
			t.Errorf("%s differs", k.ID)
		}
	}
}

func TestDrillGoesRoundEveryKind(t *testing.T) {
	filter := Filter{Lesson: "laplace"}
	kinds, asked := Kinds(filter), map[string]int{}
	for n := range 2 * len(kinds) {
		q := Round(kinds, 3, n/roundLength)[n%roundLength]
		asked[q.Kind]++
	}
	for _, k := range kinds {
		if asked[k.ID] != 2 {
			t.Errorf("%s was asked %d times in two rounds", k.ID, asked[k.ID])
		}
	}
	if Round(Kinds(Filter{Lesson: "none"}), 1, 0) != nil {
		t.Error("an unknown lesson has questions")
	}
}

func TestExamIsBalanced(t *testing.T) {
	for seed := range uint64(20) {
		paper := Exam(Filter{}, seed, ExamLength)
		sorts, kinds := map[Sort]int{}, map[string]bool{}
		for _, q := range paper {
			sorts[q.Sort]++
			kinds[q.Kind+q.Prompt] = true
			if deck.IsFurther(q.Card) {
				t.Errorf("%s goes beyond the course", q.Kind)
			}
		}
		topics := paper[:ExamLength-sorts[Linked]].Score(nil).Topics
		if len(kinds) != ExamLength || len(topics) != len(course) || sorts[Concept] < 4 || sorts[Calculation] < 4 || sorts[Diagnosis] < 2 || sorts[Linked] < 6 {
			t.Errorf("seed %d: %d kinds, %d topics, sorts %v", seed, len(kinds), len(topics), sorts)
		}
		for i, topic := range topics {
			if topic.Lesson != course[i] || topic.Asked > 4 {
				t.Errorf("seed %d: topic %d is %+v", seed, i, topic)
			}
		}
	}
	if !reflect.DeepEqual(Exam(Filter{}, 1, 9), Exam(Filter{}, 1, 9)) || reflect.DeepEqual(Exam(Filter{}, 1, 9), Exam(Filter{}, 2, 9)) {
		t.Error("the paper does not follow its seed")
	}
	if f := (Filter{Lesson: "bayes"}); len(Exam(f, 1, 1000)) != len(Kinds(f))+3 {
		t.Error("a short lesson's paper should hold each kind once, and its problem's three parts")
	}
}

func TestScore(t *testing.T) {
	paper := Paper{{Lesson: "sir"}, {Lesson: "mh", Kind: "a"}, {Lesson: "mh", Kind: "a"}, {Lesson: "mh"}, {Lesson: "mh", Kind: "b"}}
	got := paper.Score([]Verdict{{Right: true}, {}, {}, {Right: true}})
	want := Score{Tally{2, 5}, []Topic{{"sir", Tally{1, 1}}, {"mh", Tally{1, 4}}}, Paper{paper[1], paper[2], paper[4]}}
	if !reflect.DeepEqual(got, want) || !slices.Equal(got.Missed.Kinds(), []string{"a", "b"}) {
		t.Errorf("got %+v", got)
	}
}
