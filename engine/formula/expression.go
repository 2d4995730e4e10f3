package formula

import (
	"slices"
	"strings"

	"carlo/engine/formula/autodiff"
)

// Expr is a formula in any number of variables, which are numbered from 0.
type Expr struct{ tree *node }

// Resolver gives a meaning to the text from a word on, which stands at a column.
// It returns the variable that the first `length` runes stand for, or a length
// of 0 to leave the word to the functions and constants that every formula has.
type Resolver func(text []rune, column int) (variable, length int, err error)

// ParseExpr reads a formula whose names the caller knows. An error is the
// resolver's, or an *Error.
func ParseExpr(text string, resolve Resolver) (Expr, error) {
	tree, err := parse(text, scope{resolve: resolve})
	return Expr{tree}, err
}

// MustExpr reads a formula that is part of the program, in these variables. It panics on a fault.
func MustExpr(text string, variables ...string) Expr {
	arguments := make([]*node, len(variables))
	for i := range arguments {
		arguments[i] = variable(i)
	}
	tree, err := parse(text, scope{names: variables, arguments: arguments})
	if err != nil {
		panic("formula " + text + ": " + err.Error())
	}
	return Expr{tree}
}

// IsFunction reports whether formulas can call this name, which is in lower case.
func IsFunction(name string) bool { return findBuiltin(name) != nil }

// Variable returns the variable that e is, if it is just one.
func (e Expr) Variable() (int, bool) { return e.tree.variable, e.tree.op == opVariable }

// Variables returns those that e uses, in the order in which they first appear.
func (e Expr) Variables() (used []int) {
	e.tree.walk(func(n *node) {
		if n.op == opVariable && !slices.Contains(used, n.variable) {
			used = append(used, n.variable)
		}
	})
	return used
}

// Substitute returns e with args[i] in place of each variable i.
func (e Expr) Substitute(args ...Expr) Expr {
	return Expr{e.tree.substitute(func(i int) *node { return args[i].tree })}
}

// At returns e at one point, slowly and without overflow on the way.
func (e Expr) At(x ...float64) float64 { return e.tree.at(x...).float() }

// Node writes e in a graph, given the node for each of its variables.
func (e Expr) Node(g *autodiff.Graph, variable func(i int) *autodiff.Node) *autodiff.Node {
	return compiler{graph: g, variable: variable}.value(e.tree)
}

// Multiple is a variable times a coefficient.
type Multiple struct {
	Coefficient Expr
	Variable    int
}

// Multiples writes e as a sum of multiples of the chosen variables, whose
// coefficients are free of them. It returns nil if e is no such sum.
func (e Expr) Multiples(chosen func(variable int) bool) []Multiple {
	free := func(n *node) bool {
		return !n.has(func(n *node) bool { return n.op == opVariable && chosen(n.variable) })
	}
	var sum []Multiple
	var gather func(n, by *node) bool
	gather = func(n, by *node) bool {
		switch {
		case free(n):
			return false
		case n.op == opVariable:
			sum = append(sum, Multiple{Expr{by}, n.variable})
			return true
		case n.op == opAdd:
			return gather(n.args[0], by) && gather(n.args[1], by)
		case n.op == opMul && free(n.args[0]):
			return gather(n.args[1], combine(opMul, by, n.args[0]))
		case (n.op == opMul || n.op == opDiv) && free(n.args[1]):
			return gather(n.args[0], combine(n.op, by, n.args[1]))
		case n.op == opIf && free(n.args[0]):
			test := truth(n.args[0])
			return gather(n.args[1], combine(opMul, by, test)) && gather(n.args[2], combine(opMul, by, combine(opSub, number(1), test)))
		}
		return false
	}
	if !gather(e.tree, number(1)) {
		return nil
	}
	return sum
}

// Variable returns the formula that is just variable i.
func Variable(i int) Expr { return Expr{variable(i)} }

// Constant returns the formula that is just v.
func Constant(v float64) Expr { return Expr{number(v)} }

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
