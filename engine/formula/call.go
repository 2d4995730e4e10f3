package formula

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"carlo/engine/dist/law"
)

// given is an argument as it was typed. Its label is empty unless it was given by name.
type given struct {
	label token
	value *node
}

// call applies a function to each element of its arguments.
func (p *parser) call(f token, args ...given) *node {
	if f.is(listMakers...) {
		return p.makeList(f, args)
	}
	if name := cmp.Or(aliases[f.text], f.text); (name == "min" || name == "max") && (len(args) > 2 || len(args) == 1 && args[0].value.op == opList) {
		return p.extreme(f, args)
	}
	n := p.each(f, func(values []*node) (*node, error) {
		row := slices.Clone(args)
		for i := range row {
			row[i].value = values[i]
		}
		return p.called(f, row)
	}, valuesOf(args)...)
	if f.is("sqrt") && p.isOwnText() {
		n.spread = deviation
	}
	return n
}

// extreme is the least or greatest of several arguments, or of one list.
func (p *parser) extreme(f token, args []given) *node {
	values := args[0].value.args
	if len(args) > 1 {
		values = valuesOf(args)
	}
	n := values[0]
	for _, value := range values[1:] {
		n = p.call(f, given{value: n}, given{value: value})
	}
	return n
}

func valuesOf(args []given) (values []*node) {
	for _, arg := range args {
		values = append(values, arg.value)
	}
	return values
}

// called applies a builtin, or mentions a named law.
func (p *parser) called(at token, args []given) (*node, error) {
	f := findBuiltin(at.text)
	switch {
	case f == nil || len(args) != 1 && at.is(p.families.Names...):
		return p.mention(at, args)
	case len(args) == 1 && args[0].value.op == opNamed && f.primitive != log:
		return nil, at.errorf("a law in a formula is its density, and not a draw: for %[1]s(X), name the law alone and set h=%[1]s(x)", at.text)
	case f.ofLaw != nil:
		return p.applyLaw(at, f, args)
	case f.name == "log" && len(args) == 2:
		f = findBuiltin("logb")
	case at.typed == "Exp" && p.density && len(args) == 1 && args[0].value.op == opNumber && args[0].value.value.m > 0:
		p.exp, at.text = at.column, law.Exponential.Name
		return p.mention(at, args)
	}
	names, values, err := f.bind(at, args)
	switch {
	case err != nil:
		return nil, err
	case f.primitive != nil:
		return apply(f.primitive, values[0]), nil
	}
	p.counts = p.counts || slices.Contains(factorials, f.name) && slices.ContainsFunc(values, (*node).isCount)
	return substitute(f.body, names, values)
}

var factorials = []string{"factorial", "lfactorial", "choose", "lchoose"}

// substitute reads a formula of carlo's own, with trees for its variables.
func substitute(text string, names []string, values []*node) (*node, error) {
	n, err := parse(text, scope{names: names, arguments: values})
	if fault, ok := errors.AsType[*Error](err); ok {
		return nil, errors.New(fault.Message) // its column is not in the user's text
	}
	return n, err
}

// bind returns the names of f's arguments, and a value for each.
func (f *builtin) bind(at token, args []given) (names []string, values []*node, err error) {
	names, defaults := f.parameters()
	values, err = inOrder(at, names, args)
	if err != nil {
		return nil, nil, err
	}
	for i, value := range defaults {
		values[i] = cmp.Or(values[i], value)
	}
	if len(values) > len(names) || slices.Contains(values, nil) {
		return nil, nil, miscalled(at, names)
	}
	return names, values, nil
}

func miscalled(at token, names []string) error {
	if len(names) == 1 && law.Find(at.text) == nil {
		return at.errorf("%s takes one argument", at.text)
	}
	return at.errorf("%s is written %s(%s)", at.text, at.text, strings.Join(names, ","))
}

