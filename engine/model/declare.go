package model

import (
	"errors"
	"slices"
	"strings"

	"carlo/engine/formula/lazy"
)

// reader is a Model in the making.
type reader struct {
	*Model
	data  Data
	lines []span

	named    map[string]*quantity
	declared []*quantity        // in the order of the text
	columns  map[string]*column // by the name that the model gives them
	lists    []Line
	eachRow  map[int]*grouping // by the number of rows
	words    map[string]bool   // of the whole text
}

// links maps a function of a name, on the left of a statement, to its inverse.
var links = map[string]string{
	"log(…)": "exp(a)", "ln(…)": "exp(a)", "log10(…)": "10^a", "logit(…)": "1/(1+exp(-a))",
	"probit(…)": "pnorm(a)", "cloglog(…)": "1-exp(-exp(a))",
	"…^2": "sqrt(a)", "…²": "sqrt(a)", "1/…^2": "1/sqrt(a)", "1/…²": "1/sqrt(a)", "1/…": "1/a",
}

// subject is the left side of a statement that names one thing.
type subject struct {
	name  string
	index span   // empty if there is none
	link  string // the inverse of the function round it, if any
}

func readSubject(left span) (s subject, ok bool) {
	inner := left
	if name, rest := left.word(); name != "" && rest.from(0).startsWith("(") {
		inner = rest.from(0).from(1)
	} else if left.startsWith("1/") {
		inner = left.from(2)
	}
	name, rest := inner.word()
	s.name = name
	if rest.startsWith("[") {
		index, after, err := rest.bracketed()
		if err != nil {
			return s, false
		}
		s.index, rest = index, after
	}
	form := strings.ToLower(strings.ReplaceAll(left.slice(0, inner.lo-left.lo).String()+"…"+rest.String(), " ", ""))
	s.link = links[form]
	return s, name != "" && (form == "…" || s.link != "")
}

var (
	blockWords  = lazy.Regexp(`^(?:for ?\(|for \w+ in |(?:model|data|parameters)\b ?\{?$|[{}]$|real\b|vector\[|int\b)`)
	comparisons = []string{"<=", ">=", "≤", "≥", "<", ">"}
)

// declare finds what each statement defines, before any formula is read, so that lines may come in any order.
func (r *reader) declare() error {
	if len(r.lines) == 0 {
		return errors.New("the model is empty: it needs at least a prior, such as theta ~ normal(0, 1)")
	} else if len(r.lines) > MostStatements {
		return r.lines[MostStatements].errorf("a model may have at most %d statements: one with an index, such as theta[group], serves every group", MostStatements)
	}
	r.words = map[string]bool{}
	for _, word := range (span{r.lines[0].all, 0, len(r.lines[0].all)}).words() {
		r.words[word] = true
	}
	var definitions [][2]span
	var conditions []span
	for _, line := range r.lines {
		left, right, operator := line.cut(append([]string{"~", "+=", "<-", "←", ":=", "=="}, append(comparisons, "=")...)...)
		switch {
		case blockWords().MatchString(line.String()) && operator != "~" || line.startsWith("for ("):
			return line.errorf("a model needs no blocks, loops or declarations: y ~ normal(mu, sigma) holds for every row of y")
		case operator == "" || operator == "==":
			return line.errorf("expected name ~ law(…), or name = formula")
		case slices.Contains(comparisons, operator):
			conditions = append(conditions, line)
		case left.empty() || right.empty():
			return line.errorf("%s needs something on each side", operator)
		case operator == "~":
			// y | mu ~ iid normal(mu, 1) says no more than y ~ normal(mu, 1).
			left, _, _ = left.cut("|")
			if word, rest := right.word(); word == "iid" || word == "i.i.d." {
				right = rest.from(0)
			}
			if left.empty() {
				return line.errorf("~ needs a name on its left")
			}
			parts := right.split()
			r.factors = append(r.factors, &factor{left: left, right: parts[0], conditions: parts[1:]})
		case operator == "+=" && !strings.EqualFold(left.String(), "target"):
			return left.errorf("only the log density can be added to: write target += …")
		case operator == "+=":
			r.factors = append(r.factors, &factor{right: right})
		case readList(right) != nil:
			if err := r.declareList(left, right); err != nil {
				return err
			}
		default:
			definitions = append(definitions, [2]span{left, right})
		}
	}
	for _, d := range definitions {
		s, ok := readSubject(d[0])
		if !ok {
			return d[0].errorf("the left of = must be a name, or log(name), logit(name) or probit(name)")
		}
		if err := r.add(&quantity{at: d[0], text: d[1], link: s.link}, s); err != nil {
			return err
		}
	}
	for _, f := range r.factors {
		if err := r.declareParameter(f); err != nil {
			return err
		}
	}
	slices.SortStableFunc(r.declared, func(a, b *quantity) int { return a.at.lo - b.at.lo })
	return r.attach(conditions)
}

