package formula

import (
	"math"
	"slices"
	"strings"

	"carlo/engine/dist/law"
	"carlo/engine/formula/suggest"
)

// customary lists the names that may stand for x, or for x and y, with no heading to say so.
var customary = [][]string{
	{"theta"}, {"lambda"}, {"lam"}, {"mu"}, {"sigma"}, {"tau"}, {"phi"}, {"alpha"}, {"beta"}, {"rho"},
	{"x_t"}, {"kappa"}, {"nu"}, {"eta"}, {"omega"}, {"psi"},
	{"p"}, {"q"}, {"r"}, {"s"}, {"t"}, {"u"}, {"v"}, {"w"}, {"y"}, {"z"}, {"k"}, {"n"}, {"j"},
	{"x1", "x2"}, {"theta1", "theta2"}, {"beta0", "beta1"}, {"alpha", "beta"}, {"mu", "sigma"}, {"mu", "tau"}, {"u", "v"},
}

// indices are the customary names of a whole number.
var indices = []string{"k", "n", "j"}

// unbracketed are the functions that paper runs into their variable.
var unbracketed = []string{"sin", "cos", "tan", "log", "ln"}

var constants = map[string]float64{"pi": math.Pi, "e": math.E}

// findBindings marks the names of arguments, and lists the names that the text
// gives a value: with "=" outside brackets, or as the index of a sum or product.
// It also returns the last of those to be given values, as in k=1,2,...
func (p *parser) findBindings(ts tokens) (marked tokens, listed string) {
	var calls []token // the token before each open bracket
	for i := 0; i < len(ts); i++ {
		t, before := ts[i], ts.at(i-1)
		switch t.kind {
		case opening:
			calls = append(calls, before)
		case closing:
			calls = calls[:max(len(calls)-1, 0)]
		}
		starts := t.kind == word && (i == 0 || before.kind == opening || before.is(",", "for", "and"))
		free := starts && p.isOwnText() && !slices.Contains(p.names, t.text)
		if free && len(calls) == 0 && ts.at(i+1).typed == "<-" {
			ts = slices.Replace(ts, i+1, i+3, token{kind: operator, text: "=", column: ts[i+1].column})
		}
		next, call := ts.at(i+1), tokens(calls).at(len(calls)-1)
		inReduction := reductions[call.text] != "" || call.is("(") && reductions[tokens(calls).at(len(calls)-2).text] != ""
		switch {
		case free && (len(calls) == 0 && next.is("=") || inReduction && next.is("=", "in")):
			p.bound = append(p.bound, t.text)
			if len(calls) == 0 && startsValues(ts[i+2:]) {
				listed = t.text
			}
		case starts && next.is("=") && call.kind == word && !call.is("e", "p", "pr"):
			t.kind = argumentName
			i++
		}
		marked = append(marked, t)
	}
	return marked, listed
}

// nameVariables finds the customary names that the text uses in place of x, or
// of x and y. Failing those, the variable is the name whose values are listed.
func (p *parser) nameVariables(ts tokens, listed string) {
	used := func(name string) bool {
		for i, t := range ts {
			if t.kind == word && t.text == name && (name == "x" || ts.at(i+1).kind != opening) {
				return !slices.Contains(p.bound, name)
			}
		}
		return false
	}
	at := slices.IndexFunc(customary, func(names []string) bool {
		return len(names) == len(p.names) && used(names[0]) && used(names[len(names)-1])
	})
	isData := false // as in θ^x(1-θ)^(10-x), x=3
	for i, t := range ts {
		isData = isData || t.is("x") && ts.at(i-1).is(",", "for", "and") && ts.at(i+1).is("=")
	}
	switch {
	case at >= 0 && isData && !slices.Contains(indices, customary[at][0]):
		p.names, p.bound = customary[at], append(p.bound, "x")
	case used("x"):
		return
	case at >= 0:
		p.names = customary[at]
	case len(p.names) == 1 && listed != "":
		p.names, p.bound = []string{listed}, slices.DeleteFunc(p.bound, func(name string) bool { return name == listed })
	default:
		return
	}
	p.counts = p.counts || slices.Contains(indices, p.names[0])
}

// identify gives each word its meaning.
func (p *parser) identify(ts tokens) (known tokens, err error) {
	first := ts.at(0)
	switch {
	case len(ts) == 1 && len(p.names) == 1 && findBuiltin(first.text) != nil && !first.is(p.names...): // dnorm is dnorm(x)
		ts = append(ts, token{kind: variableName, text: "x", column: 1})
	case slices.Contains([]string{"E", "P", "Pr"}, first.typed) && ts.groupEnd(1) == len(ts) && !p.density && p.names != nil && !first.is(p.names...):
		ts, p.averaged = ts[1:], true // E[X^2] is what is inside
	}
	for i, t := range ts {
		if t.kind != word {
			known = append(known, t)
			continue
		}
		words := p.wordsIn(t, known, ts[i+1:])
		if words == nil {
			return nil, p.unknown(t, i == 0, ts.at(i+1).kind == opening)
		}
		known = append(known, words...)
	}
	return known, nil
}

