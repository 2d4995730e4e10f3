package question

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"carlo/engine/formula"
	"carlo/engine/formula/lazy"
	"carlo/lessons/format"
)

// problemText is a problem in linked parts, with a {slot} for each number.
type problemText struct {
	ID    string
	entry `yaml:",inline"`
	// Stem sets the scene for all the parts.
	Stem  string
	Parts []partText
}

// partText has its answers as a learner could type them.
type partText struct {
	Prompt, Answer, Solution string
	// Variable is that of an answer that is a formula. It is tried From and To.
	Variable, From, To string
	// Proportional marks a formula whose constant factor does not matter.
	Proportional bool
	Slips        []Choice
}

// Part is what one part of a problem adds to a Question.
type Part struct {
	// Index counts from 0, and there are Count parts in all.
	Index, Count int
	Stem         string
	// Variable is empty if the answer is a number.
	Variable string
	// Formula is the right answer, as it could be typed.
	Formula string

	problem      string
	numbers      values
	from, to     float64
	proportional bool
	slips        []Choice
	earlier      []*Part
}

// Label is "(a)" for the first part.
func (p *Part) Label() string { return fmt.Sprintf("(%c)", 'a'+p.Index) }

// WantsFormula reports whether the answer is a formula in Part.Variable.
func (q Question) WantsFormula() bool { return q.Part != nil && q.Part.Variable != "" }

// curve is an answer as a function of its variable. A number is a constant one.
type curve func(float64) float64

// mustCurve reads a formula from the question's own text.
func mustCurve(text string) curve {
	h := formula.Must(text)
	return func(x float64) float64 { return formula.At(h, x) }
}

// write draws numbers until no slip could be taken for a right answer.
func (t problemText) write(common Question, r *rand.Rand) Paper {
	for {
		paper := t.partsWith(common, problems[t.ID].numbers(r))
		if !slices.ContainsFunc(paper, Question.hasSlipNearAnswer) {
			return paper
		}
	}
}

func (q Question) hasSlipNearAnswer() bool {
	return slices.ContainsFunc(q.Slips, func(s Slip) bool { return math.Abs(s.Value-q.Answer) <= 3*tolerance*math.Abs(q.Answer) })
}

func (t problemText) partsWith(common Question, numbers values) (paper Paper) {
	slots := numbers.slots()
	for name, v := range numbers {
		slots = append(slots, raised("^"+name, "", v))
	}
	// Answers are read back, where a comma would not group thousands.
	typeable := func(text string) string { return strings.ReplaceAll(format.Fill(text, slots...), ",", "") }
	var earlier []*Part
	for i, text := range t.Parts {
		q, p := common, &Part{Index: i, Count: len(t.Parts), Stem: format.Fill(t.Stem, slots...), Variable: text.Variable,
			Formula: typeable(text.Answer), problem: t.ID, numbers: numbers, proportional: text.Proportional, earlier: earlier}
		if p.Variable == "" {
			q.Answer = mustCurve(p.Formula)(0)
		} else {
			p.from, p.to = mustCurve(typeable(cmp.Or(text.From, "0")))(0), mustCurve(typeable(cmp.Or(text.To, "1")))(0)
		}
		for _, slip := range text.Slips {
			slip = Choice{Text: typeable(slip.Text), Reason: format.Fill(slip.Reason, slots...)}
			if p.Variable == "" {
				q.Slips = append(q.Slips, Slip{mustCurve(slip.Text)(0), slip.Reason})
			}
			p.slips = append(p.slips, slip)
		}
		t.Solution = text.Solution
		t.fill(&q, text.Prompt, append(slots, format.Setting("answer", q.Answer)))
		q.Part, earlier = p, append(slices.Clip(earlier), p)
		paper = append(paper, q)
	}
	return paper
}

// markPart gives the mark for the right answer, or for the one that follows from the learner's own earlier answers.
func (q Question) markPart(text string, earlier []string) (Verdict, error) {
	p := q.Part
	verdict, err := q.markAgainst(text, mustCurve(p.Formula))
	follow := problems[p.problem].follows[p.Index]
	if verdict.Right || follow == nil {
		return verdict, err
	}
	work := make([]curve, p.Index)
	for i, before := range p.earlier {
		work[i] = mustCurve(before.Formula)
		if i < len(earlier) {
			if own, err := before.read(earlier[i]); err == nil {
				work[i] = own
			}
		}
	}
	followed, followedErr := q.markAgainst(text, follow(p.numbers, work))
	if followed.Right {
		followed.FollowedThrough = true
		return followed, nil
	}
	return verdict, cmp.Or(err, followedErr)
}

func (q Question) markAgainst(text string, want curve) (Verdict, error) {
	p := q.Part
	if p.Variable == "" {
		q.Answer = want(0)
		return q.markNumber(text)
	}
	got, err := p.read(text)
	if err != nil {
		return Verdict{}, err
	}
	verdict := Verdict{Given: text, Right: p.agree(got, want, tolerance)}
	if verdict.Right {
		return verdict, nil
	}
	if i := slices.IndexFunc(p.slips, func(s Choice) bool { return p.agree(got, mustCurve(s.Text), tolerance) }); i >= 0 {
		verdict.Slip = p.slips[i].Reason
	} else if shortDecimal().MatchString(text) && p.agree(got, want, 10*tolerance) {
		return Verdict{}, errRounded
	}
	return verdict, nil
}

var (
	shortDecimal = lazy.Regexp(`[.,]0*\d\d?(\D|$)`)
	decimalComma = lazy.Regexp(`(\d),(\d)`)
	primes       = strings.NewReplacer("′", "", "'", "")
)

// read returns what was typed for a part.
func (p *Part) read(text string) (curve, error) {
	if p.Variable == "" {
		reading, err := ReadNumber(text)
		v := reading.Nearest(mustCurve(p.Formula)(0))
		return func(float64) float64 { return v }, err
	}
	if len(text) > longestAnswer {
		return nil, errTooLong
	}
	text = primes.Replace(preamble().ReplaceAllString(text, ""))
	h, err := formula.Parse(decimalComma().ReplaceAllString(text, "$1.$2"))
	if fault, ok := errors.AsType[*formula.Error](err); ok {
		return nil, fmt.Errorf("type a formula in %s alone: %s", p.Variable, fault.Message)
	}
	return func(x float64) float64 { return formula.At(h, x) }, err
}

// agree compares two formulas by their values, at points that no round number falls on.
func (p *Part) agree(got, want curve, within float64) bool {
	const points = 16
	at := func(i int) float64 { return p.from + (p.to-p.from)*(float64(i)+1/math.E)/points }
	factor, largest := 1.0, 0.0
	if p.proportional {
		factor = math.Abs(want(at(points/2)) / got(at(points/2)))
	}
	for i := range points {
		largest = max(largest, math.Abs(want(at(i))))
	}
	for i := range points {
		// The floor allows for a formula that crosses 0.
		if w := want(at(i)); !(math.Abs(factor*got(at(i))-w) <= within*max(math.Abs(w), largest/100)) || math.IsInf(w, 0) {
			return false
		}
	}
	return true
}
