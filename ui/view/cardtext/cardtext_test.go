package cardtext

import (
	"image"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"carlo/lessons/markup"
	"carlo/ui/mathtext"
	"carlo/ui/pixel"
	"carlo/ui/theme"
)

func TestProse(t *testing.T) {
	const source = "So $$\\frac{a}{b}$$ holds.\n\n- an item that is too long\n\n> said\n\n| n | meaning |\n|--:|---|\n| 100 | a great many draws |\n\n```r\nif (x) {\n\n  y_i }\n```"
	const want = `So
         a
        ───
         b
holds.

• an item that is
  too long

│ said

  n   meaning
────────────────────
100   a great many
      draws

if (x) {

  y_i }`
	if got := strings.Join(Prose(theme.Text(theme.Braille), source, markup.Prose, 20), "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAFormulaIsKeptWholeUnlessThatCostsALine(t *testing.T) {
	for source, want := range map[string]string{
		"some words $a + b - c$":           "some words|a + b - c",
		"some words $a + b - c$ then more": "some words a + b|- c then more",
	} {
		if got := strings.Join(Prose(theme.Text(theme.Braille), source, markup.Prose, 16), "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWithPixelsOnlyFormulasAndImagesArePictures(t *testing.T) {
	s := Setter{
		Theme: theme.New(theme.Options{Pixels: &pixel.Page{Cell: image.Pt(10, 20)}}), Width: 40,
		Images: map[string]image.Image{"a.png": image.NewGray(image.Rect(0, 0, 400, 400))}, ImageRows: 5,
	}
	lines := s.Prose("words $x$\n$$\\frac{a}{b}$$\n![](a.png)", markup.Prose)
	if len(lines) != 1+3+5 || lines[0] != "words x" || strings.ContainsAny(strings.Join(lines[1:], ""), "ab─[") {
		t.Errorf("%q", lines)
	}
}

func TestAnyTextKeepsToItsWidthAndHoldsOnlyText(t *testing.T) {
	pieces := append(strings.Fields(`a word $ $$ \( \) \[ \] \frac \begin{align} \end{align} \\ \n _ ^ { } * ** | |-| - > # 1. [ ] ( ) ! [latex] &#1; &#983040; &nbsp;
		<b> </b> <i> <sub> <br> <li> <ol> <table> <tr> <td> <pre> <code> <math> <img> <!-- --> <blockquote> <details>`), "`", "```", " ", " ", "    ", "\t", "\n", "\n", "\n\n")
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "pieces"), "")
		for language := range markup.Literal + 1 {
			mathtext.Prose(markup.Parse(source, language), 10)
			markup.Faults(source, language)
			for _, line := range Prose(theme.Text(theme.Braille), source, language, 20) {
				if ansi.StringWidth(line) > 20 || strings.ContainsFunc(line, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Co) }) {
					t.Fatalf("language %d: %q gave the line %q", language, source, line)
				}
			}
		}
	})
}
