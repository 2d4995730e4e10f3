package deck

import (
	"slices"
	"strings"

	"carlo/lessons/data/delimited"
)

// row is one record of a table.
type row struct{ delimited.Row }

func (r row) filled() (count int) {
	for column := range r.Cells {
		if r.At(column) != "" {
			count++
		}
	}
	return count
}

func (r row) join(from int, separator string) string {
	var texts []string
	for _, c := range r.Cells[min(from, len(r.Cells)):] {
		texts = append(texts, c.Text)
	}
	return strings.Join(texts, separator)
}

// split returns the rows that are not empty. On an error it returns those before it.
func split(text string, dialect delimited.Dialect) ([]row, error) {
	rows := make([]row, 0, min(strings.Count(text, "\n")+1, maxCards))
	for r, err := range dialect.Rows(text) {
		switch {
		case err != nil:
			return rows, err
		case len(r.Cells) > maxColumns:
			return rows, lineError(r.Line, "more than the limit of %d columns", maxColumns)
		case len(r.Cells) > 0:
			rows = append(rows, row{*r})
			rows[len(rows)-1].Cells = slices.Clone(r.Cells)
		}
	}
	return rows, nil
}

const skippedComment = "skipped: %s starts with #, which makes it a comment"

// isComment tells "# MCMC deck, week 3" from the card "# of draws,n" and the header "# Front,Back".
func (r row) isComment(separator string) bool {
	first := r.Cells[0].Text
	if !strings.HasPrefix(first, "#") || !strings.Contains(first, " ") || strings.HasPrefix(first, "# of ") {
		return false
	}
	_, header := findHeader([]row{r})
	return header < 0 && (r.isSentence() || separator != "\t" && strings.HasPrefix(strings.TrimLeft(first, "#"), " "))
}

// isSentence reports whether a row was cut only at punctuation, which has a space after it.
func (r row) isSentence() bool {
	return !slices.ContainsFunc(r.Cells[1:], func(c delimited.Cell) bool { return !strings.HasPrefix(c.Text, " ") })
}
