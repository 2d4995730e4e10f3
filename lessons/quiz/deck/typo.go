package deck

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"carlo/engine/formula/lazy"
)

// maxTypos is how many mended typos a card may have at once and stay itself.
const maxTypos = 4

var (
	token = lazy.Regexp(`\pL+|\p{Nd}+|[^\s\pZ.,?;:"“”\x60]`)
	// The apostrophe of "isn't" is spelling; that of f' is a derivative.
	apostrophe = lazy.Regexp(`['’](\pL)`)
)

// words cuts a side into words, numbers and symbols, without the punctuation of
// sentences. A lone letter keeps its case, since X and x are different things.
func words(side string) []string {
	found := token().FindAllString(apostrophe().ReplaceAllString(strings.ReplaceAll(side, "′", "'"), " $1"), -1)
	for i, word := range found {
		if utf8.RuneCountInString(word) > 1 {
			found[i] = strings.ToLower(word)
		}
	}
	return found
}

// typos counts the slips between two texts: a misspelt word, a space or a small
// word missed, a word typed twice. Any other difference gives more than maxTypos.
func typos(a, b []string) int {
	count, previous := 0, ""
	for len(a)+len(b) > 0 && count <= maxTypos {
		if len(a) > 0 && len(b) > 0 && a[0] == b[0] {
			previous, a, b = a[0], a[1:], b[1:]
			continue
		}
		count++
		fromA, fromB := slip(a, b, previous)
		if fromA == 0 {
			fromB, fromA = slip(b, a, previous)
		}
		if len(a) > 0 && len(b) > 0 && misspelt(a[0], b[0]) && fromA+fromB != 3 {
			fromA, fromB = 1, 1
		}
		if fromA+fromB == 0 {
			return maxTypos + 1
		}
		a, b = a[fromA:], b[fromB:]
	}
	return count
}

// slip says how many words of each text to pass, if a has a space or a word too many.
func slip(a, b []string, previous string) (fromA, fromB int) {
	switch {
	case len(a) == 0 || !isWord(a[0]):
		return 0, 0
	case len(a) > 1 && len(b) > 0 && a[0]+a[1] == b[0]:
		return 2, 1
	case a[0] == previous && len(previous) > 1, slices.Contains([]string{"a", "an", "the", "of", "is", "to"}, a[0]):
		return 1, 0
	}
	return 0, 0
}

func isWord(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(r)
}

// misspelt reports whether two words are a slip of the finger apart. Numbers
// never are, nor are pairs that tend to be two words: pdf and pmf, II and III,
// symmetric and asymmetric.
func misspelt(a, b string) bool {
	x, y := []rune(a), []rune(b)
	if len(x) < len(y) {
		x, y = y, x
	}
	if !isWord(a) || !isWord(b) || len(y) < 2 || strings.Trim(a+b, "ivx") == "" {
		return false
	}
	same := 0
	for same < len(y) && x[same] == y[same] {
		same++
	}
	switch {
	case len(x) == len(y)+1 && slices.Equal(x[same+1:], y[same:]):
		return same > 0 || x[0] != 'a' && len(y) >= 4
	case len(x) == len(y) && same+1 < len(x) && x[same] == y[same+1] && x[same+1] == y[same] && slices.Equal(x[same+2:], y[same+2:]):
		return true
	case len(x) == len(y) && same < len(x) && slices.Equal(x[same+1:], y[same+1:]):
		return len(x) >= 4 && same > 0 || len(x) >= 8
	}
	// The right letters, wrongly doubled, as often befalls "necessary".
	return len(y) >= 6 && slices.Equal(slices.Compact(x), slices.Compact(y))
}
