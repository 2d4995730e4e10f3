// Package question makes the questions that carlo marks itself: multiple
// choice on the cards, calculations with fresh numbers, runs to diagnose,
// and problems in linked parts.
package question

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"carlo/lessons/format"
	"carlo/lessons/frame"
)

// Question is one question, as plain data. It is answered with Choose if it
// has Choices, and with Type if not.
type Question struct {
	// Kind and Seed make the question again: see Find and Kind.Ask.
	Kind   string
	Seed   uint64
	Sort   Sort
	Lesson string
	// Card and Revisit are where to learn what was asked.
	Card    string
	Revisit Scene
	// Page is the ID of the lesson's page that teaches it, if that is not the first with its scene.
	Page string

	// Prompt is plain text, to be wrapped. Its line breaks are meant.
	Prompt string
	// Panels, if any, read in 76×11 cells.
	Panels []frame.Panel

	Choices []Choice

	Answer float64
	// Whole marks an Answer that is counted, and so cannot be rounded.
	Whole bool
	// Margin marks an Answer that is an error, which may be typed after a ±.
	Margin bool
	Slips  []Slip
	// Part is nil unless this is one of a problem's linked parts.
	Part *Part

	// Solution says why the right answer is right, a step to a line.
	Solution string
}

// Scene names a scene and the settings that show the point.
type Scene struct {
	ID string `yaml:"scene"`
	// Settings are NAME=VALUE, as --set takes them.
	Settings []string `yaml:"set"`
}

// Choice is one option. A wrong one has the Reason why it is wrong; the right
// one's reason is the question's Solution.
type Choice struct {
	Text, Reason string
	Right        bool `yaml:"-"`
}

// Slip is the number that a typical mistake leads to.
type Slip struct {
	Value  float64
	Reason string
}

// Verdict is the marking of one answer.
type Verdict struct {
	Right bool
	// Given is the answer: the choice's text, or what was typed, with its value if it was a sum.
	Given string
	// Slip explains a wrong choice or a recognised slip, and is otherwise empty.
	Slip string
	// FollowedThrough marks an answer that is Right only given an earlier slip.
	FollowedThrough bool
}

// Choose marks the choice with that index.
func (q Question) Choose(index int) (Verdict, error) {
	if index < 0 || index >= len(q.Choices) {
		return Verdict{}, fmt.Errorf("this question has no choice %d", index+1)
	}
	c := q.Choices[index]
	return Verdict{Right: c.Right, Given: c.Text, Slip: c.Reason}, nil
}

// Type marks a typed number, sum or formula, given what was typed for any earlier
// parts. Text that cannot be read, or is rounded too far to judge, is an error and
// not a wrong answer: show the error and let the learner try again.
func (q Question) Type(text string, earlier ...string) (Verdict, error) {
	switch {
	case len(q.Choices) > 0:
		return Verdict{}, fmt.Errorf("pick one of the %d choices", len(q.Choices))
	case q.Part != nil:
		return q.markPart(text, earlier)
	}
	return q.markNumber(text)
}

// The wording does not say whether the answer is right, since an exam gives no feedback.
var errRounded = errors.New("that is rounded too far to mark: give three significant figures, as in 0.250 or 4.00")

func (q Question) markNumber(text string) (Verdict, error) {
	typed, err := ReadNumber(text)
	if err != nil {
		return Verdict{}, err
	}
	value, margin := splitAnswer(text)
	if value == "" || q.Margin && margin != "" {
		value = margin
		typed, _ = readValue(margin)
	}
	verdict := Verdict{Given: text, Right: typed.Matches(q.Answer)}
	if !decimal().MatchString(plain(value)) {
		verdict.Given += " = " + format.Short(typed.Nearest(q.Answer))
	}
	if q.Whole {
		// In a count, 2.500 is how much of Europe writes 2,500.
		grouped, _ := readValue(strings.ReplaceAll(value, ".", ","))
		typed = append(typed, grouped...)
		verdict.Right = math.Abs(typed.Nearest(q.Answer)-q.Answer) < 1e-6
	}
	if verdict.Right {
		return verdict, nil
	}
	if q.Whole && roundedFrom(value, q.Answer, 2) {
		return Verdict{}, errors.New("that is rounded too far to mark: give the exact count")
	}
	if !q.Whole && roundedFrom(value, q.Answer, 1) {
		return Verdict{}, errRounded
	}
	if i := slices.IndexFunc(q.Slips, func(s Slip) bool { return typed.Matches(s.Value) }); i >= 0 {
		verdict.Slip = q.Slips[i].Reason
	} else if !q.Whole && slices.ContainsFunc(q.Slips, func(s Slip) bool { return roundedFrom(value, s.Value, 1) }) {
		return Verdict{}, errRounded
	}
	return verdict, nil
}

// RightChoice returns the index of the right choice, or −1 for a calculation.
func (q Question) RightChoice() int {
	return slices.IndexFunc(q.Choices, func(c Choice) bool { return c.Right })
}

// RightAnswer writes the right answer: the choice's text, the formula or the number.
func (q Question) RightAnswer() string {
	if i := q.RightChoice(); i >= 0 {
		return q.Choices[i].Text
	}
	if q.WantsFormula() {
		return q.Part.Formula
	}
	return format.Short(q.Answer)
}
