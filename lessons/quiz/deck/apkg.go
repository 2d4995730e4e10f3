package deck

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"carlo/engine/formula/lazy"
	"carlo/lessons/data/textfile"
	"carlo/lessons/markup"
)

// readPackage reads an .apkg or .colpkg: a zip that holds a SQLite collection.
func (c *collector) readPackage(path string) error {
	c.report.Format = "Anki package"
	archive, err := zip.OpenReader(path)
	if err != nil {
		return fmt.Errorf("damaged Anki package: %w", err)
	}
	defer archive.Close()
	entry := collectionEntry(archive.File)
	if entry == nil {
		return errors.New("this archive holds no Anki collection: " + saveAsText)
	}
	unpacked, err := os.CreateTemp("", "carlo-*.anki2")
	if err != nil {
		return fmt.Errorf("no room to unpack it: %s", err.Error())
	}
	defer os.Remove(unpacked.Name())
	if err := errors.Join(unpack(unpacked, entry), unpacked.Close()); err != nil {
		return fmt.Errorf("unpacking its collection: %s", err.Error())
	}
	if err := c.readCollection(unpacked.Name()); err != nil {
		return fmt.Errorf("reading its collection: %w", err)
	}
	return nil
}

// collectionEntry picks the newest collection. An older one beside it is a
// decoy that asks old versions of Anki to update.
func collectionEntry(entries []*zip.File) *zip.File {
	for _, name := range []string{"collection.anki21b", "collection.anki21", "collection.anki2"} {
		if at := slices.IndexFunc(entries, func(entry *zip.File) bool { return entry.Name == name }); at >= 0 {
			return entries[at]
		}
	}
	return nil
}

func unpack(w io.Writer, entry *zip.File) error {
	if entry.UncompressedSize64 > maxUnpacked {
		return textfile.TooLarge(maxUnpacked)
	}
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if !strings.HasSuffix(entry.Name, "b") {
		return textfile.Copy(w, content, maxUnpacked)
	}
	decoder, err := zstd.NewReader(content, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128*textfile.MiB))
	if err != nil {
		return err
	}
	defer decoder.Close()
	return textfile.Copy(w, decoder, maxUnpacked)
}

// addPackagedNote adds a card for each ordinal: that of a template, or a cloze number less 1.
func (c *collector) addPackagedNote(guid string, kind noteType, fields []string, ordinals []int) {
	if len(kind.templates) == 0 || len(ordinals) == 0 {
		c.note(0, "skipped: the package has no card for the note %s", excerpt(fields[0]))
		return
	}
	filler, deleted := templateFiller{fields: map[string]string{}, clozes: map[string]cloze{}}, []int{}
	for i, name := range kind.fields[:min(len(kind.fields), len(fields))] {
		filler.fields[name] = fields[i]
		if hasCloze(fields[i]) {
			text, ok := c.readCloze(Card{Front: fields[i], Markup: markup.HTML})
			if !ok {
				return
			}
			filler.clozes[name], deleted = text, text.allNumbers(deleted)
		}
	}
	noteID := c.nextNote()
	for _, ordinal := range ordinals {
		// A cloze note's cards all share its one template.
		template := kind.templates[max(0, min(ordinal, len(kind.templates)-1))]
		filler.number = ordinal + 1
		if c.err != nil {
			return
		}
		if template.isCloze && !slices.Contains(deleted, filler.number) {
			c.note(0, "skipped: card %d of %s has no deletion", filler.number, excerpt(fields[0]))
			continue
		}
		front, back := filler.fill(template.front, false), filler.fill(template.back, true)
		if at := answerRule().FindStringIndex(back); at != nil && repeats(back[:at[0]], front) {
			back = back[at[1]:]
		}
		if kind.hidingRules != "" {
			page := fmt.Sprintf(`<style>%s</style><div class="card card%d"><div id="qa">`, kind.hidingRules, filler.number)
			front, back = page+front, page+back
		}
		c.add(Card{GUID: cardGUID(guid, filler.number), NoteID: noteID, Front: front, Back: back, Markup: markup.HTML})
	}
}

var answerRule = lazy.Regexp(`(?i)<hr id=["']?answer["']? ?/?>`)

// repeats reports whether the top of an answer adds nothing to the question, which stays on the screen.
func repeats(top, front string) bool {
	return top == front || isBlank(top, markup.HTML) || markup.Plain(top, markup.HTML) == markup.Plain(front, markup.HTML)
}
