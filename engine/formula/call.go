package formula

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// call applies a builtin, or mentions a named density.
func (b builder) call(at token, args []*node) (*node, error) {
	f := findBuiltin(at.text)
	if f == nil || len(args) > 1 && slices.Contains(b.families.Names, at.text) {
		return b.mention(at, args)
	}
	if at.text == "exp" && at.titled && b.families.New != nil && len(args) == 1 && args[0].op == opNumber && args[0].value.m > 0 {
		return nil, errorAt(at.column, "Exp(…) here may be a density or a number: write exponential(…) or e^(…)")
	}
	names, defaults := f.parameters()
	args, err := b.inOrder(at, names, args)
	if err != nil {
		return nil, err
	}
	for i, value := range defaults {
		args[i] = cmp.Or(args[i], value)
	}
	switch {
	case len(args) > len(names) || slices.Contains(args, nil):
		return nil, miscalled(at, names)
	case (f.name == "dpois" || f.name == "dbinom") && args[0].op != opNumber:
		return nil, discrete(at.column)
	case f.primitive != nil:
		return apply(f.primitive, args[0]), nil
	}
	n, err := parse(f.body, scope{variables: names, arguments: args})
	if fault, ok := errors.AsType[*Error](err); ok {
		fault.Column = at.column
	}
	return n, err
}

func discrete(column int) error {
	return errorAt(column, "this distribution is on whole numbers, and the variable here is continuous; for one, see invert/discrete")
}

func miscalled(at token, names []string) error {
	if len(names) == 1 {
		return errorAt(at.column, "%s takes one argument", at.text)
	}
	return errorAt(at.column, "%s is written %s(%s)", at.text, at.text, strings.Join(names, ","))
}

func (b builder) mention(at token, args []*node) (*node, error) {
	args, err := b.inOrder(at, b.families.Arguments(at.text), args)
	if err != nil {
		return nil, err
	}
	var values []float64
	for i, arg := range args {
		switch {
		case arg == nil:
		case i > len(values):
			return nil, miscalled(at, b.families.Arguments(at.text))
		case arg.op != opNumber:
			return nil, errorAt(at.column, "the arguments of %s must be numbers: it is already a density in x", at.text)
		default:
			values = append(values, arg.value.float())
		}
	}
	named, err := b.families.New(at.text, values)
	if err != nil {
		return nil, errorAt(at.column, "%v", err)
	}
	return &node{op: opNamed, named: named, size: 1}, nil
}

// inOrder places the arguments as R does: those given by name first, then the
// rest in the gaps. One that is not given is nil.
func (b builder) inOrder(at token, names []string, args []*node) ([]*node, error) {
	placed := make([]*node, max(len(names), len(args)))
	var unnamed []*node
	for i, arg := range args {
		given, labelled := b.labels[argument{at.column, i}]
		if !labelled {
			unnamed = append(unnamed, arg)
			continue
		}
		place := slices.Index(names, given.text)
		if place < 0 && given.text == "scale" {
			place, arg = slices.Index(names, "rate"), combine(opDiv, number(1), arg)
		}
		if place < 0 {
			return nil, errorAt(given.column, "%s(%s) has no argument %s", at.text, strings.Join(names, ","), given.text)
		}
		if placed[place] != nil {
			return nil, errorAt(given.column, "%s is given twice", names[place])
		}
		placed[place] = arg
	}
	for _, arg := range unnamed {
		placed[slices.Index(placed, nil)] = arg
	}
	return placed, nil
}
