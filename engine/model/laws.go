package model

import (
	"slices"
	"strings"

	"carlo/engine/dist/law"
	"carlo/engine/formula"
	"carlo/engine/formula/lazy"
	"carlo/engine/formula/suggest"
)

// spelling is a law under one of its names.
type spelling struct {
	law   *law.Law
	takes []law.Arg
	args  []string // the law's own arguments, as formulas in takes
}

func findLaw(name string) *spelling {
	if name == "exp" {
		name = "exponential"
	}
	l, s := law.FindSpelling(law.Stan, name)
	if bare, ok := strings.CutPrefix(name, "d"); l == nil && ok && law.Find(name) == nil {
		l, s = law.FindSpelling(law.R, bare)
		if l == nil && len(bare) > 2 && bare != "bin" { // BUGS's dbin takes p first
			name = bare
		}
	}
	if l != nil && s.Shift == "" {
		found := &spelling{law: l, args: s.Args}
		for field := range strings.FieldsSeq(s.Takes) {
			name, value, _ := strings.Cut(field, "=")
			found.takes = append(found.takes, law.Arg{Name: name, Default: value})
		}
		return found
	} else if l == law.Geometric { // R's counts the failures
		return &spelling{law.NegativeBinomial, []law.Arg{{Name: "prob"}}, []string{"1", "prob"}}
	}
	if own := law.Find(name); own != nil {
		return &spelling{own, own.Args, own.ArgNames()}
	}
	return nil
}

func (s *spelling) names() (names []string) {
	for _, arg := range s.takes {
		names = append(names, arg.Name)
	}
	return names
}

func (s *spelling) signature(name string) string {
	return name + "(" + strings.Join(s.names(), ", ") + ")"
}

var ofVectors = lazy.Regexp(`^(?i)d?(?:multi|mv|mnorm|dirich|cat|wish)`)

func unknownLaw(at span, word string) error {
	var names []string
	for _, l := range law.All {
		names = append(names, l.Name)
	}
	if word == "dbin" {
		return at.errorf("write binomial(n, p), with the number of trials first")
	} else if ofVectors().MatchString(word) {
		return at.errorf("each law here is for one number, so there is no %s: write its log density after target +=, as in the example that carlo fit linkage --save writes", word)
	} else if near, ok := suggest.Nearest(word, names); ok {
		return at.errorf("unknown law %q: did you mean %s?", word, near)
	}
	return at.errorf("unknown law %q. There are %s; for any other, write its log density after target +=", word, strings.Join(names, ", "))
}

// conversions are other ways to give an argument, by name.
var conversions = []struct{ given, to, formula string }{
	{"var", "sd", "sqrt(a)"}, {"variance", "sd", "sqrt(a)"}, {"precision", "sd", "1/sqrt(a)"}, {"prec", "sd", "1/sqrt(a)"},
	{"scale", "rate", "1/a"}, {"rate", "scale", "1/a"},
}

var square = lazy.Regexp(`^([\pL\pN_.\[\]]+) ?(?:\^ ?2|\*\* ?2|²)$`)

var precisionName = lazy.Regexp(`^(?i:tau|prec|inv|1 ?/)`)

// looksLikePrecision reports whether an argument is written as BUGS writes a vague precision, or an unknown one.
func looksLikePrecision(text string) bool {
	v, err := formula.Number(text)
	return err == nil && v <= 0.01 || err != nil && precisionName().MatchString(text) && !strings.Contains(text, "sqrt")
}

