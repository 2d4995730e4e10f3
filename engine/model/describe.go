package model

import (
	"fmt"
	"slices"
	"strings"

	"carlo/engine/dist/law"
)

func describeList(name string, cells []span) string {
	words := make([]string, len(cells))
	for i, cell := range cells {
		words[i] = cell.String()
	}
	if len(cells) > 10 {
		return fmt.Sprintf("%s = %s (%d values)", name, few(words), len(cells))
	}
	return name + " = " + strings.Join(words, ", ")
}

// describe writes the model's Lines, and notes what its reader may not expect.
func (r *reader) describe() {
	r.Lines = r.lists
	for _, q := range r.declared {
		if !q.text.empty() {
			line := Line{q.at.line(), Given, q.at.String() + " = " + q.text.String()}
			if q.varies {
				line.Role = Derived
			}
			r.Lines = append(r.Lines, line)
			if r.data != nil && slices.Contains(r.data.Names(), q.name) {
				r.note("%s is as line %d defines it: the column of that name is not used.", q.name, line.Number)
			}
		}
	}
	for _, f := range r.factors {
		line := Line{f.right.line(), Likelihood, "target += " + f.right.String()}
		if f.term == nil {
			line.Text = f.left.String() + " ~ " + r.describeLaw(f)
		}
		if f.parameter != nil && f.parameter.prediction && !slices.Contains(r.Untouched, f.parameter.name) {
			line.Role = Prediction
		} else if f.parameter != nil {
			line.Role = Prior
		}
		r.Lines = append(r.Lines, line)
	}
	slices.SortStableFunc(r.Lines, func(a, b Line) int { return a.Number - b.Number })
}

func (r *reader) describeLaw(f *factor) string {
	text := f.right.String()
	for _, c := range f.components {
		text = strings.Replace(text, c.at.String(), c.text, 1)
		if c.law.Convention != "" {
			r.note("On line %d, %s: %s.", c.at.line(), c.law.Name, c.law.Convention)
		}
		if c.law == law.Normal && strings.HasPrefix(c.text, "dnorm") {
			r.note("dnorm takes its sd, as in R. For a precision, as in BUGS and JAGS, write precision = ….")
		}
	}
	for _, condition := range f.conditions {
		text += ", " + condition.String()
	}
	return text
}

func (r *reader) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}
