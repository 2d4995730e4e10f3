package course

import (
	"slices"
	"strings"
	"unicode"

	"carlo/lessons/quiz/deck"
	"carlo/lessons/scene"
)

// Hit is a scene, a built-in card or a term that a search found.
type Hit struct {
	Scene *scene.Scene
	Card  *deck.Card
	Term  *Term
	score int
}

// Search finds the scenes and cards that hold every word of the query, those
// with it in their title first. Letter case and punctuation don't count, so
// "burnin" finds "burn-in". An empty query finds everything, and "mh/" that lesson's scenes.
func Search(query string) []Hit {
	var hits []Hit
	if lesson, ok := FindLesson(strings.TrimSuffix(query, "/")); ok && strings.HasSuffix(query, "/") {
		for _, s := range lesson.Scenes() {
			hits = append(hits, Hit{Scene: s})
		}
		return hits
	}
	add := func(hit Hit, fields ...string) {
		for _, word := range strings.Fields(query) {
			i := slices.IndexFunc(fields, func(field string) bool { return mentions(field, word) })
			if i < 0 {
				return
			}
			hit.score += i
		}
		hits = append(hits, hit)
	}
	for _, lesson := range Lessons() {
		for _, s := range lesson.Scenes() {
			text, prose := s.Text(), ""
			for _, page := range lesson.Pages {
				if page.Scene == s.ID {
					prose += page.Title + " " + page.Text + " " + strings.Join(page.Steps, " ") + " "
				}
			}
			add(Hit{Scene: s}, s.ID+" "+text.Title, strings.Join(text.Keywords, " ")+" "+text.Summary+" "+lesson.Title, "", prose)
		}
	}
	cards := deck.AllBuiltin()
	for i, card := range cards {
		add(Hit{Card: &cards[i]}, "", card.ID+" "+card.Front, card.Back+" "+card.Remark)
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return a.score - b.score })
	return hits
}

// SearchTerms finds the terms whose names hold every word of the query, the
// shortest first. The query "glossary" finds them all.
func SearchTerms(query string) (hits []Hit) {
	words := strings.Fields(query)
	if len(words) == 0 || strings.HasSuffix(query, "/") {
		return nil
	}
	all := letters(query) == "glossary"
	for _, term := range Glossary() {
		names := strings.Join(term.Forms(), " ")
		if all || !slices.ContainsFunc(words, func(word string) bool { return !mentions(names, word) }) {
			hits = append(hits, Hit{Term: term})
		}
	}
	if !all {
		slices.SortStableFunc(hits, func(a, b Hit) int { return len(a.Term.Name) - len(b.Term.Name) })
	}
	return hits
}

// mentions reports whether some word of text begins with word, so that "ESS" does not find "Hessian".
func mentions(text, word string) bool {
	word = letters(word)
	for token := range strings.FieldsSeq(text) {
		parts := runs(token)
		for i := range parts {
			if strings.HasPrefix(strings.Join(parts[i:], ""), word) {
				return true
			}
		}
	}
	return false
}

// runs returns the runs of letters and digits in a text, in lower case.
func runs(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func letters(text string) string { return strings.Join(runs(text), "") }
