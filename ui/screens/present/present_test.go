package present

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/course"
	"carlo/lessons/quiz/deck"
	"carlo/lessons/scene/scenetest"
	"carlo/lessons/talk"
	"carlo/ui/app/screen"
	"carlo/ui/screens/player"
	"carlo/ui/theme"
)

// room shows a talk as the app would, with autoplay off so that no test waits for an animation.
type room struct {
	*testing.T
	*Screen
	inbox chan tea.Msg
}

func newRoom(t *testing.T, slides talk.Talk) room {
	r := room{t, New(slides, 0), make(chan tea.Msg)}
	r.run(tea.Batch(r.Init(), r.Update(screen.Shown{Still: true})))
	r.settle()
	return r
}

func read(t *testing.T, source string) talk.Talk {
	t.Helper()
	slides, err := talk.Read(t.Context(), "talk.md", source, Fits)
	if err != nil {
		t.Fatal(err)
	}
	return slides
}

func (r room) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	go func() {
		select {
		case r.inbox <- cmd():
		case <-r.Context().Done():
		}
	}()
}

// settle delivers messages until the player has drawn what it was asked to.
func (r room) settle() {
	for slices.ContainsFunc(r.players, (*player.Player).Working) {
		switch msg := (<-r.inbox).(type) {
		case tea.BatchMsg:
			for _, cmd := range msg {
				r.run(cmd)
			}
		default:
			r.run(r.Update(msg))
		}
	}
}

// press returns the screen after some keys.
func (r room) press(codes ...rune) string {
	for _, code := range codes {
		r.run(r.Update(tea.KeyPressMsg{Code: code}))
		r.settle()
	}
	return r.at(80, 24)
}

func (r room) at(width, height int) string {
	return ansi.Strip(r.View(screen.Look{Width: width, Height: height, Theme: theme.New(theme.Options{Heavy: true})}))
}

func (r room) want(text string, shown bool, phrases ...string) {
	r.Helper()
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) != shown {
			r.Errorf("%q shown: want %t\n%s", phrase, shown, text)
		}
	}
}

const sample = `# Squares $x^2$
# Darts
carlo reject/envelope --set M=4 -n 400
# How many?
scene: reject/envelope M=4 n=400
- [ ] A half
- [x] A quarter
answer: Areas.
# A card
Q: Why?
A: Because.`

func TestPgDnGivesTheTalkAndPgUpUndoesIt(t *testing.T) {
	r := newRoom(t, read(t, sample))
	screens := []string{r.press()}
	for _, step := range [][2][]string{
		{{"Darts", "dart 0", "PgDn play"}, nil},
		{{"at rest", "dart 400", "exact 25"}, nil},
		{{"How many?", "A half", "PgDn reveal"}, {"✓", "Areas", "25"}},
		{{"✓ B  A quarter", "Areas.", "exact 25"}, {"A half"}},
		{{"Why?"}, {"Because"}},
		{{"Why?", "Because."}, nil},
		{{"The end", "Squares x²"}, nil},
	} {
		text := r.press(tea.KeyPgDown)
		r.want(text, true, step[0]...)
		r.want(text, false, step[1]...)
		screens = append(screens, text)
	}
	r.want(r.press(tea.KeyPgDown), true, "The end")
	for i := len(screens) - 2; i >= -1; i-- {
		if got := r.press(tea.KeyPgUp); got != screens[max(i, 0)] {
			t.Errorf("going back to screen %d gave\n%s", i, got)
		}
	}
}

func TestControlsAreLiveAndASlideForgetsThem(t *testing.T) {
	r := newRoom(t, read(t, sample))
	played := r.press(tea.KeyPgDown, tea.KeyPgDown)
	r.want(r.press(tea.KeyRight, 's'), true, "exact 20", "seed 2", "dart 400")
	r.want(r.press(tea.KeyTab), true, "draw Y", "proposal")
	if again := r.press(tea.KeyTab, tea.KeyPgUp, tea.KeyPgDown); again != played {
		t.Errorf("the slide played differently:\n%s", again)
	}
}

func TestABlankScreenComesBackWhereItWas(t *testing.T) {
	r := newRoom(t, read(t, sample))
	before := r.press(tea.KeyPgDown)
	if blank := r.press('b', tea.KeyF5, tea.KeyEscape); blank != "" {
		t.Errorf("not blank:\n%s", blank)
	}
	if after := r.press(tea.KeyPgDown, tea.KeyF5); after != before {
		t.Errorf("came back as\n%s", after)
	}
}