func (r *reader) declareList(left, right span) error {
	s, ok := readSubject(left)
	cells := readList(right)
	switch {
	case !ok || s.link != "":
		return left.errorf("a list of values needs a plain name, as in y = 3, 1, 4")
	case r.columns[s.name] != nil:
		return left.errorf("%s is given twice", s.name)
	case r.data != nil && slices.Contains(r.data.Names(), s.name):
		return left.errorf("%s is a column of the data too: delete this line, or give it another name", s.name)
	case slices.ContainsFunc(cells, func(cell span) bool { _, _, found := cell.cut(comparisons...); return found != "" }):
		return cells[1].errorf("only a line with ~ takes a bound")
	}
	r.columns[s.name] = &column{name: s.name, data: list{s.name, cells}}
	r.lists = append(r.lists, Line{left.line(), Given, describeList(s.name, cells)})
	return nil
}

// declareParameter makes a parameter of the left side of a ~, unless that is data.
func (r *reader) declareParameter(f *factor) error {
	s, ok := readSubject(f.left)
	if !ok {
		return nil
	}
	if earlier := r.named[s.name]; earlier != nil && !earlier.text.empty() || earlier == nil && r.column(s.name) != nil {
		return nil
	}
	f.parameter = &quantity{at: f.left, prior: f, varies: true}
	if s.link == "" {
		return r.add(f.parameter, s)
	}
	// log(sigma) ~ … makes log(sigma) the parameter, and derives sigma from it.
	whole := s
	whole.name = strings.Replace(f.left.String(), "["+s.index.String()+"]", "", 1)
	if err := r.add(f.parameter, whole); err != nil {
		return err
	}
	return r.add(&quantity{at: f.left, link: s.link, value: r.mention(f.parameter, f.left)}, s)
}

var wholeNumber = lazy.Regexp(`^\d+$`)

func (r *reader) add(q *quantity, s subject) (err error) {
	q.name = s.name
	if wholeNumber().MatchString(s.index.String()) {
		q.name += "[" + s.index.String() + "]" // mu[1] and mu[2] are simply two names
	} else if !s.index.empty() {
		q.index, err = r.grouping(s.index, s.name)
	}
	if err != nil {
		return err
	}
	if earlier := r.named[q.name]; earlier != nil {
		hint := ""
		if q.prior != nil && earlier.prior != nil && r.data == nil {
			hint = "; if it is observed, give the data"
		}
		return q.at.errorf("%s is already defined on line %d%s", q.name, earlier.at.line(), hint)
	} else if c := r.columns[q.name]; c != nil && c.typed() {
		return q.at.errorf("%s is already a list of values", q.name)
	}
	r.named[q.name], r.declared = q, append(r.declared, q)
	return nil
}

// attach gives each bound that stands on a line of its own to the last prior that it names.
func (r *reader) attach(conditions []span) error {
	for _, condition := range conditions {
		var last *quantity
		for _, word := range condition.words() {
			if q := r.named[word]; q != nil && q.prior != nil && (last == nil || q.at.lo > last.at.lo) {
				last = q
			}
		}
		if last == nil {
			return condition.errorf("a bound goes with a prior, as in tau ~ cauchy(0, 5), tau > 0")
		}
		last.prior.conditions = append(last.prior.conditions, condition)
	}
	return nil
}