// wordsIn returns the one or two words that t stands for, or nil. Names may run together, as in xy, xexp(-x) and sinx.
func (p *parser) wordsIn(t token, before, after tokens) tokens {
	previous, next := before.at(len(before)-1), after.at(0)
	if (t.typed == "T" || t.typed == "F") && previous.kind == argumentName && next.kind != opening {
		return tokens{{kind: numeral, text: t.typed, value: float64(strings.Count(t.typed, "T")), column: t.column}}
	}
	if t.is("e") && next.is("(", "[") && !next.spaced {
		return nil
	}
	if whole := p.meaning(t, p.functionMeant(previous, t, after), after); whole.kind != word {
		return tokens{whole}
	}
	if whole := p.meaning(t, t.text, after); whole.kind != word {
		return tokens{whole}
	}
	for _, name := range slices.Concat([]string{"pi"}, p.names, p.bound, unbracketed) {
		if rest, cut := strings.CutPrefix(t.text, name); cut {
			second := p.meaning(token{column: t.column + len(name)}, rest, after)
			if second.isVariable() || second.kind != word && !slices.Contains(unbracketed, name) {
				return tokens{p.meaning(t, name, nil), second}
			}
		}
	}
	// The c of c·x(1−x) is read as 1, since a density need not be normalised.
	startsPiece := before == nil || previous.is(",") && p.unknownFactor != ""
	if name, rest := t.text[:1], t.text[1:]; p.density && !p.cdf && startsPiece && (name == "c" || name == "k") && !slices.Contains(p.bound, name) {
		p.unknownFactor = name
		one, second := token{kind: numeral, text: name, value: 1, column: t.column}, p.meaning(token{column: t.column + 1}, rest, after)
		if rest == "" {
			return tokens{one}
		} else if second.kind == variableName || second.kind != word && rest[0] == 'e' {
			return tokens{one, second}
		}
	}
	return nil
}

// functionMeant returns the function that a word means by its module or its capital, or "".
func (p *parser) functionMeant(previous, t token, after tokens) string {
	switch {
	case t.module == "special" && t.is("beta"), t.typed == "B" && previous.is("/") && isList(after):
		return "betafn"
	case t.module == "special" && t.is("binom"), t.typed == "C" && isList(after):
		return "choose"
	case t.module == "stats" || t.module == "st" || t.module == "ss":
		return "stats." + t.text
	case !t.is("phi") || !after.at(0).is("(") || after[0].spaced:
		return ""
	case t.typed != strings.ToLower(t.typed):
		return "pnorm"
	case !t.is(p.names...) && !t.is(p.bound...):
		return "dnorm"
	}
	return ""
}

// isList tells the brackets of c(1,2) from those of c(1-x^2).
func isList(after tokens) bool {
	last := after.groupEnd(0)
	return last > 0 && after[0].is("(") && !after[0].spaced && after[1:last-1].has(",", ":")
}

// meaning returns t as what a name stands for. It is still a word if that is nothing.
func (p *parser) meaning(t token, name string, after tokens) token {
	t.kind, t.text = word, name
	called := after.at(0).is("(") && !after[0].spaced
	ofLists := reductions[name] != "" && after.at(0).kind == opening || slices.Contains(listMakers, name) && called && (name != "c" || isList(after))
	isFunction := ofLists && p.isOwnText() || findBuiltin(name) != nil || t.is(p.families.Names...)
	switch {
	case t.is(p.bound...) && (!isFunction || !called || len(name) <= 2): // after "beta=2", beta(2,3) is still the law
		t.kind = boundName
	case t.is(p.names...):
		t.kind, t.variable = variableName, slices.Index(p.names, name)
	case constants[name] != 0:
		t.kind, t.value = constantName, constants[name]
	case isFunction:
		t.kind = functionName
	}
	return t
}

// unknown says what to type in place of a word that has no meaning.
func (p *parser) unknown(t token, first, called bool) error {
	near, isNear := suggest.Nearest(t.text, slices.Concat(p.families.Names, builtinNames()))
	typed := strings.ToLower(t.typed)
	drawn, _ := law.FindSpelling(law.R, t.text[1:])
	switch {
	case t.is("e"):
		return t.errorf("for E[…] write only what is inside; otherwise write exp(…) or e*(…)")
	case p.names == nil && p.resolve == nil && !called:
		return t.errorf("expected a finite number, not %q", t.text)
	case called && t.is("p", "pr", "mean"):
		return t.errorf("for %s(…) write only what is inside, such as x>2", t.typed)
	case called && t.text[0] == 'r' && drawn != nil:
		return t.errorf("carlo makes the draws: in place of %s(…), name the law, %s", t.text, drawn)
	case called && law.Find(t.text) != nil:
		return t.errorf("%s(…) is a whole law, and cannot be used here%s", t.text, likelihoodHint(law.Find(t.text)))
	case first && t.is("c", "k") && p.names != nil:
		return t.errorf("give %s a value, or leave it out: a density need not be normalised", t.text)
	case isNear && len(t.typed) > 2 && !slices.ContainsFunc(customary, func(names []string) bool { return t.is(names[0]) }):
		return t.errorf("unknown name %q: did you mean %s?", t.text, near)
	case called:
		return t.errorf("unknown function %q", typed)
	}
	return t.errorf("unknown name %q: write the formula in %s, with numbers for everything else, or add \", %[1]s=2\" at the end",
		typed, strings.Join(p.names, " and "))
}
