package formula

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"carlo/engine/dist/law"
	"carlo/engine/formula/autodiff"
)

// lawFunction is one of the functions that R or SciPy has for a named law.
type lawFunction struct {
	law      *law.Law
	spelling law.Spelling
	gives    lawResult
	inLogs   bool
}

type lawResult uint8

const (
	density lawResult = iota
	cdf
	tail // 1 − CDF
	quantile
	frozen // the law itself, as a density in x
)

// lawBuiltins lists R's dnorm, pnorm and qnorm, SciPy's norm.pdf and its kin, and so on for every law.
func lawBuiltins() (all []builtin) {
	for _, l := range law.All {
		for _, s := range l.Spellings {
			add := func(name, first string, gives lawResult, inLogs bool) {
				all = append(all, builtin{name: name, takes: first + " " + s.Takes, ofLaw: &lawFunction{l, s, gives, inLogs}})
			}
			x, pdf := "x", "pdf"
			if l.Discrete {
				x, pdf = "k", "pmf"
			}
			switch s.Dialect {
			case law.R:
				add("d"+s.Name, "x", density, false)
				add("p"+s.Name, "q", cdf, false)
				add("q"+s.Name, "p", quantile, false)
			case law.SciPy:
				add("stats."+s.Name, "", frozen, false)
				add(s.Name+"."+pdf, x, density, false)
				add(s.Name+".log"+pdf, x, density, true)
				add(s.Name+".cdf", x, cdf, false)
				add(s.Name+".logcdf", x, cdf, true)
				add(s.Name+".sf", x, tail, false)
				add(s.Name+".ppf", "q", quantile, false)
			case law.Stan:
				add(s.Name, "", frozen, false)
			}
		}
	}
	return all
}

// withOptions takes R's log=TRUE and lower.tail=FALSE from among the arguments.
func (f lawFunction) withOptions(args []given) (lawFunction, []given) {
	var rest []given
	for _, arg := range args {
		option, on := arg.label.text, !arg.value.is(0)
		switch {
		case option == "log" && f.gives != quantile, option == "log.p" && f.gives != quantile:
			f.inLogs = on
		case option == "lower.tail" && f.gives == cdf && !on:
			f.gives = tail
		case option != "lower.tail" || !on:
			rest = append(rest, arg)
		}
	}
	return f, rest
}

