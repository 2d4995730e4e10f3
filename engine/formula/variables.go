package formula

import (
	"regexp"
	"slices"
	"strings"
)

// greek spells the letters that people use as variables.
var greek = map[string]string{
	"θ": "theta", "ϑ": "theta", "λ": "lambda", "μ": "mu", "µ": "mu", "σ": "sigma", "τ": "tau", "φ": "phi", "ϕ": "phi",
	"α": "alpha", "β": "beta", "ρ": "rho",
}

// customary lists the names that may stand for x, or for x and y, with no heading to say so.
var customary = [][]string{
	{"theta"}, {"lambda"}, {"lam"}, {"mu"}, {"sigma"}, {"tau"}, {"phi"}, {"alpha"}, {"beta"}, {"rho"},
	{"p"}, {"q"}, {"r"}, {"s"}, {"t"}, {"u"}, {"v"}, {"w"}, {"y"}, {"z"},
	{"x1", "x2"}, {"theta1", "theta2"}, {"beta0", "beta1"}, {"alpha", "beta"}, {"mu", "sigma"}, {"mu", "tau"}, {"u", "v"},
}

const wordPattern = `[θϑλμµστφϕαβρ](?:_?[0-9₀₁₂])?|[a-z][a-z0-9_₀₁₂]*`

var (
	leadingWord = regexp.MustCompile(`^(?:` + wordPattern + `)`)
	anyWord     = regexp.MustCompile(`(` + wordPattern + `)\s*([(\[{=.]?)`)
	subscript   = regexp.MustCompile(`_?[0-9₀₁₂]$`)
	// heading matches "f(x) =", "π(θ | y) ∝", "X ~", R's "f <- function(x)" and Python's "lambda x:".
	heading = regexp.MustCompile(`^\s*(?:` +
		`(?:[fghpqlπ]|pi|pdf|f_[a-z])\s*\(([\pL\pN_, ]+)(?:\|[^()]*)?\)\s*[=∝]|` +
		`(?:\w+\s*(?:<-|=)\s*)?(?:(?:function\s*|\\)\(([\pL\pN_, ]+)\)|lambda\s+([\pL\pN_, ]+):)|` +
		`\pL+\s*~|∝)`)
)

// plainWord gives θ₁, θ_1 and theta1 one spelling.
func plainWord(word string) string {
	digit := subscript.FindString(word)
	stem := strings.TrimSuffix(word, digit)
	if spelt, ok := greek[stem]; ok {
		stem = spelt
	}
	return stem + strings.NewReplacer("_", "", "₀", "0", "₁", "1", "₂", "2").Replace(digit)
}

// nameVariables passes over a heading, and finds what the text calls x and y:
// what the heading says, or else customary names that it uses in their place.
func (sc *scanner) nameVariables() {
	sc.called = sc.variables
	if len(sc.variables) == 0 || sc.arguments != nil {
		return
	}
	if found := heading.FindStringSubmatch(string(sc.text)); found != nil {
		sc.take(found[0])
		declared := strings.Split(strings.Join(found[1:], ""), ",")
		for i, word := range declared {
			declared[i] = plainWord(strings.TrimSpace(word))
		}
		if len(declared) == len(sc.variables) && declared[0] != "" {
			// f(y,x) keeps x on the x axis.
			if !slices.Contains(declared, "x") || !slices.Contains(declared, "y") {
				sc.called = declared
			}
			return
		}
	}
	var used []string
	for _, found := range anyWord.FindAllStringSubmatch(string(sc.text[sc.at:]), -1) {
		if word := plainWord(found[1]); word == "x" {
			return
		} else if found[2] == "" { // not a function such as t(3), an argument's name or a module
			used = append(used, word)
		}
	}
	for _, names := range customary {
		if len(names) == len(sc.variables) && slices.Contains(used, names[0]) && slices.Contains(used, names[len(names)-1]) {
			sc.called = names
			return
		}
	}
}
