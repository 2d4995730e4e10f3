package markup

import (
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"carlo/engine/formula/lazy"
)

// styleSheet holds the rules that show or hide elements, the weakest first.
type styleSheet []styleRule

type styleRule struct {
	selector     cascadia.Sel
	declarations string
}

var (
	// unconditional removes comments, and what applies only to some media or is no rule at all.
	unconditional = lazy.Regexp(`(?s)/\*.*?\*/|@[^{;]*(?:;|\{(?:[^{}]|\{[^{}]*\})*\})`)
	cssRule       = lazy.Regexp(`([^{}]+)\{([^{}]*)\}`)
	showing       = lazy.Regexp(`(?i)(?:^|[;\s])(display|visibility)\s*:\s*([a-z-]+)`)
)

// HidingRules keeps of a style sheet what decides whether an element is seen. It is empty if nothing is hidden.
func HidingRules(css string) string {
	var kept strings.Builder
	hides := false
	for _, rule := range cssRule().FindAllStringSubmatch(unconditional().ReplaceAllString(css, ""), -1) {
		if found := showing().FindAllString(rule[2], -1); found != nil {
			kept.WriteString(strings.TrimSpace(rule[1]) + "{" + strings.Join(found, ";") + "}")
			hides = hides || conceals(rule[2])
		}
	}
	if !hides {
		return ""
	}
	return kept.String()
}

func readStyles(root *html.Node) (sheet styleSheet) {
	const mostRules = 500
	for n := range root.Descendants() {
		if n.DataAtom != atom.Style {
			continue
		}
		for _, rule := range cssRule().FindAllStringSubmatch(HidingRules(textOf(n)), mostRules-len(sheet)) {
			// A browser, too, passes over a rule that it cannot read.
			selectors, _ := cascadia.ParseGroup(rule[1])
			for _, selector := range selectors[:min(len(selectors), mostRules-len(sheet))] {
				sheet = append(sheet, styleRule{selector, rule[2]})
			}
		}
	}
	slices.SortStableFunc(sheet, func(a, b styleRule) int {
		first, second := a.selector.Specificity(), b.selector.Specificity()
		return slices.Compare(first[:], second[:])
	})
	return sheet
}

// hides reports whether a browser would keep an element from view.
func (s styleSheet) hides(n *html.Node) bool {
	declarations := ""
	if has(n, "hidden") {
		declarations = "display:none"
	}
	for _, rule := range s {
		if rule.selector.Match(n) {
			declarations += ";" + rule.declarations
		}
	}
	return conceals(declarations + ";" + attribute(n, "style"))
}

// conceals reads declarations, of which a later one overrides an earlier.
func conceals(declarations string) bool {
	var removed, invisible bool
	for _, found := range showing().FindAllStringSubmatch(strings.ToLower(declarations), -1) {
		if found[1] == "display" {
			removed = found[2] == "none"
		} else {
			invisible = found[2] == "hidden" || found[2] == "collapse"
		}
	}
	return removed || invisible
}
