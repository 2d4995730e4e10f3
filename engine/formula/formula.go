// Package formula turns typed mathematics into functions on slices.
//
// The text is cut into tokens (scan.go), whose words are given meanings (names.go).
// Its clauses (clause.go) are parsed (parse.go) into a tree (tree.go), with sums
// written out (lists.go), and compiled through package autodiff (compile.go).
// Where that overflows, the tree is evaluated again with wide exponents (wide.go).
package formula

import (
	"fmt"
	"math"
	"strings"
	"sync"

	"carlo/engine/formula/autodiff"
	"carlo/engine/num"
)

// The limits past which a formula is refused.
const (
	MaxLength = 2000 // characters
	MaxDepth  = 40   // brackets within brackets
)

// Func is a function of x. It is safe for concurrent use.
type Func interface {
	// Eval sets dst to h(x) without allocating. dst must not overlap x.
	Eval(dst, x []float64)
	// String returns text that Parse reads back.
	String() string
}

// Error is a fault at one place in the typed text.
type Error struct {
	Column  int // in runes, from 1
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("column %d: %s", e.Column, e.Message) }

func errorAt(column int, format string, args ...any) *Error {
	return &Error{column, fmt.Sprintf(format, args...)}
}

func (t token) errorf(format string, args ...any) error { return errorAt(t.column, format, args...) }

// Identity is h(x) = x.
var Identity Func = newFunction("x", variable(0))

// One is h(x) = 1.
var One Func = newFunction("1", number(1))

type function struct {
	text      string
	tree      *node
	program   func() *autodiff.Program
	landmarks func() []float64
}

func newFunction(text string, tree *node) *function {
	return &function{
		text:      strings.Join(strings.Fields(text), " "),
		tree:      tree,
		program:   sync.OnceValue(func() *autodiff.Program { return compileValue(tree) }),
		landmarks: sync.OnceValue(func() []float64 { return findLandmarks(tree) }),
	}
}

// Parse reads a formula in x. Its error is an *Error.
func Parse(text string) (Func, error) {
	tree, err := parse(text, scope{names: []string{"x"}})
	if err != nil {
		return nil, err
	}
	if tree.isTest() {
		tree = tree.rewritten(withTies)
	}
	return newFunction(text, tree), nil
}

// withTies moves the number in a comparison by more than rounding can, so that a
// tie on paper stays one: at x = 55, |x/100 − 0.5| > 0.05 is false.
func withTies(n *node) *node {
	if n.op != opLess && n.op != opLessEq || n.args[0].op == opVariable || n.args[1].op == opVariable {
		return n
	}
	slack := 1e-13
	if n.op == opLess {
		slack = -slack
	}
	if v, ok := n.args[1].plain(); ok {
		return combine(n.op, n.args[0], number(v+slack*math.Abs(v)))
	} else if v, ok := n.args[0].plain(); ok {
		return combine(n.op, number(v-slack*math.Abs(v)), n.args[1])
	}
	return n
}

// Must is Parse for text that is part of the program. It panics on a fault.
func Must(text string) Func {
	h, err := Parse(text)
	if err != nil {
		panic(fmt.Sprintf("formula %q: %v", text, err))
	}
	return h
}

// Number reads a formula with no variable, such as 4/4.85 or 1e6. The result is finite.
func Number(text string) (float64, error) {
	tree, err := parse(text, scope{})
	if err != nil {
		return 0, err
	}
	v := tree.value.float()
	if !num.Finite(v) {
		return 0, errorAt(1, "this number is too large")
	}
	return v, nil
}

// At returns h(x).
func At(h Func, x float64) float64 {
	v := []float64{0, x}
	h.Eval(v[:1], v[1:])
	return v[0]
}

func (f *function) String() string { return f.text }

func (f *function) Eval(dst, x []float64) { f.eval(dst, x, x) }

// eval runs the program, and goes back to the tree wherever that gives no finite value.
func (f *function) eval(dst, x, y []float64) {
	f.program().Map(dst, x, y)
	if allFinite(dst) {
		return
	}
	for i, v := range dst {
		if !num.Finite(v) {
			dst[i] = f.tree.limitAt(x[i], y[i]).float()
		}
	}
}

// LogAbs sets dst to log|h(x) − centre| and sign to the sign of that
// difference, even where h itself is too large or small for a float64.
func LogAbs(h Func, centre float64, dst, sign, x []float64) {
	f, typed := h.(*function)
	h.Eval(sign, x)
	for i, v := range sign {
		w := widen(v - centre)
		if typed && (math.IsInf(v, 0) || centre == 0 && math.Abs(v) < tiny) {
			w = f.tree.limitAt(x[i], 0)
		}
		dst[i], sign[i] = w.abs().log(), math.Copysign(1, w.m)
	}
}

// Landmarks returns the x at which h may jump, bend, peak or blow up.
func Landmarks(h Func) []float64 {
	if f, typed := h.(*function); typed {
		return f.landmarks()
	}
	return nil
}
