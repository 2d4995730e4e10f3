package formula

import (
	"slices"
	"strings"
	"unicode/utf8"

	"carlo/engine/formula/lazy"
)

var (
	// heading matches "f(x) =", "log π(θ | y) ∝", "P(X=k) =", "cdf:", "X ~", R's "f <- function(x)" and Python's "lambda x:".
	heading = lazy.Regexp(`^\s*(?:` +
		`(?:(?:log|ln)[ _]?)?(?:[fghpqlπℓ]|pi|pdf|pmf|cdf|lik|post|[fp]_?[a-z])\s*\(([\pL\pN_, ]+)(?:[|;][^()]*)?\)\s*:?[=∝]|` +
		`pr?\s*[(\[{]\s*\pL\s*(?:==?|<=?|≤)\s*(\pL)\s*[)\]}]\s*[=∝]|` +
		`(?:cdf|pdf|pmf|log(?:[ _]?(?:f|pdf|pmf|density|lik|post))?)\s*[:=]|` +
		`(?:\w+\s*(?:<-|=)\s*)?(?:(?:function\s*|\\|@)\(([\pL\pN_, ]+)\)|lambda\s+([\pL\pN_, ]+):)|` +
		`\pL+\s*~|∝)`)
	graphHeading = lazy.Regexp(`^(\s*y\s*=)[^=;]*x[^;]*$`) // as in y = x^2
	logHeading   = lazy.Regexp(`^\s*(?:log|ln|ℓ)`)
	cdfHeading   = lazy.Regexp(`^\s*(?:[FG](?:_?\pL)?\s*\(|(?i:cdf|pr?\s*[(\[{]\s*\pL\s*[<≤]))`)
	massHeading  = lazy.Regexp(`^\s*(?:(?:log|ln)[ _]?)?(?:pmf|pr?\s*[(\[{]\s*\pL\s*=)`)

	// overInterval matches the indicator of an interval, as in I(0,1)(x) or 1_{[0,∞)}(x).
	overInterval = lazy.Regexp(`(?:\bI_?|1_)\{?([(\[])([^,()]+),([^,()\]]+)([)\]])\}?\s*\((\pL+)\)`)
	subscripted  = lazy.Regexp(`\b[I1]_([{(\[])`)
)

// readHeading notes what a heading says of the formula. It returns the
// heading's length in runes, and whether it names the variables.
func (p *parser) readHeading(text string) (length int, declares bool, err error) {
	lower := strings.ToLower(text)
	// Most formulas are spared the time that the patterns take to compile.
	if !p.isOwnText() || p.names == nil || !strings.ContainsAny(text, `=∝:~\@`) && !strings.Contains(lower, "function") {
		return 0, false, nil
	}
	found := heading().FindStringSubmatch(lower)
	if found == nil {
		if graph := graphHeading().FindStringSubmatch(lower); graph != nil && len(p.names) == 1 {
			length = len(graph[1])
		}
		return length, false, nil
	}
	p.inLogs, p.cdf, p.counts = logHeading().MatchString(lower), cdfHeading().MatchString(text), massHeading().MatchString(lower)
	if p.cdf && len(p.names) > 1 {
		return 0, false, errorAt(1, "F is a CDF, which carlo takes in one variable only: for a density, write f")
	}
	if strings.HasPrefix(strings.TrimSpace(text), "Q") && p.density {
		return 0, false, errorAt(1, "Q is a quantile function: give the CDF as F(x) =, or draw from uniform(0,1) and make this h")
	}
	p.strict = p.cdf && strings.Contains(found[0], "<") && !strings.Contains(found[0], "<=")
	declared := strings.Split(strings.Join(found[1:], ""), ",")
	for i, name := range declared {
		declared[i] = plainWord(strings.TrimSpace(name))
	}
	declares = len(declared) == len(p.names) && declared[0] != ""
	// p(k) and F(k) are on whole numbers, but f(k) and p(k | y) may be the density of a shape.
	p.counts = p.counts || len(declared) == 1 && slices.Contains(indices, declared[0]) && (p.cdf || lower[0] == 'p') && !strings.Contains(found[0], "|")
	if declares && !slices.Equal(declared, []string{"y", "x"}) { // f(y,x) keeps x on the x axis
		p.names = declared
	}
	return utf8.RuneCountInString(found[0]), declares, nil
}

// withPlainIndicators rewrites the indicators of books as comparisons.
func withPlainIndicators(text string) string {
	if !strings.ContainsAny(text, "I_") {
		return text
	}
	text = overInterval().ReplaceAllStringFunc(text, func(indicator string) string {
		part, below := overInterval().FindStringSubmatch(indicator), strings.NewReplacer("(", "<", ")", "<", "[", "<=", "]", "<=").Replace
		return "(" + part[2] + below(part[1]) + part[5] + below(part[4]) + part[3] + ")"
	})
	return subscripted().ReplaceAllString(text, "I $1")
}