func TestWordsThatCannotFitAreRefusedAndEveryCardFits(t *testing.T) {
	_, err := talk.Read(t.Context(), "talk.md", "# A\n\n# B\nscene: mh/step\n"+strings.Repeat("- a point\n", sceneRows+1), Fits)
	if err == nil || !strings.Contains(err.Error(), "line 3: these words take 9 lines") {
		t.Error(err)
	}
	for _, card := range deck.Builtin().Cards {
		read(t, "# To the room\ncard: "+card.ID)
	}
}

func builtin(t *testing.T, name string) talk.Talk {
	source, _ := talk.Builtin(name)
	slides := read(t, source)
	if slides.Warnings != nil {
		t.Error(name, slides.Warnings)
	}
	return slides
}

func TestEverySlideOfEveryTalkAndLessonShowsWhole(t *testing.T) {
	talks := map[string]talk.Talk{}
	for _, name := range talk.Names() {
		talks[name] = builtin(t, name)
	}
	for _, lesson := range course.Lessons() {
		slides, err := talk.FromLesson(lesson, Fits)
		if err != nil {
			t.Fatal(err)
		}
		for _, slide := range slides.Slides {
			if _, err := Fits(slide); err != nil && slide.Builds == nil {
				t.Errorf("%s, %s: %v", lesson.ID, slide.Title, err)
			}
		}
		// The lessons' own tests play all their scenes.
		if lesson.ID == "bayes" || lesson.ID == "reject" {
			talks[lesson.ID] = slides
		}
	}
	for name, slides := range talks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for r := newRoom(t, slides); !r.ended(); r.press(tea.KeyPgDown) {
				r.checkWhole()
			}
		})
	}
}

func (r room) checkWhole() {
	slide, small := r.slide(), r.at(80, 24)
	// A fit opens on its model, which has no axes.
	if found := scenetest.Blemish(small); found != "" || slide.Plots != nil && !strings.ContainsAny(small, "┬┴└") && !strings.Contains(small, "a ~ flat") {
		r.Errorf("%s has no plot, or shows %q:\n%s", slide.Title, found, small)
	}
	for i, p := range slide.Plots {
		if r.phase == done && p.Numbers != nil && len(slide.Shown(p, r.players[i].Frame(), false).Readouts) != len(p.Numbers) {
			r.Errorf("%s lacks one of %v", slide.Title, p.Numbers)
		}
	}
	for _, size := range [][2]int{{30, 8}, {80, 24}, {106, 30}, {160, 48}} {
		lines := strings.Split(r.at(size[0], size[1]), "\n")
		for _, line := range lines {
			if len(lines) != size[1] || ansi.StringWidth(line) > size[0] && size[0] >= 80 {
				r.Fatalf("%s overflows %v:\n%s", slide.Title, size, strings.Join(lines, "\n"))
			}
		}
	}
}

func TestPausesComeOneAtATimeAndNothingMoves(t *testing.T) {
	r := newRoom(t, read(t, "# Steps\nfirst\n\\pause\n$$\\frac{a}{b}$$\n\\pause\nQ: Why?\nA: So.\n# Next"))
	opening := r.press()
	r.want(opening, false, "─── ", "Why?")
	r.want(opening, true, "first", "PgDn more..")
	second := r.press(tea.KeyPgDown)
	r.want(second, false, "Why?")
	if strings.Index(second, "first") != strings.Index(opening, "first") || !strings.Contains(second, " ───\n") {
		t.Errorf("%s\nthen%s", opening, second)
	}
	r.want(r.press(tea.KeyPgDown), true, "Why?", "PgDn reveal")
	r.want(r.press(tea.KeyPgDown, tea.KeyPgDown, tea.KeyPgUp), true, "first", "So.")
	if again := r.press(tea.KeyPgUp, tea.KeyPgUp, tea.KeyPgUp); again != opening {
		t.Errorf("going back gave\n%s", again)
	}
}

func TestTwoScenesPlayTogetherEachWithItsOwnPanelAndControls(t *testing.T) {
	r := newRoom(t, read(t, "# Two\nscene: reject/envelope M=4 n=400 panel=1 xlim=0,0.04\nshow: acceptance\nscene: reject/envelope M=8 n=400 panel=2\nshow: acceptance"))
	played := r.press(tea.KeyPgDown)
	r.want(played, true, "› M = 4", "M = 8", "exact 25", "exact 12.5", "0.04", "PgDn next")
	if strings.Count(played, "the darts") != 1 || strings.Count(played, "the kept draws") != 1 {
		t.Errorf("not one panel each:\n%s", played)
	}
	changed := r.press('x', tea.KeyRight)
	r.want(changed, true, "exact 25")
	r.want(changed, false, "exact 12.5", "› M = 4")
}

