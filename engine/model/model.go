// Package model turns a model, written as on the board, into a dist.Target:
//
//	mu ~ normal(0, 5)
//	tau ~ cauchy(0, 5), tau > 0
//	theta[school] ~ normal(mu, tau)
//	y ~ normal(theta[school], sigma)
//
// The text is cut into statements (source.go), each of which declares a name
// (declare.go) and is read as formulas in those names (names.go, laws.go). Once
// the whole is sorted and checked (order.go, rows.go, check.go), its log density is
// written as a graph (graph.go), in the parameters as they are (density.go) or
// unbounded (transform.go).
package model

import (
	"fmt"
	"slices"

	"carlo/engine/dist/law"
	"carlo/engine/formula"
)

// The limits past which a model is refused.
const (
	MostParameters = 5000
	MostStatements = 2000
	MostCharacters = 200_000
)

// mostMentions bounds a derived quantity that uses others, which use others in turn.
const mostMentions = 20_000

// mostReported is the greatest length of a derived quantity that is reported.
const mostReported = 1000

// Model is a checked model with its data. It is safe for concurrent use.
type Model struct {
	// Coordinates describes the parameters that a sampler moves: the elements of every x.
	Coordinates []Coordinate
	// Variables names what a fit reports: parameters and predictions, then derived
	// numbers, then derived groups, each in the order of the text. See Sampler.Report.
	Variables []string
	// Lines is the model as it was read, with each argument named.
	Lines []Line
	// Columns names those of the Data that it uses.
	Columns []string
	// Improper names the parameters whose priors are, and Untouched those that the data say nothing about.
	Improper, Untouched []string
	Notes               []string

	symbols    []*symbol   // the variables of every formula
	quantities []*quantity // each after those that it depends on
	reported   []*quantity
	factors    []*factor // in the order of the text
	priors     []*factor // each after those that it depends on
	size       int       // of x, with the predictions after the Coordinates
}

// Coordinate is one number among the parameters.
type Coordinate struct {
	Name string
	// Variable is its place among the Variables.
	Variable int
	// Improper says that its prior is.
	Discrete, Improper bool
	// Lo and Hi are its bounds, as far as they are constant.
	Lo, Hi float64
}

// Line is one statement of a model.
type Line struct {
	Number int
	Role   Role
	Text   string
}

// Role says what a statement does.
type Role uint8

// The roles.
const (
	Prior      Role = iota
	Likelihood      // of data, or a term added to the log density
	Prediction      // a law for something on which no data depend
	Derived
	Given // data or a constant in the model's text
)

func (r Role) String() string {
	return [...]string{"prior", "likelihood", "prediction", "derived", "data"}[r]
}

// quantity is a parameter, or something derived.
type quantity struct {
	name  string
	at    span
	index *grouping // nil unless it was declared with one

	prior *factor // of a parameter
	// A derived quantity's value is the formula link, if any, of what stands after
	// its =. That text is empty for one like sigma in log(sigma) ~ ….
	text  span
	link  string
	value formula.Expr

	mentions   int  // of names, once every derived one is written out
	rows       int  // over which a derived quantity varies, or 0
	varies     bool // it is a parameter, or depends on one
	prediction bool
	placed     bool // among the sorted quantities
	offset     int  // of a parameter, in x
}

// length returns the number of its elements, or 0 if it has no index.
func (q *quantity) length() int {
	if q.index == nil {
		return 0
	}
	return len(q.index.levels)
}

// elements names each number that q holds.
func (q *quantity) elements() (names []string) {
	if q.index == nil {
		return []string{q.name}
	}
	for _, level := range q.index.levels {
		names = append(names, fmt.Sprintf("%s[%s]", q.name, level))
	}
	return names
}

// factor is one statement's part of the joint density: a prior, a likelihood
// or, with neither x nor laws, a term added to the log density.
type factor struct {
	left, right span
	conditions  []span

	parameter  *quantity // whose prior it is
	x          formula.Expr
	components []component // none for flat
	bounds     []bound
	term       *formula.Expr
	// implies says that the parameters' bounds keep the data within their support.
	implies bool

	// It has `count` terms, or one for 0: those of the given rows or, for nil, of all.
	count int
	rows  []int32
}

// component is a law with its arguments, and its weight in a mixture.
type component struct {
	weight formula.Expr
	*call
}

// call is a mention of a law.
type call struct {
	at    span
	law   *law.Law
	args  []formula.Expr
	typed []span // where each argument was given
	text  string // with the arguments named
	// logDensity is the law's formula, in x and then its arguments.
	logDensity formula.Expr
}

// bound is a limit on the left side of a ~.
type bound struct {
	at            span
	value         formula.Expr
	upper, strict bool
	// cuts says that it names a parameter, so that the law is not renormalised.
	cuts bool
	// implied says that it follows from the data, as θ > max y does from y ~ uniform(0, θ).
	implied bool
}

func (f *factor) discrete() bool { return len(f.components) > 0 && f.components[0].law.Discrete }

// observed reports whether the factor gives a law to data.
func (f *factor) observed() bool { return f.parameter == nil && f.term == nil }

// cut reports whether one of its bounds names a parameter.
func (f *factor) cut() bool {
	return slices.ContainsFunc(f.bounds, func(b bound) bool { return b.cuts })
}

// formulas returns all but x on which the factor depends.
func (f *factor) formulas() (all []formula.Expr) {
	if f.term != nil {
		all = append(all, *f.term)
	}
	for _, c := range f.components {
		all = append(append(all, c.weight), c.args...)
	}
	for _, b := range f.bounds {
		all = append(all, b.value)
	}
	return all
}

// Compile reads a model and checks it against its data, which may be nil. A
// fault in the text, or in how the data suit it, is an *Error.
func Compile(text string, data Data) (*Model, error) {
	if len(text) > MostCharacters {
		return nil, fmt.Errorf("a model may have at most %d characters: put long lists of data in a file of their own", MostCharacters)
	}
	r := &reader{Model: new(Model), data: data, lines: statements(text), named: map[string]*quantity{}, columns: map[string]*column{}, eachRow: map[int]*grouping{}}
	for _, step := range []func() error{r.declare, r.read, r.sort, r.measure, r.classify, r.checkData, r.layOut, r.checkArguments} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	r.describe()
	return r.Model, nil
}

// Dim returns the number of Coordinates.
func (m *Model) Dim() int { return len(m.Coordinates) }

// Discrete names the coordinates that are whole numbers.
func (m *Model) Discrete() (names []string) {
	for _, c := range m.Coordinates {
		if c.Discrete {
			names = append(names, c.Name)
		}
	}
	return names
}

// Cut reports whether a bound between parameters cuts the prior, which then has a mass below 1.
func (m *Model) Cut() bool { return slices.ContainsFunc(m.priors, (*factor).cut) }

// Terms counts those of the log density, which is what one evaluation of it costs.
func (m *Model) Terms() (n int) {
	for _, f := range m.factors {
		n += max(f.count, 1)
	}
	return n
}
