package deck

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"carlo/engine/formula/lazy"
	"carlo/lessons/data/delimited"
	"carlo/lessons/data/textfile"
	"carlo/lessons/markup"
)

// ankiHeaderReach is how far down a file its header lines may stand.
const ankiHeaderReach = 20

// ankiHeader holds the values of the #key:value lines of Anki's text export.
type ankiHeader map[string]string

var ankiKeys = []string{"separator", "html", "tags", "columns", "notetype", "deck", "if matches", "match scope", "guid column", "notetype column", "deck column", "tags column"}

func cutAnkiHeader(line string) (key, value string, ok bool) {
	key, value, _ = strings.Cut(line, ":")
	key, marked := strings.CutPrefix(strings.ToLower(strings.Trim(key, ` "`)), "#")
	return key, value, marked && slices.Contains(ankiKeys, key)
}

func hasAnkiHeader(lines []string) bool {
	return slices.ContainsFunc(lines[:min(len(lines), ankiHeaderReach)], func(line string) bool {
		// Notes in Markdown may have #tags: or #deck: lines of their own.
		key, _, ok := cutAnkiHeader(line)
		return ok && (key != "tags" && key != "deck" || !hasLabel(lines))
	})
}

// word is a value without the separators that pad it once a spreadsheet has saved the file.
func (h ankiHeader) word(key string) string {
	return strings.ToLower(strings.Trim(h[key], " \t,;\""))
}

// column returns the column that a key names, counted from 0, or -1.
func (h ankiHeader) column(key string) int {
	number, _ := strconv.Atoi(h.word(key))
	return number - 1
}

func (h ankiHeader) separator() string {
	word := h.word("separator")
	if len(word) <= 1 && h["separator"] != "" {
		return h["separator"][:1]
	}
	return map[string]string{"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}[word]
}

// readAnkiText reads Anki's "Notes in Plain Text" and "Cards in Plain Text".
func (c *collector) readAnkiText(lines []string) {
	c.report.Format = "Anki text export"
	header, layout := ankiHeader{}, ankiColumns{}
	for i, line := range lines[:min(len(lines), ankiHeaderReach)] {
		key, value, ok := cutAnkiHeader(line)
		if !ok {
			continue
		}
		// The line is left blank, so that the rest keep their numbers.
		header[key], lines[i] = value, ""
		isColumn := strings.HasSuffix(key, " column")
		if _, err := strconv.Atoi(header.word(key)); isColumn && err != nil || key == "separator" && header.separator() == "" {
			c.refuse(i+1, "cannot read the header %s", excerpt(line))
		} else if isColumn {
			layout.reserved = append(layout.reserved, header.column(key))
		}
	}
	c.deck.Title = textfile.OneLine(header["deck"])
	text, separator := strings.Join(lines, "\n"), cmp.Or(header.separator(), "\t")
	// A spreadsheet that saves the file again may change the separator and leave the header.
	if !strings.Contains(text, separator) && (layout.reserved != nil || !hasCloze(text)) {
		if found := findSeparator(text); len(found) == 1 {
			separator = found
		}
	}
	if names, _ := split(header["columns"], delimited.Dialect{Separator: separator}); len(names) > 0 {
		layout.name(names[0])
	}
	rows, err := split(text, delimited.Dialect{Separator: separator})
	c.err = cmp.Or(c.err, err)
	language := cmp.Or(map[string]markup.Language{"true": markup.HTML, "false": markup.Literal}[header.word("html")], markup.Markdown)
	guid, notetype := header.column("guid column"), header.column("notetype column")
	for _, r := range rows {
		// A guid may start with #, too.
		if !r.Cells[0].Quoted && strings.HasPrefix(r.Cells[0].Text, "#") && (guid != 0 || r.filled() == 1) {
			c.note(r.Line, skippedComment, excerpt(r.Cells[0].Text))
		} else {
			c.addAnkiRow(Card{GUID: r.At(guid), Markup: language, Line: r.Line}, r, layout, cmp.Or(r.At(notetype), header.word("notetype")))
		}
	}
}

// ankiColumns says which columns of an export hold a note's fields.
type ankiColumns struct {
	// reserved lists every column that is not a field.
	reserved []int
	// leading lists the columns of the question and the answer, if #columns names them.
	leading []int
}

// name reads #columns, which may put the question in any column.
func (h *ankiColumns) name(names row) {
	for _, wanted := range []role{frontColumn, otherColumn, backColumn} {
		for column := range names.Cells {
			name := strings.ToLower(names.At(column))
			switch {
			case slices.Contains([]string{"tags", "deck", "guid", "notetype", "note type"}, name):
				h.reserved = append(h.reserved, column)
			case slices.Contains(h.reserved, column) || len(h.leading) == 2:
			case columnRole(name) == wanted && (wanted != otherColumn || len(h.leading) == 0):
				h.leading = append(h.leading, column)
			}
		}
	}
}

// fields returns a row's question, its answer, and then its other fields.
func (h ankiColumns) fields(r row) (fields []string) {
	for _, column := range h.leading {
		fields = append(fields, r.At(column))
	}
	for column := range r.Cells {
		if !slices.Contains(h.reserved, column) && !slices.Contains(h.leading, column) {
			fields = append(fields, r.At(column))
		}
	}
	return append(fields, "", "", "")
}

// A text export has only the name of a note's type, and not its templates. Anki's own
// reversed types say so in brackets, in the user's language; these are those of its translations.
var (
	reversedType = lazy.Regexp(`(?i)\breversed\b|[(（].*(reverse card|richtung|umgekehrte[rn]? karte|deux sens|cart[ae] invers|invertid|omgekeerd|odwrotn|` +
		`обратн|зворотн|反転|翻转|反向|역방향|ters kart|obrácen|omvän[td]|baglæns|käännetty|irányban|αντεστραμμ|معكوس|ngược|הופכי|وارونه)`)
	optionalType = lazy.Regexp(`(?i)[(（].*(op[ctz][ij]on|eine oder zwei|wahlweise|facultati|по выбору|необов|可能|任意|可选|可選|선택|seçimli|isteğe|volitel|valbar|valfri|valgfri|` +
		`valinnainen|egyik|επιλογή|προαιρετ|اختيار|tùy chọn|אופציונלי|انتخابی)`)
)

// addAnkiRow completes a note from its row, and adds its cards.
func (c *collector) addAnkiRow(note Card, r row, layout ankiColumns, notetype string) {
	fields := layout.fields(r)
	if at := slices.IndexFunc(fields, hasCloze); at >= 0 {
		note.Front, note.Back = paragraphs(note.Markup, fields[:at+1]...), paragraphs(note.Markup, fields[at+1:]...)
		c.addClozes(note)
		return
	}
	if first := (ankiColumns{reserved: layout.reserved}).fields(r)[0]; first != fields[0] {
		note.FirstField = first
	}
	reversed := reversedType().MatchString(notetype)
	if reversed && optionalType().MatchString(notetype) {
		reversed, fields = !isBlank(fields[2], note.Markup), slices.Delete(fields, 2, 3)
	}
	if reversed {
		c.report.Format = "Anki text export, with reversed notes asked both ways"
	}
	note.Front, note.Back = fields[0], fields[1]
	c.addNote(note, reversed, fields[2:]...)
}