func TestAQuestionMayStandOverAFinishedRun(t *testing.T) {
	r := newRoom(t, read(t, "# How many were kept?\nscene: reject/envelope M=4 n=400\nask: after\nanswer: A quarter."))
	r.want(r.press(), true, "dart 400", "PgDn reveal")
	r.want(r.press(), false, "exact 25", "quarter")
	r.want(r.press(tea.KeyPgDown), true, "dart 400", "exact 25", "A quarter.")
}

func TestNoKeyShowsThePlotThatAnswersAnOpenQuestion(t *testing.T) {
	lesson, _ := course.FindLesson("laplace")
	slides, err := talk.FromLesson(lesson, Fits)
	if err != nil {
		t.Fatal(err)
	}
	slides.Slides = slides.Slides[1+slices.IndexFunc(lesson.Pages, func(p course.Page) bool { return p.ID == "centre" }):]
	r := newRoom(t, slides)
	r.want(r.press()+r.press('z')+r.press('z')+r.press(tea.KeyTab), false, "log density")
	r.want(r.press(tea.KeyPgDown), true, "log density")
}

func TestTheOverviewJumpsAndNotesWaitForTheirKey(t *testing.T) {
	r := newRoom(t, read(t, strings.Repeat("# Filler\n", 11)+"# Twelfth\nnotes: Slow down.\n# Last"))
	r.want(r.press('g'), true, "12  Twelfth")
	r.want(r.press(tea.KeyDown, tea.KeyEscape), true, " 1/13")
	slide := r.press('g', '1', '2', tea.KeyEnter)
	r.want(slide, true, "Twelfth", "12/13")
	r.want(slide, false, "Slow down.")
	r.want(r.press('v'), true, "Slow down.", "next: Last")
	r.want(r.press(tea.KeyPgDown, tea.KeyPgUp), false, "Slow down.")
}

func TestSavingReloadsAtTheSameSlideAndAFaultKeepsTheTalk(t *testing.T) {
	path, now := filepath.Join(t.TempDir(), "talk.md"), time.Date(2026, 3, 2, 9, 5, 0, 0, time.UTC)
	load := func(source string) (talk.Talk, error) {
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		return talk.Load(t.Context(), path, Fits)
	}
	first, _ := load("# A\n# B\nold")
	r := newRoom(t, first)
	r.Now, r.watch = func() time.Time { return now.Add(12 * time.Minute) }, watch{began: now}
	save := func(source string) string {
		msg := watchMsg{owner: r.Screen, read: true}
		msg.talk, msg.err = load(source)
		r.Update(msg)
		return r.press()
	}
	r.press(tea.KeyPgDown)
	r.want(save("# New\n# A\n# B\nfresh"), true, "fresh", "3/3", "09:17 · 12 min")
	r.want(save("# B\nscene: none/such"), true, "fresh", "Not reloaded: line 2")
	r.want(save("# C\n$\\odd$"), true, "1/1", "line 2: carlo does not know")
	r.want(r.press('t'), false, "line 2", "09:17")
}

func TestAFormulaWithNoRoomIsFlattenedAndReported(t *testing.T) {
	slides := read(t, "# T\n"+strings.Repeat("$$\\frac{a}{b}$$\n", 8))
	r := newRoom(t, slides)
	if len(slides.Warnings) != 1 || strings.Count(r.press('t'), "a/b") != 8 || strings.Contains(r.at(80, 40), "a/b") {
		t.Errorf("%v\n%s", slides.Warnings, r.press())
	}
}

func BenchmarkSlide(b *testing.B) {
	slides, err := talk.Read(b.Context(), "talk.md", "# T\nSome **words**, and $x^2$.\n$$\\frac{f(x)}{g(x)} \\le \\sum_{i=1}^n w_i$$\n- [ ] a\n- [x] b\nanswer: So.", Fits)
	if err != nil {
		b.Fatal(err)
	}
	s, look := New(slides, 0), screen.Look{Width: 160, Height: 48, Theme: theme.New(theme.Options{})}
	for b.Loop() {
		s.View(look)
	}
}

func TestNotesShowBesideTheScenesMessage(t *testing.T) {
	r := newRoom(t, read(t, "# A\nscene: invert/cdf\nnotes: Slow down."))
	r.want(r.press('y', 'v'), true, "carlo invert/cdf", "Slow down.")
}
