// Package lesson is the screen that walks through a lesson's pages.
package lesson

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/quiz/store"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
	"carlo/ui/screens/player"
	"carlo/ui/view"
)

var (
	nextKey    = screen.Key("n", "next page", "n", "pgdown")
	previous   = screen.Key("p", "previous page", "p", "pgup")
	captionKey = screen.Key("v", "swap the lesson's words for the scene and its caption", "v")
)

// Screen shows one page of a lesson at a time, and after the last its ending.
type Screen struct {
	lesson *course.Lesson
	store  *store.Store
	index  int
	shown  screen.Shown

	player *player.Player // nil on a page with no scene
	places view.Places    // of the scene, before the latest key or click
	task   task           // nil on a page that asks nothing
	board  *board         // nil on a page that is a scene with a few sentences
	ending *ending
	// caption is true while the scene's caption stands in for the page's words.
	caption bool
}

// task is what a page asks of the student.
type task interface {
	// update has each message first, and reports whether it should go no further.
	update(tea.Msg) (cmd tea.Cmd, taken bool)
	// follow is called after the player has had a message.
	follow() tea.Cmd
	// dress changes what the player would show.
	dress(screen.Look, *view.Scene)
	hints() []key.Binding
}

// New opens a lesson at a page, or at its first if there is none by that ID.
func New(lesson *course.Lesson, pageID string, s *store.Store) *Screen {
	index := slices.IndexFunc(lesson.Pages, func(p course.Page) bool { return p.ID == pageID })
	return &Screen{lesson: lesson, store: s, index: max(index, 0)}
}

// Init opens the first page.
func (s *Screen) Init() tea.Cmd { return s.open(s.index) }

func (s *Screen) page() course.Page { return s.lesson.Pages[s.index] }

func (s *Screen) place() store.Place { return store.Place{Lesson: s.lesson.ID, Page: s.page().ID} }

func (s *Screen) open(index int) tea.Cmd {
	s.tell(screen.Hidden{})
	*s = Screen{lesson: s.lesson, store: s.store, index: index, shown: s.shown}
	if index == len(s.lesson.Pages) {
		return s.end()
	}
	page, place := s.page(), s.place()
	visit := s.save(func(to *store.Store) { to.Visit(place) })
	if page.Scene == "" || len(page.Steps) > 0 {
		s.board = newBoard(page)
	}
	switch {
	case page.Scene == "":
		return visit
	case page.Predict != nil:
		return tea.Batch(visit, s.ask())
	case page.Challenge != nil:
		return tea.Batch(visit, s.challenge())
	}
	return tea.Batch(visit, s.play(page.Spec(), player.Options{Slow: page.Slow, Quick: page.Quick || s.board != nil}))
}

// play replaces the player.
func (s *Screen) play(spec scene.Spec, o player.Options) tea.Cmd {
	sc, err := course.Scene(spec.Scene)
	if err != nil {
		panic(err) // the tests open every page
	}
	s.tell(screen.Hidden{})
	o.Focus = s.page().Focus
	s.player = player.New(sc, spec, o)
	return s.player.Init()
}

// tell passes a message to the player, if there is one.
func (s *Screen) tell(msg tea.Msg) tea.Cmd {
	if s.player == nil {
		return nil
	}
	return s.player.Update(msg)
}

// savedMsg has the screen drawn again, in case the store has a problem to report.
type savedMsg struct{}

// save writes in the background, so write must not read the screen.
func (s *Screen) save(write func(to *store.Store)) tea.Cmd {
	to := s.store
	done := to.Later(func() { write(to) })
	return func() tea.Msg {
		<-done
		return savedMsg{}
	}
}

func (s *Screen) turn(to int) tea.Cmd {
	if to > len(s.lesson.Pages) {
		next := s.following()
		if next == nil {
			return screen.Pop()
		}
		s.lesson, to = next, 0
	}
	return tea.Batch(s.open(to), s.tell(s.shown))
}

func (s *Screen) following() *course.Lesson {
	if i := slices.Index(course.Lessons(), s.lesson) + 1; i < len(course.Lessons()) {
		return course.Lessons()[i]
	}
	return nil
}

func (s *Screen) typing() bool { return s.player != nil && s.player.Typing() }

// Defers keeps the keys that the page's scene is not yet ready for.
func (s *Screen) Defers(msg tea.Msg) bool {
	return s.player != nil && !s.onBoard() && s.player.Defers(msg)
}

