package formula

import (
	"cmp"
	"strconv"
	"strings"

	"carlo/engine/formula/lazy"
)

var (
	dotted = lazy.Regexp(`^([^,:…]+?)(?:\.{2,3}|…|:)([^,:…]*)$`)
	listed = lazy.Regexp(`^((?:-?\d+,)*-?\d+)(?:,?(\.{2,3}|…),?(-?\d+|[a-zA-Z]+(?:-1)?|∞)?)?$`)
)

// WholeRange returns the ends of a run of whole numbers, written as 0..10, 0:10,
// "0,1,2" or "{1,2,…}". It does not check that they are numbers.
func WholeRange(text string) (first, last string, ok bool) {
	text = strings.NewReplacer(" ", "", "−", "-").Replace(text)
	if len(text) > 2 && strings.ContainsRune("{[(", rune(text[0])) && strings.ContainsRune("}])", rune(text[len(text)-1])) {
		ok, text = text[0] == '{', text[1:len(text)-1]
	}
	if found := dotted().FindStringSubmatch(text); found != nil {
		return found[1], cmp.Or(found[2], "inf"), true
	}
	found := listed().FindStringSubmatch(text)
	if found == nil {
		return "", "", false
	}
	numbers := strings.Split(found[1], ",")
	start, _ := strconv.Atoi(numbers[0]) // if it is too large, the next will not follow it
	for i, number := range numbers {
		if number != strconv.Itoa(start+i) {
			return "", "", false
		}
	}
	if found[2] != "" {
		return numbers[0], cmp.Or(found[3], "inf"), true
	}
	return numbers[0], numbers[len(numbers)-1], ok && len(numbers) > 1 || len(numbers) > 2 // a bare 0,1 is an interval
}
