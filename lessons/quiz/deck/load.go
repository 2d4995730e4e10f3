package deck

import (
	"bufio"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"carlo/lessons/data/textfile"
)

// The limits that docs/decks.md states.
const (
	maxTextFile  = 32 * textfile.MiB
	maxUnpacked  = 512 * textfile.MiB // an Anki package's collection; its media are never unpacked
	maxAllCards  = 128 * textfile.MiB // after clozes and templates are filled in
	maxSide      = 1 * textfile.MiB
	maxLines     = 2_000_000
	maxCards     = 500_000
	maxColumns   = 256
	maxDeletions = 500 // in one note, as in Anki
	maxNesting   = 32  // of clozes
)

var errTooMany = fmt.Errorf("more than the limit of %d cards", maxCards)

// Load reads a deck in any format that carlo knows, telling them apart by
// their content. Its errors name the file.
func Load(path string) (Deck, Report, error) {
	var c collector
	if err := c.readFile(path); err != nil {
		c.err = err
	}
	name := filepath.Base(path)
	d, report, err := c.finish(textfile.OneLine(strings.TrimSuffix(name, filepath.Ext(name))))
	return d, report, textfile.Named(path, err)
}

func (c *collector) readFile(path string) error {
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	content := bufio.NewReader(file)
	switch magic, _ := content.Peek(4); string(magic) {
	case "PK\x03\x04":
		return c.readPackage(path)
	case "%PDF", `{\rt`, "\xd0\xcf\x11\xe0":
		return errors.New("this is a PDF, rich text or Office file: " + saveAsText)
	}
	extension := strings.ToLower(filepath.Ext(path))
	if extension == ".apkg" || extension == ".colpkg" {
		return errors.New("not an Anki package: export it from Anki again")
	}
	text, err := textfile.Decode(content, maxTextFile)
	if errors.Is(err, textfile.ErrNotUTF8) && extension == ".csv" {
		return fmt.Errorf("%w (in Excel, Save As > CSV UTF-8)", err)
	}
	c.readText(text, extension)
	return err
}

// readText tries the formats from the most plainly marked to the least.
func (c *collector) readText(text, extension string) {
	if strings.Count(text, "\n") > maxLines {
		c.refuse(0, "longer than the limit of %d lines", maxLines)
		return
	}
	lines := strings.Split(text, "\n")
	switch {
	case hasAnkiHeader(lines):
		c.readAnkiText(lines)
	case extension == ".csv" || extension == ".tsv":
		// A cell of a spreadsheet may hold lines that look like another format's.
		c.readTable(text)
	case isCourse(lines):
		c.readCourse(lines)
	case isLabelled(lines):
		c.readLabelled(lines)
	case extension == ".md" || extension == ".markdown" || slices.ContainsFunc(lines, marksNotes):
		c.readNotes(lines)
	case hasLabel(lines):
		c.readLabelled(lines)
	default:
		c.readTable(text)
	}
}

const saveAsText = "save a document as plain text, and a spreadsheet as CSV UTF-8"

func lineError(line int, format string, args ...any) error {
	return errors.New(Note{line, fmt.Sprintf(format, args...)}.String())
}