// Captures takes the app's keys while something is being typed.
func (s *Screen) Captures(msg tea.KeyPressMsg) bool {
	asked, ok := s.task.(*prediction)
	return s.player != nil && s.player.Captures(msg) || ok && asked.typing() && msg.Text != ""
}

// Update handles a message.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	if s.task != nil {
		if cmd, taken := s.task.update(msg); taken {
			return cmd
		}
	}
	if s.onBoard() && s.board.update(msg) {
		return nil
	}
	switch msg := msg.(type) {
	case screen.Shown:
		s.shown = msg
	case screen.Look:
		if s.player != nil {
			s.places = s.player.Place(msg, s.layout(msg))
			return nil
		}
	case tea.KeyPressMsg:
		if cmd, taken := s.press(msg); taken || s.onBoard() {
			return cmd
		}
	case tea.MouseMsg, tea.PasteMsg:
		if s.onBoard() {
			return nil // the scene's controls are out of sight
		}
	}
	switch {
	case s.ending != nil:
		return s.ending.update(msg)
	case s.task != nil:
		return tea.Batch(s.tell(msg), s.task.follow())
	}
	return s.tell(msg)
}

// onBoard reports whether the page's words fill the window, and have the keys.
func (s *Screen) onBoard() bool { return s.board != nil && !s.caption }

// press handles the keys that every page has, and reports whether this was one.
func (s *Screen) press(press tea.KeyPressMsg) (tea.Cmd, bool) {
	switch {
	case s.typing():
		return nil, false
	case key.Matches(press, nextKey) && s.board != nil && s.caption:
		s.caption = false
	case key.Matches(press, nextKey), s.onBoard() && (press.Code == tea.KeySpace || press.Code == tea.KeyEnter):
		return s.turn(s.index + 1), true
	case key.Matches(press, previous) && s.index > 0:
		cmd := s.turn(s.index - 1)
		if s.board != nil {
			s.board.show(len(s.page().Steps))
		}
		return cmd, true
	case key.Matches(press, termsKey) && s.ending == nil:
		return screen.Push(s.newTerms()), true
	case s.player == nil:
		return nil, false
	// Tab turns to the next plot, if there is one.
	case key.Matches(press, captionKey), press.Code == tea.KeyTab && (s.onBoard() || s.places.Pages < 2):
		s.caption = !s.caption
	default:
		return nil, false
	}
	return nil, true
}

// Keys lists the keys for the help screen.
func (s *Screen) Keys() []key.Binding {
	keys := []key.Binding{nextKey, previous, termsKey}
	if s.onBoard() {
		keys = append(keys, s.board.hints(true)[1:]...)
	}
	if s.task != nil {
		keys = append(keys, s.task.hints()...)
	}
	if s.player != nil {
		keys = append(keys, captionKey)
	}
	if s.player != nil && !s.onBoard() {
		keys = append(keys, s.player.Keys()...)
	}
	return keys
}

func (s *Screen) counter() string { return fmt.Sprintf("%d/%d", s.index+1, len(s.lesson.Pages)+1) }

// state says, ahead of a page's own state, if progress is being lost.
func (s *Screen) state(own string) string {
	if s.store.Problem() != nil {
		return strings.TrimSuffix("not saved · "+own, " · ")
	}
	return own
}

// View draws the page.
func (s *Screen) View(look screen.Look) string {
	switch {
	case s.ending != nil:
		return s.ending.menu.Draw(look, s.ending.sheet(look))
	case s.onBoard():
		return s.boardView(look)
	}
	text, _ := view.Draw(look, s.layout(look))
	return text
}

// layout is the player's, with the page's words and keys.
func (s *Screen) layout(look screen.Look) view.Scene {
	page, layout := s.page(), s.player.Layout(look)
	layout.Section, layout.Title = s.lesson.Title, s.counter()+"  "+page.Title
	layout.Text = func(width int) []string { return prose(look.Theme, page.Text, width) }
	layout.Frame = page.Arrange(layout.Frame)
	hints := []key.Binding{screen.Key("n", "next", "n")}
	switch {
	case s.board != nil:
		hints[0] = screen.Key("v", "back to the words", "v")
	case s.task != nil:
		hints = append(s.task.hints(), hints...)
	}
	layout.Hints = append(hints, layout.Hints...)
	if s.task != nil {
		s.task.dress(look, &layout)
	}
	if s.board != nil || s.caption && !view.Large(look) && layout.Frame.Caption != "" {
		layout.Text = nil
	}
	layout.State = s.state(layout.State)
	return layout
}
