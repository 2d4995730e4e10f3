package deck

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func read(name, text string) (Deck, Report, error) {
	var c collector
	c.readText(text, filepath.Ext(name))
	return c.finish("deck")
}

// sides writes each card as front=back.
func sides(d Deck) string {
	var cards []string
	for _, card := range d.Cards {
		cards = append(cards, card.Front+"="+card.Back)
	}
	return strings.Join(cards, " / ")
}

func TestFilesAsPeopleWriteThem(t *testing.T) {
	for _, c := range []struct {
		name, text, want string
		noted            []int
	}{
		{"headings with text.txt", "Title\nby me\n## Question 1: Why?\n**Answer 1:** So.\n---\nQUESTION 2.\nHow?\nAnswer\nThus.", "Why?=So. / How?=Thus.", []int{2}},
		{"numbers differ.txt", "Question 1\nx\nAnswer 2\ny\nQuestion 2 is harder", "x=y\nQuestion 2 is harder", []int{3}},
		{"decorated.md", "---\ntitle: t\n---\n**Q:** x\n**A:** y\n\n2. Question: z\n   Answer: w", "x=y / z=w", nil},
		{"one line.md", "Q: x? A: y\nmore\n**Q:** z **Answer:** w\nQ: Pick A: u or B: v\nA: u", "x?=y\nmore / z=w / Pick A: u or B: v=u", nil},
		{"dutch.csv", "Vraag;Antwoord\nx;1,5", "x=1,5", nil},
		{"small letters.md", "q: x\na: y\nq: z\na: w", "x=y / z=w", nil},
		{"symbols defined.md", "Q: x\nA: where\na: shape\nq: proposal\nC:\\dir\nQ: z\nA: w", "x=where\na: shape\nq: proposal\nC:\\dir / z=w", nil},
		{"code.md", "Q: x\nA:\n```\n# note\nQ: no\n```\n# Next\nstray", "x=```\n# note\nQ: no\n```", []int{8}},
		{"brackets.md", "C: E[X] on $[0,1]$ is [half]\nC: nothing", "E[X] on $[0,1]$ is […]=E[X] on $[0,1]$ is <b>half</b>", []int{2}},
		{"table.md", "# T\n\n| Term | Definition |\n|:--|---|\n| x | y |\n", "x=y", nil},
		{"columns anywhere.csv", "id,Answers,Tags,QUESTIONS\n1,y,t,x\n2,,t,z", "x=y", []int{1, 1, 3}},
		{"numbered rows.csv", "1,x,y\n2,z,w\n", "x=y / z=w", nil},
		{"numbers asked.csv", "1,one\n2,two\n", "1=one / 2=two", nil},
		{"third column.tsv", "x\ty\tmore\nz\tw\t\n", "x=y\nmore / z=w", nil},
		{"margin.csv", ",,\n,x,y\n,z,w\n", "x=y / z=w", nil},
		{"named separator.csv", "sep=;\nx,1;y\n", "x,1=y", nil},
		{"unquoted commas.csv", "Front,Back\nIn short, x?,y, or z\nw?,1,96", "In short, x?=y, or z / w?=1,96", []int{3}},
		{"decimal commas.csv", "x 1,5;2,5\ny;3,5\n", "x 1,5=2,5 / y=3,5", nil},
		{"bars in commas.csv", "P(A|B),y\nP(B|A),z", "P(A|B)=y / P(B|A)=z", nil},
		{"commas in bars.txt", "N(0,1)|y\nU(0,1)|z", "N(0,1)=y / U(0,1)=z", nil},
		{"spaces after.csv", "x, y\nz, \"w, v\"", "x=y / z=w, v", nil},
		{"one cell.csv", "x,y\nalone\nz,w\nx,y", "x=y / z=w / x=y", []int{2, 4}},
		{"stray quote closed later.csv", "x?,\"y\nz?,5\"\n", "x?=y\nz?,5", []int{1}},
		{"quizlet dash.txt", "x - y, z - w\nburn-in - v", "x=y, z - w / burn-in=v", []int{1}},
		{"quizlet semicolons.txt", "x\ty; more;z\tw;", "x=y; more / z=w", nil},
		{"quizlet commas and semicolons.txt", "x,y, more;z,w", "x=y, more / z=w", nil},
		{"quizlet blank lines.txt", "x\ty\nmore\n\nz\tw\n\n", "x=y\nmore / z=w", nil},
		{"quizlet quotes.txt", "x\t\"y\nz\t5\"\nw\t\"all\"", "x=\"y / z=5\" / w=\"all\"", nil},
		{"quizlet open quote.txt", "x\t\"y\nz\tw", "x=\"y / z=w", nil},
		{"cloze.csv", "{{c2::x}} {{c1::y::h}},e", "x [h]=x <b>y</b>\n\ne / […] y=<b>x</b> y\n\ne", nil},
		{"anki reversed.txt", "#separator:Pipe\n#notetype column:1\nBasic (and reversed card)|x|y\nBasic (optional reversed card)|z|w|\n# aside", "x=y / y=x / z=w", []int{5}},
		{"anki saved again.csv", "#separator:tab,,\n#guid column:1,,\n#g,x,y", "x=y", nil},
		{"tagged.md", "#tags: mc\nQ: x\nA: y", "x=y", nil},
		{"comment.csv", "# MCMC deck, week 3\n#by me, today\nx,y\n# of draws,n", "x=y / # of draws=n", []int{2}},
		{"comment saved again.csv", "\"# MCMC deck\",\" week 3\"\n# heads,k\n#include, a directive\nx,y", "#include=a directive / x=y", []int{2}},
		{"hashed header.csv", "# Back,Front\ny,x", "x=y", nil},
		{"columns.txt", "#columns:Tags;Extra;Back;Front\n#separator:semicolon\nt;e;y;x", "x=y\n\ne", nil},
		{"columns of other names.txt", "#columns:Answer\tCountry\ny\tx", "x=y", nil},
		{"literal cloze.txt", "#html:false\n<b> is {{c1::bold}}\t", "<b> is […]=<b> is bold", nil},
		{"script cloze.txt", "#html:true\n\\(x^{{c1::2n}}\\)\t", "\\(x^{[…]}\\)=\\(x^{2n}\\)", nil},
		{"translated.txt", "#notetype column:1\nEinfach (beide Richtungen)\ta\tb\n基本 (裏表反転カード付き)\tc\td\nBásico (tarjeta invertida opcional)\te\tf\t\n" +
			"Простая (обратная по выбору)\tg\th\ty\nInverse functions\ti\tj", "a=b / b=a / c=d / d=c / e=f / g=h / h=g / i=j", nil},
		{"levels.md", "# Deck\nby me\n## Part\n### Why?\nSo.\n#### Example\nThis.\n\n---\n### Define f\n**Answer:** g\n## Next\n### Empty", "Why?=So.\n#### Example\nThis. / Define f=g", []int{2, 13}},
		{"underlined.md", "Prior\n-----\nBefore.\n\nPosterior\n---\nmore\n%\n```\n# code\n```", "Prior=Before. / Posterior\n\nmore=```\n# code\n```", nil},
		{"code in headings.md", "## Load?\nUse `coda::mcmc`\n## Table?\n| a | b |\n|-|-|", "Load?=Use `coda::mcmc` / Table?=| a | b |\n|-|-|", nil},
		{"tables in sections.md", "## One\n| cat | chat |\n## Two\n|dog|chien|", "cat=chat / dog=chien", []int{3}},
		{"vault.md", "---\ntags: [flashcards]\n---\n# Notes\nSome prose.\n\nx:::y <!--SR:!2026-01-01,3,250-->\n- `a::b` and [[page|z]]::w ^a1b2c3\n\nu\nv\n??\nt\n<!--SR:!2026-01-01,3,250-->\n\n`a==b==c` ==p== ==q==",
			"x=y / y=x / `a::b` and z=w / u\nv=t / t=u\nv / `a==b==c` […] q=`a==b==c` <b>p</b> q / `a==b==c` p […]=`a==b==c` p <b>q</b>", nil},
		{"anki nested.txt", "#html:true\n{{c1::a {{c2::b}}}}\t\n{{c1::open\t\n{{c1::{}}\t", "[…]=<b>a b</b> / a […]=a <b>b</b> / […]=<b>{</b>", []int{3}},
	} {
		d, report, err := read(c.name, c.text)
		var noted []int
		for _, note := range report.Notes {
			noted = append(noted, note.Line)
		}
		if err != nil || sides(d) != c.want || !slices.Equal(noted, c.noted) {
			t.Errorf("%s: %q, %v, %v\nwant %q with notes on %v", c.name, sides(d), report, err, c.want, c.noted)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	var manyDeletions strings.Builder
	for n := range 5000 {
		fmt.Fprintf(&manyDeletions, "{{c%d::%s}}", n+1, strings.Repeat("x", 100))
	}
	for _, c := range []struct{ name, text, want string }{
		{"empty.txt", "\n\n", "no cards found"},
		{"prose.md", "Notes, of a kind.\nMore, here.", "no cards found"},
		{"misspelt.txt", "Question 1\nx\nAnswer 1\ny\nQestion 2\nz\nAnswer 2\nw", "line 7: this answer has no question"},
		{"last.txt", "Question 1\nx\nAnswer 1\n", "line 1: the question “x” has no answer"},
		{"unanswered.md", "Q: x\nA: y\nQ: z\nQ: w\nA: v", "line 3: the question “z” has no answer"},
		{"two on a line.md", "Q: x A: y Q: z A: w", "has no answer"},
		{"options.md", "Q: Which? A: x B: y", "has no answer"},
		{"fence.md", "Q: x\nA: y\n```\nQ: z\nA: w", "line 3: the code block"},
		{"closed too late.csv", "x,y\nz,\"w\nv,\"u\"", "line 2: the quote"},
		{"header.tsv", "Front\tBack\nx\t\"y\nz\tw", "line 2: the quote"},
		{"anki.txt", "#separator:tab\n#guid column:one\n", "line 2: cannot read the header"},
		{"wide.csv", "a,b\nc,d\n" + strings.Repeat("x,", maxColumns+1), "limit of 256 columns"},
		{"long.txt", strings.Repeat("\n", maxLines+1), "limit of 2000000 lines"},
		{"large side.tsv", "x\t" + strings.Repeat("y", maxSide+1), "limit of 1 MiB"},
		{"nested.tsv", strings.Repeat("{{c1::", 40) + "\tx", "limit of 32"},
		{"deletions.tsv", manyDeletions.String() + "\tx", "limit of 500 deletions"},
	} {
		if _, _, err := read(c.name, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: error = %v, want %q", c.name, err, c.want)
		}
	}
}

func TestFilesThatAreNotPlainTextSayHowToSave(t *testing.T) {
	for _, c := range []struct{ name, bytes, want string }{
		{"excel.csv", "Frage;Antwort\nGr\xf6\xdfe;1,5", "line 2 is not UTF-8 text: save the file as UTF-8 (in Excel, Save As > CSV UTF-8)"},
		{"slides.pdf", "%PDF-1.4\n\xe2", saveAsText},
		{"notes.rtf", "{\\rtf1\nQ: x\\\nA: y}", saveAsText},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		if err := os.WriteFile(path, []byte(c.bytes), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, _, err := Load(path); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: error = %v, want %q", c.name, err, c.want)
		}
	}
}

func TestACardMayNameScenes(t *testing.T) {
	d, _, err := read("d.md", "Q: x\nA: y\nScene: a dark night\nScene: reject/envelope M=5 --set target='beta(2, 6)' h=x == 1\nQ: z\nA: w")
	want := []SceneLink{{"reject/envelope", []string{"M=5", "target=beta(2, 6)", "h=x == 1"}}}
	if err != nil || !reflect.DeepEqual(d.Cards[0].Scenes, want) || sides(d) != "x=y\nScene: a dark night / z=w" || d.Cards[1].Scenes != nil {
		t.Errorf("got %+v, %v", d.Cards, err)
	}
}

func TestTheExampleInTheManualLoads(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/decks.md")
	_, example, _ := strings.Cut(string(manual), "```markdown notes.md\n")
	example, _, _ = strings.Cut(example, "```")
	if _, report, readErr := read("d.md", example); err != nil || readErr != nil || report.Cards != 4 || report.Notes != nil {
		t.Errorf("%v, %v, %v", report, err, readErr)
	}
}

func FuzzReadText(f *testing.F) {
	samples, _ := filepath.Glob("testdata/*.[tcm][xsd]*")
	for _, sample := range samples {
		text, _ := os.ReadFile(sample)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"d.txt", "d.md", "d.csv"} {
			d, report, err := read(name, text)
			if err == nil && (report.Cards == 0 || report.Cards != len(d.Cards)) || strings.Contains(sides(d)+report.String(), "\x1b") {
				t.Errorf("%s: %q, %q", name, sides(d), report)
			}
			if slices.Contains(Match(d.Cards, d.Cards), -1) {
				t.Errorf("%s: a card of %q does not match itself", name, sides(d))
			}
		}
	})
}

func BenchmarkLoad20000(b *testing.B) {
	const front, back = "What does estimator %[1]d converge to as $n \\to \\infty$?", "To the expectation E[h(θ)], at the rate 1/√n, in case %[1]d."
	for name, format := range map[string]string{
		"markdown.md": "Q: " + front + "\nA: " + back + "\n\n",
		"course.txt":  "Question %[1]d\n\n" + front + "\n\nAnswer %[1]d\n\n" + back + "\n\n",
		"table.csv":   front + ",\"" + back + "\"\n",
	} {
		var text []byte
		for n := range 20_000 {
			text = fmt.Appendf(text, format, n)
		}
		path := filepath.Join(b.TempDir(), name)
		if err := os.WriteFile(path, text, 0o600); err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, report, err := Load(path); err != nil || report.Cards != 20_000 {
					b.Fatal(report, err)
				}
			}
		})
	}
}
