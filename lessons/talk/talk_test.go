package talk

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/lessons/markup"
	"carlo/lessons/markup/tex"
	"carlo/lessons/scene"
)

func anything(Slide) ([]tex.Fault, error) { return nil, nil }

func load(t *testing.T, source string) (Talk, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "talk.md")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(t.Context(), path, anything)
}

// slides reads a talk that must be right, without the slides' places and notes.
func slides(t *testing.T, source string) []Slide {
	t.Helper()
	talk, err := load(t, source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	for i := range talk.Slides {
		talk.Slides[i].Line, talk.Slides[i].Opens, talk.Slides[i].Notes = 0, false, ""
	}
	return talk.Slides
}

func TestASceneCanBeWrittenAsLecturersGuess(t *testing.T) {
	const want = "carlo reject/envelope --set 'proposal=beta(2, 6)' --set M=3 --seed 2 -n 1000"
	for _, lines := range []string{
		want,
		"    $ ./" + want,
		"`" + want + "`",
		"```sh\n" + want + "\n```",
		"Scene: `" + want + "`",
		"carlo run reject/envelope --set=\"proposal=beta(2, 6)\" \\\n   --set M=3 --seed=2 \\\n   --count 1e3",
		"carlo reject/envelope --set ‘proposal=beta(2, 6)’ --set M=3\n--seed 2 -n 1,000",
		"scene: reject/envelope proposal=beta(2, 6) M=3 seed=2 n=1000",
		"SCENE: Reject/Envelope, proposal = beta(2, 6), m = 3, Seed = 2, N = 1000",
		"**Scene:** reject/envelope\n**Set:** proposal=beta(2, 6); M=3\n**Seed:** 2\n**n:** 1000",
		"- seed: 2\n- n: 1000\n- scene: reject/envelope\n- proposal: \"beta(2, 6)\"\n- M: 3",
		"reject/envelope proposal=beta(2, 6)\nM=3\nSeed = 2\nn=1000",
		"scene: reject/envelope proposal=beta(2, 6)\nM = 3\nseed = 2\nDraws: 1,000",
		"~~~\nreject/envelope\nproposal=beta(2, 6)\nM=3\nseed=2\nn=1000\n~~~",
		"\tscene:\treject/envelope\n\tparams:\u00a0proposal=beta(2, 6) M=3\n\tseed: 2\n\tn: 1_000",
	} {
		s := slides(t, "# Darts\nM = 3 is enough.\n"+lines)[0]
		if got := s.Plots[0].Spec.Command(); got != want || s.Text != "M = 3 is enough." {
			t.Errorf("%q gave %s, and the text %q", lines, got, s.Text)
		}
	}
}

func TestNamedArgumentsAreNotSettings(t *testing.T) {
	const want = "carlo invert/cdf --set 'target=gamma(shape=3, rate=2)' --seed 2"
	if got := slides(t, "scene: invert/cdf target=gamma(shape=3, rate=2) seed=2")[0].Plots[0].Spec.Command(); got != want {
		t.Error(got)
	}
}

func TestTheCommandThatIsSharedIsASlide(t *testing.T) {
	spec := scene.Spec{Scene: "mh/step", Seed: 0, N: 40, Paused: true, Step: 7,
		Set: scene.Settings{{Name: "target", Value: "exp(-x^2/2) * (x > -9) * (x <= 9) / (1 --0.5) / (1+0.01*x^2+0.001*x^4)"}, {Name: "step", Value: "0.5"}}}
	for _, width := range []int{24, 40, 78, 500} {
		if got := slides(t, strings.Join(spec.CommandLines(width), "\n"))[0].Plots[0].Spec; !reflect.DeepEqual(got, spec) {
			t.Errorf("at width %d: %s", width, got.Command())
		}
	}
	for _, s := range course.Scenes() {
		if spec := scene.NewSpec(s.ID); slides(t, spec.Command())[0].Plots[0].Scene != s {
			t.Errorf("%s was not read", spec.Command())
		}
	}
}

func TestStepIsAChainsParameterAndElsewhereTheMoment(t *testing.T) {
	got := slides(t, "scene: mh/step\nstep: 4\n# Darts\nscene: reject/envelope\nstep: 4")
	if got[0].Plots[0].Spec.Command() != "carlo mh/step --set step=4 --seed 1" || got[1].Plots[0].Spec.Command() != "carlo reject/envelope --seed 1 --step 4" {
		t.Errorf("%s, and %s", got[0].Plots[0].Spec.Command(), got[1].Plots[0].Spec.Command())
	}
}

const sample = `# One
Words about $x^2$.

# Two
scene: reject/envelope
then: M=6 n=50
- [ ] no
- [x] yes
answer: Because.
`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := slides(t, sample)
	if two := want[1]; len(want) != 2 || two.Plots[0].Experiment().Command() != "carlo reject/envelope --set M=6 --seed 1 -n 50" ||
		!reflect.DeepEqual(two.Choices, []course.Choice{{Text: "no"}, {Text: "yes", Right: true}}) || two.Card.Back != "Because." {
		t.Fatalf("%+v", want)
	}
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	for name, source := range map[string]string{
		"BOM and CRLF":   "\ufeff" + swap("\n", "\r\n"),
		"UTF-16":         "\xff\xfe" + strings.Join(strings.Split(sample, ""), "\x00") + "\x00",
		"front matter":   "---\ntitle: 'A talk'\nmarp: true\n---\n" + sample,
		"rules":          "---\n" + swap("\n# Two", "---\n## Two ##") + "\n***\n",
		"underlined":     swap("# One", "One\n===", "# Two", "Two\n-----"),
		"title keys":     swap("# One", "Title: One", "# Two", "---\ntitle: Two"),
		"comments":       swap("# Two", "<!-- say\n# Not a slide\n-->\n# Two <!-- slowly -->"),
		"reveal":         swap("then: M=6 n=50", "Reveal: M=6\nthen: n=50"),
		"trailing space": swap("\n", "  \n"),
		"numbered":       swap("- [ ]", "1. []", "- [x]", "2. [X]", "# ", "#"),
		"lettered":       swap("- [ ]", "a)", "- [x]", "b)", "answer:", "Answer: B."),
		"escapes":        swap("One", "\x1b[31mOne\x1b]0;title\a", "yes", "y\u202ees\x07"),
	} {
		if got := slides(t, source); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestWordsStayWords(t *testing.T) {
	long := strings.Repeat("word ", 13)
	for source, want := range map[string]string{
		"Note: see below.\nSeen: three modes":                "Note: see below.\nSeen: three modes",
		`\n: the number of draws`:                            "n: the number of draws",
		long + "\nruns on\n- not this":                       long + "runs on\n• not this",
		"```r\n# mean\nx <- 2*a*b\n```":                      "# mean\nx <- 2*a*b",
		"```python\nseed: 1\n  n=5\n```\n$$x\na: b\n---\n$$": "seed: 1\n  n=5\nx a: b ---",
		"scene: mh/step\nAsk: is it biased?\nFit: Gaussian":  "Ask: is it biased?\nFit: Gaussian",
		"`<!--` opens a comment":                             "<!-- opens a comment",
		"carlo is a program":                                 "carlo is a program",
	} {
		if got := slides(t, "# Title\n"+source); len(got) != 1 || markup.Plain(got[0].Text, markup.Prose) != want {
			t.Errorf("%q gave %+v", source, got)
		}
	}
}

func TestCardsAreTheCoursesOrTheLecturersOwn(t *testing.T) {
	got := slides(t, "card: Week10/16\n\n---\nQ: Why?\nTruly?\nA: Because.")
	if got[0].Card.ID != "week10/16" || got[1].Card.Front != "Why?\nTruly?" || got[1].Card.Back != "Because." || !got[0].Asks() || !got[1].Asks() {
		t.Errorf("%+v", got)
	}
}

func TestEveryFaultIsToldByItsLine(t *testing.T) {
	lines := [][2]string{
		{"# One", ""},
		{"scene: reject/envelop", "did you mean reject/envelope?"},
		{"# Two", ""},
		{"scene: reject/envelope", ""},
		{"set: M=-1", "from 0.01 to"},
		{"set: target=nrmal(0,1)", "normal"},
		{"set: propsal=beta(1,1)", "did you mean proposal?"},
		{"seed: one", "whole number"},
		{"sed: 2", "did you mean seed?"},
		{"play: backwards", "normal, slow, quick or still"},
		{"show: variance", "it has algorithm, acceptance"},
		{"focus: M.2", "no argument"},
		{"then: form=x", "one of ratio, height"},
		{"then: seed=2", "not its seed"},
		{"panel: 9", "no panel 9"},
		{"xlim: 3, 1", "the lower first"},
		{"ask: later", "before or after"},
		{"scene: integrate/rate ylim=0,1", "ylim must start above 0"},
		{"scene: mh/step", "room for 2 scenes"},
		{"# Three", ""},
		{"n: 5", "its slide has none"},
		{"card: week10/99", "no card"},
		{"![a plot](plot.png)", "plot.png: no such file"},
		{"![](talk.md)", "not a PNG"},
		{"![](https://example.org/a.png)", "fetches no images"},
		{"see ![](b.png)", "a line of its own"},
		{"", ""},
		{"$$a", ""},
		{`+ \frak{g}$$`, `\frak`},
		{"so **bold", "never closed"},
		{"# Four", ""},
		{"Q: Why?", "no answer"},
		{"# Five", ""},
		{"- [ ] this", "no choice is marked"},
		{"carlo reject/envelope --set 'M=2", "never closed"},
		{"n: 1e14", "from 1 to 10,000,000,000"},
		{"--theme dark", "but not --theme"},
		{"# A reveal whose only change is refused", ""},
		{"scene: reject/envelope", ""},
		{"then: M=-1", "from 0.01 to"},
		{"# Six", ""},
		{"carlo reject/envelope --json", "but not --json"},
		{"scen: reject/tune M=2", "did you mean scene?"},
		{strings.Repeat("x", mostLine+1), "at most 5000"},
		{"```", "never closed"},
	}
	var source strings.Builder
	for _, l := range lines {
		source.WriteString(l[0] + "\n")
	}
	_, err := load(t, source.String())
	problems, ok := errors.AsType[*Problems](err)
	if !ok {
		t.Fatal(err)
	}
	told := make([]string, len(lines))
	for _, p := range problems.List {
		told[p.Line-1] += p.Text
	}
	for i, l := range lines {
		if !strings.Contains(told[i], l[1]) || l[1] == "" && told[i] != "" {
			t.Errorf("line %d, %.40q: got %q, want %q", i+1, l[0], told[i], l[1])
		}
	}
}

func TestLimitsAreStated(t *testing.T) {
	for source, want := range map[string]string{
		"":                                      "no slides",
		"# One\n\xe9":                           "line 2 is not UTF-8",
		strings.Repeat("# A\n", MostSlides+1):   fmt.Sprintf("line %d: a talk has at most", MostSlides+1),
		strings.Repeat("\n", MostBytes+1):       "larger than the limit",
		strings.Repeat("seed: 1\n", 150):        "more than 100 faults",
		strings.Repeat("a line\n", 30_000):      "too many lines",
		"# One\nscene: mh/step \\\n<!-- then\n": "line 3: the comment",
	} {
		if _, err := load(t, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %.200v, want %q", source, err, want)
		}
	}
}

func TestNoFileCrashesTheReaderOrCarriesAControlCharacter(t *testing.T) {
	pieces := []string{"\n", "\n", "\n", " ", "# ", "---", "===", "```", "<!--", "-->", "scene:", "carlo ", "reject/envelope", "--set", "-n", "M", "=", "3",
		"'", "`", "\\", "then:", "Q:", "A:", "title:", "card:", "focus:", "- [x] ", "\x1b", "[31m", "\x07", "\u009b", "\t", "é",
		"\nscene: reject/envelope\n", "\nthen: M=", "\nfocus: ", "\nshow: ", "\npanel: ", "\nxlim: ", "-1", ".", ",", "$$", "\\pause"}
	rapid.Check(t, func(r *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(r, "pieces"), "")
		talk, err := Read(t.Context(), "talk.md", source, anything)
		shown := fmt.Sprint(talk.Title, err)
		for _, s := range talk.Slides {
			shown += fmt.Sprint(s.Title, s.Text, s.Card.Front, s.Card.Back, s.Choices)
		}
		if strings.ContainsFunc(shown, func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' }) {
			r.Fatalf("%q", shown)
		}
	})
}

func TestADataFileIsFoundBesideItsTalk(t *testing.T) {
	dir := t.TempDir()
	counts := filepath.Join(dir, "Ann's counts.csv")
	if err := os.WriteFile(counts, []byte("3\n1\n4\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	const source = `scene: bayes/update data="Ann's counts.csv"`
	got, err := Read(t.Context(), filepath.Join(dir, "talk.md"), source, anything)
	if err != nil || got.Slides[0].Plots[0].Spec.Set[0].Value != counts {
		t.Errorf("%+v: %v", got, err)
	}
	if _, err := load(t, source); err == nil || !strings.Contains(err.Error(), "line 1") {
		t.Errorf("from another folder: %v", err)
	}
}

func TestKeysApplyToTheSceneAboveThem(t *testing.T) {
	s := slides(t, "seed: 2\nscene: mh/step step=0.1\npanel: 2\nxlim: -3, 3\ncarlo export mh/step --set step=9 --panel 1 --ylim 0,2\nn: 50\nthen: step=1\nanswer: So.")[0]
	left, right := s.Plots[0], s.Plots[1]
	if left.Spec.Command() != "carlo mh/step --set step=0.1 --seed 2" || left.Crop.Panel != 2 || left.Crop.X.Lo != -3 || left.Changes() ||
		right.Experiment().Command() != "carlo mh/step --set step=1 --seed 1 -n 50" || right.Crop.Panel != 1 || right.Crop.Y.Hi != 2 || s.Label(right, right.Spec) != "step = 9, seed 1" {
		t.Errorf("%+v", s)
	}
}

func TestPausesCutTheTextIntoBuilds(t *testing.T) {
	for source, want := range map[string]string{
		"- a\n\\pause\n- b \\pause c\n\n\\pause":                       "• a|• a\n• b|• a\n• b  c",
		"$$\\begin{aligned} a &= b \\\\ \\pause &= c \\end{aligned}$$": "a = b|a = b\n= c",
		"`\\pause`\n```tex\n\\pause\n```":                              "\\pause\n\\pause",
	} {
		s := slides(t, "# T\n"+source)[0]
		var shown []string
		for _, text := range append(s.Builds, s.Text) {
			shown = append(shown, markup.Plain(text, markup.Prose))
		}
		if got := strings.Join(shown, "|"); got != want {
			t.Errorf("%q gave %q", source, got)
		}
	}
}

func TestNotesAndCommentsAreTheSpeakersAlone(t *testing.T) {
	got, err := load(t, "<!-- about the file -->\n# A\nWords <!-- slowly -->\nnotes: Mention\nthe exam.\n# B")
	if err != nil || got.Slides[0].Text != "Words" || got.Slides[0].Notes != "Mention\nthe exam.\nslowly" || got.Slides[1].Notes != "" {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestWhatWouldShowRawIsAWarningAndStillPlays(t *testing.T) {
	got, err := load(t, "# A\nfine\n\n$\\odd x$")
	if err != nil || len(got.Warnings) != 1 || got.Warnings[0].Line != 4 {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestImagesAreReadFromBesideTheTalkWithinALimit(t *testing.T) {
	dir := t.TempDir()
	var small bytes.Buffer
	err := png.Encode(&small, image.NewGray(image.Rect(0, 0, 3, 2)))
	// A GIF's header alone says that it is 60,000 pixels square.
	err = errors.Join(err, os.WriteFile(filepath.Join(dir, "a b.png"), small.Bytes(), 0o600), os.WriteFile(filepath.Join(dir, "cut.png"), small.Bytes()[:45], 0o600),
		os.WriteFile(filepath.Join(dir, "huge.gif"), []byte("GIF89a\x60\xea\x60\xea\x00\x00\x00"), 0o600))
	got, readErr := Read(t.Context(), filepath.Join(dir, "talk.md"), "# A\n![](a%20b.png)", anything)
	if err != nil || readErr != nil || got.Images["a b.png"].Bounds().Dx() != 3 {
		t.Fatal(err, readErr)
	}
	for name, want := range map[string]string{"huge.gif": "60000×60000 pixels is past the limit", "cut.png": "damaged"} {
		if _, err := Read(t.Context(), filepath.Join(dir, "talk.md"), "# A\n![]("+name+")", anything); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAFitIsASceneWhoseModelIsFoundBesideTheTalk(t *testing.T) {
	dir := t.TempDir()
	model := filepath.Join(dir, "m.txt")
	if err := os.WriteFile(model, []byte("mu ~ normal(0, 1)\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := Read(t.Context(), filepath.Join(dir, "talk.md"), "# A\nFit: pumps view=pair\n# B\n$ carlo fit m.txt --method nuts --seed 2\n# C\nscene: mh/step target=m.txt", anything)
	if err != nil {
		t.Fatal(err)
	}
	if target := got.Slides[2].Plots[0].Spec.Set[0].Value; target != model {
		t.Errorf("the target is %s", target)
	}
	example, own := got.Slides[0].Plots[0].Spec, got.Slides[1].Plots[0].Spec
	if example.Command() != "carlo fit/model --set model=pumps --set view=pair --seed 1" || own.Set[0].Value != model || own.Set[1].String() != "method=nuts" || own.Seed != 2 {
		t.Errorf("%s, and %s", example.Command(), own.Command())
	}
}

func TestABackslashIsOfferedOnlyForALineThatMayBeWords(t *testing.T) {
	for body, offered := range map[string]bool{
		"n: the sample size":                    true,
		"scene: mh/step\ntarget: the posterior": true,
		"scene: mh/step\nthen: stp=3":           false,
		"![a plot](missing.png)":                false,
	} {
		if _, err := load(t, "# A\n"+body); err == nil || strings.Contains(err.Error(), "backslash") != offered {
			t.Errorf("%q: %v", body, err)
		}
	}
}

func TestALessonsSlideLacksTheWarningsThatAreBesideItsPoint(t *testing.T) {
	f := frame.Frame{Warnings: []frame.Warning{{Code: "too_few"}, {Code: "divergent"}}}
	for want, page := range map[int]course.Page{2: {N: 1000}, 1: {N: 5}, 0: {N: 5, Mute: []string{"divergent"}}} {
		page.Scene = "hmc/leapfrog"
		slide, err := fromPage(page)
		if got := slide.Shown(slide.Plots[0], f, false).Warnings; err != nil || len(got) != want {
			t.Errorf("n = %d, muting %v: %v, %v", page.N, page.Mute, got, err)
		}
	}
}

func TestALessonsSlideShowsThePlotThatItsTextIsAbout(t *testing.T) {
	slide, err := fromPage(course.Page{Scene: "mh/burnin", Plot: "second"})
	if err != nil {
		t.Fatal(err)
	}
	f := frame.Frame{Panels: []frame.Panel{{Title: "first", Height: 2}, {Title: "second", Detail: true}}}
	if got := slide.Shown(slide.Plots[0], f, false).Panels; got[1].Detail || got[1].Height <= got[0].Height {
		t.Errorf("the second plot is not to the fore: %+v", got)
	}
}
