package deck

import (
	"cmp"
	"slices"
	"strings"

	"carlo/lessons/markup"
)

// Match says which card is which after a deck was edited. For each card in now
// it gives the index of the same card in before, or -1 for a new one. No index
// is given twice. The cards of before are read in the markup of those of now.
//
// Two cards are the same if they share a GUID; or both sides, as shown; or a
// question that no other card asks; or if they differ only by typos, and neither is as
// close to a third. Order plays no part, except between exact copies.
func Match(before, now []Card) []int {
	m := matcher{before: before, now: now, match: slices.Repeat([]int{-1}, len(now)), taken: make([]bool, len(before))}
	guid := func(c Card) [2]string { return [2]string{c.GUID} }
	sides := func(c Card) [2]string { return [2]string{c.Front, c.Back} }
	m.pairEqual(guid, guid)
	m.pairEqual(sides, sides)
	// Anki knows a note by its first field, which a header may later name as the answer.
	m.pairEqual(func(c Card) [2]string { return [2]string{c.Front} }, func(c Card) [2]string { return [2]string{c.FirstField} })
	if slices.Contains(m.match, -1) && slices.Contains(m.taken, false) {
		m.pairQuestions()
		m.before = asShown(before, now[0].Markup, func(i int) bool { return !m.taken[i] })
		m.now = asShown(now, now[0].Markup, func(i int) bool { return m.match[i] < 0 })
		m.pairEqual(sides, sides)
		m.pairQuestions()
		m.pairTypos()
	}
	return m.match
}

type matcher struct {
	before, now []Card
	match       []int
	taken       []bool
}

func (m *matcher) pair(now, before int) {
	m.match[now], m.taken[before] = before, true
}

// asShown takes the markup out of the cards that are wanted.
func asShown(cards []Card, language markup.Language, wanted func(int) bool) []Card {
	shown := func(side string) string {
		return markup.Plain(highlight().ReplaceAllString(strings.ReplaceAll(side, "`", ""), "$1"), language)
	}
	cards = slices.Clone(cards)
	for i, card := range cards {
		if wanted(i) {
			cards[i].Front, cards[i].Back = shown(card.Front), shown(card.Back)
		}
	}
	return cards
}

// pairEqual pairs the free cards whose keys are equal and not empty.
func (m *matcher) pairEqual(keyBefore, keyNow func(Card) [2]string) {
	free := map[[2]string][]int{}
	for i, card := range m.before {
		if k := keyBefore(card); !m.taken[i] && k[0] != "" {
			free[k] = append(free[k], i)
		}
	}
	for i, card := range m.now {
		if k := keyNow(card); m.match[i] < 0 && len(free[k]) > 0 {
			m.pair(i, free[k][0])
			free[k] = free[k][1:]
		}
	}
}

// pairQuestions follows a card whose answer was rewritten, if no other card asks its question.
func (m *matcher) pairQuestions() {
	m.pairEqual(soleQuestion(m.before), soleQuestion(m.now))
}

// soleQuestion keys a card by its question, unless another of the cards asks that too.
func soleQuestion(cards []Card) func(Card) [2]string {
	asked := make(map[string]int, len(cards))
	for _, card := range cards {
		asked[card.Front]++
	}
	return func(card Card) (key [2]string) {
		if asked[card.Front] == 1 {
			key[0] = card.Front
		}
		return key
	}
}

// wording is a card's two sides as words.
type wording struct{ front, back []string }

func wordingOf(card Card) wording {
	return wording{words(trimListNumber(card.Front)), words(card.Back)}
}

// keys are what a card is looked up by: each whole side, and each word.
func (w wording) keys() []string {
	keys := slices.Concat(w.front, w.back, []string{"Q " + strings.Join(w.front, " "), "A " + strings.Join(w.back, " ")})
	slices.Sort(keys)
	return slices.Compact(keys)
}

// pairTypos pairs the free cards that differ only by typos. Each is compared
// with the few that share its rarest keys, which keeps the time near linear.
func (m *matcher) pairTypos() {
	wordings := make([]wording, len(m.before))
	holders := map[string][]int{}
	for i, card := range m.before {
		if !m.taken[i] {
			wordings[i] = wordingOf(card)
			for _, key := range wordings[i].keys() {
				holders[key] = append(holders[key], i)
			}
		}
	}
	// Closer pairs go first, so that a typo is not confused with a similar card.
	type link struct{ now, before int }
	var links [maxTypos + 1][]link
	for i, card := range m.now {
		if m.match[i] >= 0 {
			continue
		}
		w := wordingOf(card)
		for _, j := range candidates(w, holders) {
			if count := typos(wordings[j].front, w.front) + typos(wordings[j].back, w.back); count <= maxTypos {
				links[count] = append(links[count], link{i, j})
			}
		}
	}
	nowLinks, beforeLinks := make([]int, len(m.now)), make([]int, len(m.before))
	for _, level := range links {
		level = slices.DeleteFunc(level, func(l link) bool { return m.match[l.now] >= 0 || m.taken[l.before] })
		for _, l := range level {
			nowLinks[l.now]++
			beforeLinks[l.before]++
		}
		for _, l := range level {
			if nowLinks[l.now] == 1 && beforeLinks[l.before] == 1 {
				m.pair(l.now, l.before)
			}
		}
	}
}

// candidates lists the cards that hold one of w's rarest keys.
func candidates(w wording, holders map[string][]int) []int {
	const keysTried, commonKey = 3, 50
	var lists [][]int
	for _, key := range w.keys() {
		if list := holders[key]; len(list) > 0 && len(list) <= commonKey {
			lists = append(lists, list)
		}
	}
	slices.SortStableFunc(lists, func(a, b []int) int { return cmp.Compare(len(a), len(b)) })
	found := slices.Concat(lists[:min(keysTried, len(lists))]...)
	slices.Sort(found)
	return slices.Compact(found)
}
