package formula

import (
	"slices"
	"strings"
)

// ParseIn reads a formula in which variable i goes by any of names[i], in any
// letter case, spelt out or in Greek. The first to have a name keeps it.
func ParseIn(text string, names ...[]string) (Expr, error) {
	return ParseExpr(text, func(rest []rune, _ int) (variable, length int, err error) {
		lower := strings.ToLower(string(rest))
		s := scanner{text: []rune(lower)}
		s.name()
		word := string(s.text[:s.at])
		for _, candidate := range []string{lower[:strings.Index(lower, "]")+1], word} {
			i := slices.IndexFunc(names, func(known []string) bool {
				return slices.ContainsFunc(known, func(name string) bool { return plainWord(strings.ToLower(name)) == plainWord(candidate) })
			})
			if i >= 0 && candidate != "" {
				return i, len([]rune(candidate)), nil
			}
		}
		return 0, 0, nil
	})
}

// Plane returns e as a formula in x and y, or nil if it uses a variable after the second.
func (e Expr) Plane() *Plane {
	if slices.ContainsFunc(e.Variables(), func(i int) bool { return i > 1 }) {
		return nil
	}
	return newPlane("", e.tree)
}