// mention reads a call such as normal(0,1), which stands for a density in x.
func (p *parser) mention(at token, args []given) (*node, error) {
	l := law.Find(at.text)
	if l == law.Pareto && len(args) == 2 && slices.Contains([]string{"alpha beta", "beta alpha"}, args[0].label.text+" "+args[1].label.text) {
		return nil, errors.New("books differ on which of α and β is a Pareto's least value: write pareto(scale=…,shape=…), whose scale it is")
	}
	// In N(0, 2^2) the square is the variance, and in N(0, sqrt(2)) the root is the sd, as every book means them.
	if (l == law.Normal || l == law.LogNormal) && len(args) == 2 && args[1].label.text == "" {
		args[1].label = token{text: []string{"", "var", l.Args[1].Name}[args[1].value.spread], column: at.column}
	}
	for i, arg := range args {
		if place := slices.IndexFunc(l.Args, func(a law.Arg) bool { return slices.Contains(a.Aliases, arg.label.text) }); place >= 0 {
			args[i].label.text = l.Args[place].Name
		}
	}
	// A lone number where a location and a scale belong may be meant as either.
	place := slices.Index(l.ArgNames(), "loc")
	if place >= 0 && len(args) == place+1 && args[place].label.text == "" {
		return nil, miscalled(at, l.ArgNames())
	}
	_, values, err := (&builtin{takes: signature(l)}).bind(at, args)
	if err != nil {
		return nil, err
	}
	numbers, constant := numbersIn(values)
	switch {
	case at.text == "n" && values[1].op == opNumber && numbers[1] != 1 && args[1].label.text == "":
		mean := "…"
		if constant {
			mean = fmt.Sprintf("%.6g", numbers[0])
		}
		return nil, at.errorf("in N(…) the second number may be the variance or the sd: write N(%[1]s,sd=%.6[2]g) or N(%[1]s,var=%.6[2]g)", mean, numbers[1])
	case !constant && p.conditional != nil:
		p.conditional.shiftedLaw = shiftedLaw{l, values, number(0), number(1)}
		return variable(1), p.conditional.check()
	case !constant && l == law.Beta:
		return substitute("betafn(a,b)", l.ArgNames(), values)
	case !constant:
		return nil, at.errorf("the arguments of %s must be numbers: it is already a density in x%s", at.text, likelihoodHint(l))
	}
	return p.named(l, numbers)
}

func (p *parser) named(l *law.Law, args []float64) (*node, error) {
	named, err := p.families.New(l, args)
	if err != nil {
		return nil, err
	}
	return &node{op: opNamed, named: named, size: 1}, nil
}

// signature lists a law's arguments and their defaults, as a builtin does.
func signature(l *law.Law) (takes string) {
	for _, arg := range l.Args {
		takes += " " + arg.Name + "=" + arg.Default
	}
	return takes
}

func likelihoodHint(l *law.Law) string {
	for _, s := range l.Spellings {
		if s.Dialect == law.R {
			return "; a likelihood is written d" + s.Name + "(data, …)"
		}
	}
	return ""
}

// numbersIn returns the values of the nodes, and whether all are constant.
func numbersIn(nodes []*node) (numbers []float64, constant bool) {
	constant = true
	for _, n := range nodes {
		numbers, constant = append(numbers, n.value.float()), constant && n.op == opNumber
	}
	return numbers, constant
}

func numberNodes(numbers []float64) (nodes []*node) {
	for _, v := range numbers {
		nodes = append(nodes, number(v))
	}
	return nodes
}

// conversions are the arguments that may be given in place of another.
var conversions = []struct{ from, to, formula string }{
	{"scale", "rate", "1/a"}, {"mean", "rate", "1/a"}, {"rate", "scale", "1/a"},
	{"var", "sd", "sqrt(a)"}, {"variance", "sd", "sqrt(a)"}, {"sigma2", "sd", "sqrt(a)"}, {"precision", "sd", "1/sqrt(a)"},
}

// inOrder places the arguments as R does: those given by name first, then the
// rest in the gaps. One that is not given is nil.
func inOrder(at token, names []string, args []given) ([]*node, error) {
	placed := make([]*node, max(len(names), len(args)))
	for _, arg := range args {
		if arg.label.text == "" {
			continue
		}
		place, value := placeOf(arg, names)
		if place < 0 {
			return nil, arg.label.errorf("%s(%s) has no argument %s", at.text, strings.Join(names, ","), arg.label.text)
		}
		if placed[place] != nil {
			return nil, arg.label.errorf("%s is given twice", names[place])
		}
		placed[place] = value
	}
	for _, arg := range args {
		if arg.label.text == "" {
			placed[slices.Index(placed, nil)] = arg.value
		}
	}
	return placed, nil
}

// placeOf returns the index among names of an argument given by name, or −1, and its value there.
func placeOf(arg given, names []string) (int, *node) {
	if place := slices.Index(names, arg.label.text); place >= 0 {
		return place, arg.value
	}
	for _, c := range conversions {
		// Only an exponential's mean is the reciprocal of its rate.
		if c.from != arg.label.text || c.from == "mean" && slices.Contains(names, "shape") {
			continue
		}
		if value, err := substitute(c.formula, []string{"a"}, []*node{arg.value}); err == nil && slices.Contains(names, c.to) {
			return slices.Index(names, c.to), value
		}
	}
	return -1, nil
}
