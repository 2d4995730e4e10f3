package deck

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"carlo/lessons/data/delimited"
	"carlo/lessons/markup"
)

// columns says where a table keeps the parts of a card.
type columns struct {
	front, back int
	// scene is -1 if no column names scenes.
	scene int
	// width is the number of cells that a row should have.
	width int
	// named is set if a header row gave the columns.
	named bool
}

// readTable reads CSV, TSV and Quizlet's exports.
func (c *collector) readTable(text string) {
	// Excel names the separator on a line of its own.
	first, _, _ := strings.Cut(text, "\n")
	separator, hinted := strings.CutPrefix(strings.Trim(first, `"`), "sep=")
	if hinted && len(separator) == 1 {
		text = text[len(first):]
	} else {
		text = breakRows(text)
		separator = findSeparator(text)
	}
	if separator == "" {
		return
	}
	formats := map[string]string{"\t": "tab-separated text", ",": "CSV", ";": "CSV with semicolons"}
	c.report.Format = cmp.Or(formats[separator], fmt.Sprintf("text separated by %q", separator))
	rows, quoting, err := splitTable(text, separator)
	c.err = err
	rows = slices.DeleteFunc(rows, func(r row) bool {
		switch {
		case !r.isComment(separator):
			return false
		case r.isSentence():
			c.outside(r.Line, r.join(0, ","))
		default:
			c.note(r.Line, skippedComment, excerpt(r.Text))
		}
		return true
	})
	if !quoting || !strings.Contains(text, `"`) {
		rows = joinParagraphs(rows)
	}
	layout, header := findHeader(rows)
	if header < 0 {
		layout = guessColumns(rows, separator)
	} else {
		c.readHeader(rows[:header+1], layout)
	}
	for _, r := range rows[header+1:] {
		c.addRow(r, layout, separator)
	}
}

// readHeader accounts for the header, which is the last of rows, and what is above it.
func (c *collector) readHeader(rows []row, layout columns) {
	header := rows[len(rows)-1]
	for _, r := range rows[:len(rows)-1] {
		if r.filled() == 1 {
			c.outside(r.Line, r.join(0, " "))
		} else {
			c.note(r.Line, "skipped: %s is above the header row", excerpt(r.join(0, " ")))
		}
	}
	for column := range header.Cells {
		if header.At(column) != "" && column != layout.front && column != layout.back && column != layout.scene {
			c.note(header.Line, "the column %s is not used", excerpt(header.At(column)))
		}
	}
}

func (c *collector) addRow(r row, layout columns, separator string) {
	if len(r.Cells) > layout.width {
		if joined := r.withPunctuation(separator); len(joined.Cells) >= layout.width {
			r = joined
		}
	}
	card := Card{Front: r.At(layout.front), Back: r.At(layout.back), Markup: markup.Markdown, Line: r.Line}
	switch {
	case card.Front == "" && card.Back == "":
		c.note(r.Line, "skipped: %s is outside the columns of the cards", excerpt(r.join(0, " ")))
		return
	case strings.Contains(separator, "|") && strings.Trim(card.Front+card.Back, ":-") == "":
		return
	case layout.named && columnRole(card.Front) == frontColumn && columnRole(card.Back) == backColumn:
		c.note(r.Line, "skipped: the header row again")
		return
	case len(r.Cells) > layout.width && layout.back == layout.width-1:
		card.Back = r.join(layout.back, strings.ReplaceAll(separator, "\t", "\n"))
		c.note(r.Line, "more cells than the other rows; read as the question %s, and the rest as its answer", excerpt(card.Front))
	case len(r.Cells) > layout.width && layout.named:
		c.note(r.Line, "skipped: more cells than the header row; put quotes around a cell that holds %q", separator)
		return
	case !layout.named:
		card.Back = r.join(layout.back, "\n")
	}
	if strings.Contains(card.Back, "\n") && strings.Contains(card.Back, "?"+separator) {
		c.note(r.Line, "the answer to %s seems to hold another row; check its quote marks", excerpt(card.Front))
	}
	if scene := r.At(layout.scene); scene != "" {
		card.Scenes = []SceneLink{readSceneLink(scene)}
	}
	if hasCloze(card.Front) {
		c.addClozes(card)
	} else {
		c.add(card)
	}
}

type role uint8

const (
	otherColumn role = iota
	frontColumn
	backColumn
	sceneColumn
)

func columnRole(name string) role {
	if len(name) > len("**question text**") {
		return otherColumn
	}
	name = strings.ToLower(strings.Trim(name, "#*: "))
	for _, suffix := range []string{"text", "side", "s"} {
		name = strings.TrimRight(strings.TrimSuffix(name, suffix), " _-")
	}
	switch name {
	case "front", "question", "q", "term", "prompt", "word", "concept", "side 1", "side a",
		"frage", "vorderseite", "begriff", "pregunta", "pergunta", "recto", "terme", "domanda", "vraag", "fråga", "spørgsmål", "spørsmål", "pytanie":
		return frontColumn
	case "back", "answer", "a", "definition", "response", "meaning", "translation", "side 2", "side b",
		"antwort", "rückseite", "respuesta", "resposta", "réponse", "verso", "définition", "risposta", "antwoord", "svar", "odpowiedź":
		return backColumn
	case "scene":
		return sceneColumn
	}
	return otherColumn
}

// findHeader looks near the top for a row that names a front and a back. It
// returns the row's index, or -1.
func findHeader(rows []row) (columns, int) {
	const reach = 8
	for i, r := range rows[:min(reach, len(rows))] {
		find := func(wanted role) int {
			return slices.IndexFunc(r.Cells, func(c delimited.Cell) bool { return columnRole(strings.TrimSpace(c.Text)) == wanted })
		}
		layout := columns{find(frontColumn), find(backColumn), find(sceneColumn), r.Width, true}
		// Lower down, "q" and "a" are more likely a card than a header.
		if layout.front >= 0 && layout.back >= 0 && (i == 0 || rows[i-1].filled() < 2 || len(r.At(layout.front)) > 1) {
			return layout, i
		}
	}
	return columns{}, -1
}

// guessColumns takes the first two columns of a table without a header, after
// any that are empty or only number the rows.
func guessColumns(rows []row, separator string) columns {
	front, width, numbered := maxColumns, 0, true
	for _, r := range rows {
		if r.filled() < 2 {
			continue
		}
		if len(r.Cells) > 2 {
			if joined := r.withPunctuation(separator); len(joined.Cells) > 1 {
				r = joined
			}
		}
		first := slices.IndexFunc(r.Cells, func(c delimited.Cell) bool { return c.Text != "" })
		_, err := strconv.Atoi(strings.TrimSuffix(r.At(first), "."))
		numbered = numbered && err == nil && r.filled() > 2
		front, width = min(front, first), min(cmp.Or(width, r.Width), r.Width)
	}
	if width == 0 {
		front = 0
	} else if numbered {
		front++
	}
	return columns{front: front, back: front + 1, scene: -1, width: max(width, front+2)}
}