// readCall reads a law's arguments as R does: those given by name first, then the rest in the gaps.
func (r *reader) readCall(at span, name string, inside span) (*call, error) {
	s := findLaw(strings.ToLower(name))
	values, typed, labels := make([]formula.Expr, len(s.takes)), make([]span, len(s.takes)), s.names()
	place := func(i int, text span, conversion string) error {
		if i < 0 || !typed[i].empty() || text.empty() {
			return at.errorf("%s is written %s", name, s.signature(name))
		}
		value, err := r.formula(text, false)
		if err == nil {
			typed[i], values[i] = text, formula.MustExpr(conversion, "a").Substitute(value)
		}
		return err
	}
	if s.law == law.Uniform && slices.ContainsFunc(inside.words(), func(word string) bool { return strings.EqualFold(word, "inf") }) {
		return nil, at.errorf("for a uniform prior with no end write flat, and any bound after a comma, as in sigma ~ flat, sigma > 0")
	}
	var unnamed []span
	for _, arg := range inside.split() {
		label, rest := arg.word()
		if !rest.assigns() {
			unnamed = append(unnamed, arg)
			continue
		}
		i, conversion := slices.IndexFunc(s.takes, func(a law.Arg) bool { return a.Name == label || slices.Contains(a.Aliases, label) }), "a"
		for _, c := range conversions {
			if to := slices.Index(labels, c.to); i < 0 && c.given == label && to >= 0 {
				i, conversion, labels[to] = to, c.formula, label
			}
		}
		if i < 0 {
			return nil, arg.errorf("%s has no argument %s", s.signature(name), label)
		}
		if err := place(i, rest.from(0).from(1), conversion); err != nil {
			return nil, err
		}
	}
	for _, arg := range unnamed {
		if inside.empty() {
			break
		}
		i, conversion := slices.IndexFunc(typed, span.empty), "a"
		if s.law == law.Normal && i == 1 {
			root := square().FindStringSubmatch(arg.String())
			switch onBoard := strings.EqualFold(name, "n"); {
			case onBoard && root != nil:
				conversion, labels[i] = "sqrt(a)", "variance"
			case root != nil:
				return nil, arg.errorf("%s takes its sd, and this looks like a variance: write %s, or else sd = %s", name, root[1], arg)
			case strings.EqualFold(name, "dnorm") && looksLikePrecision(arg.String()):
				return nil, arg.errorf("dnorm takes an sd in R and a precision in BUGS, and this may be either: write sd = %s or precision = %[1]s", arg)
			case onBoard && arg.String() != "1" && !arg.startsWith("sqrt("):
				return nil, arg.errorf("in N(…) this may be the variance or the sd: write sd = %s or variance = %[1]s", arg)
			}
		}
		if err := place(i, arg, conversion); err != nil {
			return nil, err
		}
	}
	var named []string
	for i, arg := range s.takes {
		text := typed[i].String()
		if text == "" && arg.Default == "" {
			return nil, at.errorf("%s is written %s", name, s.signature(name))
		} else if text == "" {
			text, values[i], typed[i] = arg.Default, formula.MustExpr(arg.Default), at
		}
		named = append(named, labels[i]+" = "+text)
	}
	c := &call{at: at, law: s.law, text: name + "(" + strings.Join(named, ", ") + ")"}
	for _, text := range s.args {
		e, where := formula.MustExpr(text, s.names()...), at
		if used := e.Variables(); len(used) > 0 {
			where = typed[used[0]]
		}
		c.args, c.typed = append(c.args, e.Substitute(values...)), append(c.typed, where)
	}
	if c.law == law.Poisson && inside.String() == "0" { // the point mass of a zero-inflated mixture
		c.law = law.Bernoulli
	}
	c.logDensity = formula.MustExpr(c.law.LogDensity, append([]string{"x"}, c.law.ArgNames()...)...)
	return c, nil
}

var flat = lazy.Regexp(`^(?i:d?flat|improper|uniform|const|constant|1)(?: ?\( ?\))?$`)

func (r *reader) readFactor(f *factor) (err error) {
	switch {
	case f.left.empty():
		term, err := r.formula(f.right, false)
		f.term = &term
		return err
	case f.parameter != nil:
		f.x = r.mention(f.parameter, f.left)
	default:
		f.x, err = r.formula(f.left, false)
	}
	if err == nil {
		err = r.readMixture(f)
	}
	if err != nil {
		return err
	}
	for _, condition := range f.conditions {
		if err := r.readBounds(f, condition); err != nil {
			return err
		}
	}
	return nil
}

// readMixture reads the right of a ~: flat, a law, or a weighted sum of laws.
func (r *reader) readMixture(f *factor) error {
	if flat().MatchString(f.right.String()) {
		if f.parameter == nil {
			return f.left.errorf("%s is data, and cannot have a flat law: if it is meant as a parameter, give it another name", f.left)
		}
		return nil
	}
	e, err := r.formula(f.right, true)
	if err != nil {
		return err
	}
	for _, part := range e.Multiples(func(v int) bool { return r.symbols[v].call != nil }) {
		c := component{part.Coefficient, r.symbols[part.Variable].call}
		f.components = append(f.components, c)
		if c.law.Discrete != f.discrete() {
			return c.at.errorf("the laws of a mixture must be all continuous or all discrete")
		}
	}
	if f.components == nil {
		return f.right.errorf("after ~ comes a law, such as normal(a + b*x, sigma), or a mixture, such as w*poisson(0) + (1 - w)*poisson(rate); for any other density, write its logarithm after target +=")
	}
	return nil
}

// readBounds reads tau > 0, or 0 < p <= 1.
func (r *reader) readBounds(f *factor, condition span) error {
	var sides []span
	var operators []string
	for rest, operator := condition, "<"; operator != ""; {
		var side span
		side, rest, operator = rest.cut(comparisons...)
		sides, operators = append(sides, side), append(operators, operator)
	}
	at := slices.IndexFunc(sides, func(side span) bool {
		return side.String() == f.left.String() || f.parameter != nil && side.String() == f.parameter.name
	})
	if at < 0 || len(sides) < 2 || at > 1 || at < len(sides)-2 {
		return condition.errorf("expected a bound on %s, such as %[1]s > 0 or 0 < %[1]s < 1", f.left)
	}
	for i, side := range sides {
		if text := strings.TrimLeft(strings.ToLower(side.String()), "+-−"); i == at || text == "inf" || text == "∞" {
			continue
		}
		value, err := r.formula(side, false)
		if err != nil {
			return err
		}
		operator := operators[min(i, at)]
		less := strings.ContainsAny(operator, "<≤")
		f.bounds = append(f.bounds, bound{at: side, value: value, upper: less == (i > at), strict: operator == "<" || operator == ">"})
	}
	return nil
}