func (p *parser) applyLaw(at token, b *builtin, args []given) (*node, error) {
	f, args := b.ofLaw.withOptions(args)
	names, values, err := b.bind(at, args)
	if err != nil {
		return nil, err
	}
	var parts []*node // the shift, the stretch, and the law's own arguments
	for _, text := range append([]string{cmp.Or(f.spelling.Shift, "0"), cmp.Or(f.spelling.Stretch, "1")}, f.spelling.Args...) {
		part, err := substitute(text, names, values)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	m := shiftedLaw{f.law, parts[2:], parts[0], parts[1]}
	if err := m.check(); err != nil {
		return nil, err
	}
	if f.gives == frozen {
		return p.frozen(at, m)
	}
	return f.of(m, values[0])
}

func (f lawFunction) of(m shiftedLaw, x *node) (n *node, err error) {
	switch f.gives {
	case density:
		return m.density(x, f.inLogs)
	case quantile:
		n, err = m.quantile(x)
	default:
		n, err = m.cdf(x, f.gives == tail)
	}
	if err == nil && f.inLogs {
		n = apply(log, n)
	}
	return n, err
}

// frozen reads stats.gamma(3,2), which stands for a density in x.
func (p *parser) frozen(at token, m shiftedLaw) (*node, error) {
	numbers, constant := numbersIn(m.args)
	switch {
	case p.families.New == nil || !constant || m.shift.op != opNumber || m.stretch.op != opNumber:
		return nil, fmt.Errorf("%s(…) is a whole law, with numbers for its arguments%s", at.text, likelihoodHint(m.law))
	case m.shift.is(0) && m.stretch.is(1):
		return p.named(m.law, numbers)
	}
	return m.density(variable(0), false)
}

// shiftedLaw is the law of shift + stretch·X, for X from a named law.
type shiftedLaw struct {
	law            *law.Law
	args           []*node
	shift, stretch *node
}

// check refuses the arguments that are numbers, if they are out of range.
func (m shiftedLaw) check() error {
	numbers, constant := numbersIn(m.args)
	if constant {
		return m.law.Check(numbers)
	}
	for i, arg := range m.args {
		if err := m.law.CheckArg(i, numbers[i]); err != nil && arg.op == opNumber {
			return err
		}
	}
	return nil
}

func (m shiftedLaw) standardised(x *node) *node {
	if !m.shift.is(0) {
		x = combine(opSub, x, m.shift)
	}
	if !m.stretch.is(1) {
		x = combine(opDiv, x, m.stretch)
	}
	return x
}

func (m shiftedLaw) formula(text string, x *node) (*node, error) {
	return substitute(text, append(m.law.ArgNames(), "x"), append(slices.Clip(m.args), x))
}

// conditions lists what the law's formula needs of x, and of the arguments that vary.
func (m shiftedLaw) conditions() (tests []string) {
	if m.law.Lo != "" {
		tests = append(tests, m.law.Lo+"<=x")
	}
	if m.law.Hi != "" {
		tests = append(tests, "x<="+m.law.Hi)
	}
	if m.law.Discrete {
		tests = append(tests, "x<=floor(x)")
	}
	for i, arg := range m.law.Args {
		if m.args[i].op == opNumber {
			continue
		}
		if arg.Domain == law.Positive && !m.law.Discrete { // but poisson(0) is a law
			tests = append(tests, "0<"+arg.Name)
		} else if arg.Domain != law.Real && arg.Domain != law.Whole {
			tests = append(tests, "0<="+arg.Name)
		}
		if arg.Domain == law.Probability {
			tests = append(tests, arg.Name+"<=1")
		}
		if arg.Domain == law.Count || arg.Domain == law.Whole {
			tests = append(tests, arg.Name+"<=floor("+arg.Name+")")
		}
	}
	return tests
}

func (m shiftedLaw) density(x *node, inLogs bool) (*node, error) {
	x = m.standardised(x)
	var inside *node
	for _, text := range m.conditions() {
		test, err := m.formula(text, x)
		switch {
		case err != nil:
			return nil, err
		case test.is(0) && m.law.Discrete:
			return nil, fmt.Errorf("%s never gives %g: the count comes first, as in dbinom(7,10,x)", m.law.Name, x.value.float())
		case test.is(0):
			return test, nil
		case !test.is(1):
			inside = times(inside, test)
		}
	}
	n, err := m.logDensity(x)
	switch {
	case err != nil:
		return nil, err
	case !inLogs:
		return times(inside, apply(exp, n)), nil
	case inside == nil:
		return n, nil
	}
	return combine(opIf, inside, n, apply(log, inside)), nil
}

// logDensity is the law's formula, but for the edges at which that takes the log of 0.
func (m shiftedLaw) logDensity(x *node) (*node, error) {
	if numbers, constant := numbersIn(m.args); constant && m.law.Discrete {
		if sure, variance := m.law.Moments(numbers); variance == 0 { // as in binomial(10,1)
			return substitute("log(x==sure)", []string{"x", "sure"}, []*node{x, number(sure)})
		}
	}
	if x.is(0) && !m.law.Discrete && m.law.Lo == "0" { // as in dweibull(0,1,x)
		x = number(tiny)
	}
	n, err := m.formula(m.law.LogDensity, x)
	if err != nil || m.stretch.is(1) {
		return n, err
	}
	return combine(opSub, n, apply(log, m.stretch)), nil
}

// closedCDFs holds the CDFs, and their complements, that may vary in several arguments at once.
var closedCDFs = map[*law.Law][2]string{
	law.Normal:      {"erfc((mean-x)/sd/sqrt(2))/2", "erfc((x-mean)/sd/sqrt(2))/2"},
	law.Logistic:    {"inv_logit((x-loc)/scale)", "inv_logit((loc-x)/scale)"},
	law.Exponential: {"(x>0)*(1-exp(-rate*x))", "x>0 ? exp(-rate*x) : 1"},
}

func (m shiftedLaw) cdf(x *node, upper bool) (*node, error) {
	x = m.standardised(x)
	if texts, closed := closedCDFs[m.law]; closed && upper {
		return m.formula(texts[1], x)
	} else if closed {
		return m.formula(texts[0], x)
	}
	if m.law.Discrete {
		x = apply(floor, x)
	}
	if upper {
		return m.computed(m.law.Tail, x)
	}
	n, err := m.computed(m.law.CDF, x)
	if _, constant := numbersIn(m.args); constant && n.op == opCall && !m.law.Discrete {
		n.call.density, err = shiftedLaw{m.law, m.args, number(0), number(1)}.density(variable(0), false)
	}
	return n, err
}

func (m shiftedLaw) quantile(u *node) (*node, error) {
	n, err := m.computed(m.law.Quantile, u)
	if err != nil {
		return nil, err
	}
	return combine(opAdd, m.shift, combine(opMul, m.stretch, n)), nil
}

// computed calls one of the law's methods, as a function of the one argument that varies.
func (m shiftedLaw) computed(method func(x float64, a []float64) float64, x *node) (*node, error) {
	args := append([]*node{x}, m.args...)
	varies := func(n *node) bool { return n.op != opNumber }
	at := max(slices.IndexFunc(args, varies), 0)
	if slices.ContainsFunc(args[at+1:], varies) {
		return nil, errors.New("only one of this function's arguments may hold the variable")
	}
	numbers, _ := numbersIn(args)
	return apply(&primitive{Func: &autodiff.Func{Scalar: func(v float64) float64 {
		values := slices.Clone(numbers)
		values[at] = v
		if at > 0 && m.law.Check(values[1:]) != nil {
			return math.NaN()
		}
		return method(values[0], values[1:])
	}}}, args[at]), nil
}

// LawKernel returns a law's formula at valid values of its arguments. It holds inside the support.
func LawKernel(l *law.Law, args []float64) *Kernel {
	n, err := shiftedLaw{l, numberNodes(args), number(0), number(1)}.logDensity(variable(0))
	if err != nil {
		panic(err) // the tests hold the table to formulas that can be read
	}
	return newKernel(l.Name, apply(exp, n))
}
