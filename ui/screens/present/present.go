// Package present is the screen that shows a talk to a room. It keeps no progress.
package present

import (
	"slices"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/talk"
	"carlo/ui/app/screen"
	"carlo/ui/screens/player"
)

var (
	onward      = screen.Key("PgDn", "go on: more words, play, skip ahead, reveal, next slide (or n)", "pgdown", "n")
	backward    = screen.Key("PgUp", "go back (or p)", "pgup", "p")
	overviewKey = screen.Key("g", "go to any slide", "g")
	notesKey    = screen.Key("v", "view the speaker's notes", "v")
	clockKey    = screen.Key("t", "hide the clock, or show it and time from now", "t")
	blankKey    = screen.Key("b", "blank the screen", "b", "B")
	deskKey     = screen.Key("tab", "show every number and control", "tab")
	zoomKey     = screen.Key("z", "each plot alone, in turn", "z")
	otherKey    = screen.Key("x", "take the other scene's controls", "x")
	// A clicker's start button sends these by turns.
	stray = key.NewBinding(key.WithKeys("f5", "shift+f5", "esc"))
	// together holds the keys that move both scenes of a slide.
	together = key.NewBinding(key.WithKeys("space", ".", ">", ",", "<", "+", "=", "-", "_", "f", "end", "r", "home", "s"))
)

// phase is how far the lecturer has taken a slide, once all its words show.
type phase uint8

const (
	waiting phase = iota // as it opens, with any question open
	running
	done
)

// Screen shows one slide at a time, and after the last an ending.
type Screen struct {
	// Reload, if not nil, reads the talk again when one of its files changes. Now, if not nil, is the clock.
	Reload func() (talk.Talk, error)
	Now    func() time.Time

	talk talk.Talk
	// build counts the pauses that have been passed.
	index, build int
	phase        phase

	players []*player.Player
	// hand is the player whose controls the keys change, and zoom counts the presses of zoomKey.
	hand, zoom int
	shown      screen.Shown
	// desk is true while the scene is drawn as a student sees it.
	blank, desk, notes bool
	overview           *overview
	// notice stands over the footer until the next key.
	notice []string
	watch
}

// New opens a talk at a slide, counted from 0.
func New(t talk.Talk, index int) *Screen {
	return &Screen{talk: t, index: index, notice: problemLines(t.Warnings)}
}

// Init opens the first slide.
func (s *Screen) Init() tea.Cmd { return tea.Batch(s.open(s.index, 0, waiting), s.startWatching()) }

func (s *Screen) ended() bool { return s.index == len(s.talk.Slides) }

func (s *Screen) slide() talk.Slide {
	if s.ended() {
		return talk.Slide{Title: s.talk.Title, Text: "The end.", Opens: true}
	}
	return s.talk.Slides[s.index]
}

// each does the same to every player.
func (s *Screen) each(do func(*player.Player) tea.Cmd) tea.Cmd {
	cmds := make([]tea.Cmd, len(s.players))
	for i, p := range s.players {
		cmds[i] = do(p)
	}
	return tea.Batch(cmds...)
}

func (s *Screen) tell(msg tea.Msg) tea.Cmd {
	return s.each(func(p *player.Player) tea.Cmd { return p.Update(msg) })
}

func (s *Screen) atRest() bool {
	return !slices.ContainsFunc(s.players, func(p *player.Player) bool { return !p.AtRest() })
}

// play sets going the scenes that have not finished.
func (s *Screen) play() tea.Cmd {
	return s.each(func(p *player.Player) tea.Cmd {
		if p.AtRest() {
			return nil
		}
		return p.Play()
	})
}

// open shows a slide as its file has it, whatever was done to it before.
func (s *Screen) open(index, build int, at phase) tea.Cmd {
	s.tell(screen.Hidden{})
	if index != s.index {
		s.hand, s.zoom, s.notes = 0, 0, false
	}
	s.index, s.phase, s.players = index, at, nil
	slide := s.slide()
	s.build, s.hand = min(build, len(slide.Builds)), min(s.hand, max(len(slide.Plots)-1, 0))
	for _, p := range slide.Plots {
		spec := p.Spec
		o := player.Options{Slow: slide.Pace == talk.Slow, Quick: slide.Pace == talk.Quick, Focus: p.Focus, AtRest: at == done || at == waiting && slide.OpensFinished(p)}
		if at != waiting && slide.Asks() {
			spec = p.Experiment()
		}
		spec.Paused = true
		s.players = append(s.players, player.New(p.Scene, spec, o))
	}
	return tea.Batch(s.each((*player.Player).Init), s.tell(s.shown))
}

// moves reports whether a slide has more to it than its words and the picture that it opens with.
func moves(slide talk.Slide) bool {
	return slide.Asks() || slide.Plots != nil && slide.Pace != talk.Still
}

// advance does the one thing that comes next, and next names it.
func (s *Screen) advance() tea.Cmd {
	slide := s.slide()
	jumps := s.players == nil || s.shown.Still || slide.Pace == talk.Still
	switch next := s.next(); {
	case next == more:
		s.build++
	case next == nextSlide:
		return s.open(s.index+1, 0, waiting)
	case next == reveal && slide.AsksAfter && !slide.Changes():
		s.phase = done
	case next == reveal && jumps:
		return s.open(s.index, s.build, done)
	case next == reveal:
		return tea.Batch(s.open(s.index, s.build, running), s.play())
	case next == play && !jumps:
		s.phase = running
		return s.play()
	case next == play || next == skip:
		s.phase = done
		return s.each((*player.Player).Finish)
	}
	return nil
}

// move is what the onward key does.
type move string

const (
	nothing   move = ""
	more      move = "more"
	play      move = "play"
	skip      move = "skip ahead"
	reveal    move = "reveal"
	nextSlide move = "next"
)

func (s *Screen) next() move {
	switch slide := s.slide(); {
	case s.ended():
		return nothing
	case s.build < len(slide.Builds):
		return more
	case s.phase == done || !moves(slide):
		return nextSlide
	case s.phase == waiting && slide.Asks():
		return reveal
	case s.atRest():
		return nextSlide
	case slices.ContainsFunc(s.players, (*player.Player).Playing):
		return skip
	}
	return play
}

// retreat undoes a step of this slide, and from its start goes to the end of the one before.
func (s *Screen) retreat() tea.Cmd {
	switch {
	case s.phase == waiting && s.build > 0:
		s.build--
		return nil
	case s.phase != waiting || s.index == 0:
		return s.open(s.index, s.build, waiting)
	}
	before := s.talk.Slides[s.index-1]
	if moves(before) {
		return s.open(s.index-1, len(before.Builds), done)
	}
	return s.open(s.index-1, len(before.Builds), waiting)
}

// Captures takes every key from a blank screen, the overview and the notes, and those that the player wants.
func (s *Screen) Captures(msg tea.KeyPressMsg) bool {
	return s.blank || s.overview != nil && !key.Matches(msg, screen.Quit) || s.notes && key.Matches(msg, screen.Back) ||
		s.players != nil && s.players[s.hand].Captures(msg)
}

// Defers keeps a key for the controls until they have loaded.
func (s *Screen) Defers(msg tea.Msg) bool {
	return s.players != nil && !s.blank && s.overview == nil && s.players[s.hand].Defers(msg)
}

// Update handles a message.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case screen.Shown:
		s.shown = msg
		cmd = s.tell(msg)
	case screen.Look:
		if s.players != nil {
			s.players[s.hand].Place(msg, s.layout(msg))
		}
	case watchMsg:
		return s.watched(msg)
	case tea.MouseMsg, tea.PasteMsg:
		if _, pasted := msg.(tea.PasteMsg); s.players != nil && !s.blank && s.overview == nil && (s.desk || pasted) {
			cmd = s.players[s.hand].Update(msg)
		}
	case tea.KeyPressMsg:
		s.notice = nil
		cmd = s.press(msg)
	default:
		cmd = s.tell(msg)
	}
	if s.phase == running && s.atRest() {
		s.phase = done
	}
	return cmd
}

func (s *Screen) press(msg tea.KeyPressMsg) tea.Cmd {
	wordsAlone := s.players == nil
	switch {
	case s.blank && key.Matches(msg, stray):
	case s.blank:
		s.blank = false
		return s.tell(s.shown)
	case s.overview != nil:
		return s.choose(msg)
	case !wordsAlone && s.players[s.hand].Typing() && msg.Code != tea.KeyPgDown && msg.Code != tea.KeyPgUp:
		return s.players[s.hand].Update(msg)
	case key.Matches(msg, onward), wordsAlone && (msg.Code == tea.KeySpace || msg.Code == tea.KeyEnter || msg.Code == tea.KeyRight):
		return s.advance()
	case key.Matches(msg, backward), wordsAlone && msg.Code == tea.KeyLeft:
		return s.retreat()
	case key.Matches(msg, blankKey):
		s.blank = true
		return s.tell(screen.Hidden{})
	case key.Matches(msg, overviewKey):
		s.overview = &overview{selected: min(s.index, len(s.talk.Slides)-1)}
		return s.tell(screen.Hidden{})
	case key.Matches(msg, notesKey), s.notes && key.Matches(msg, screen.Back):
		s.notes = !s.notes
	case key.Matches(msg, clockKey):
		s.toggleClock()
	case key.Matches(msg, deskKey):
		s.desk = !s.desk
	case wordsAlone:
	case key.Matches(msg, zoomKey) && !s.desk:
		s.zoom++
	case key.Matches(msg, otherKey):
		s.hand = (s.hand + 1) % len(s.players)
	case key.Matches(msg, together):
		return s.tell(msg)
	default:
		return s.players[s.hand].Update(msg)
	}
	return nil
}

// Keys lists the keys for the help screen.
func (s *Screen) Keys() []key.Binding {
	keys := []key.Binding{onward, backward, overviewKey, notesKey, clockKey, blankKey}
	if len(s.players) > 1 {
		keys = append(keys, otherKey)
	}
	if s.players == nil {
		return keys
	}
	return append(append(keys, deskKey, zoomKey), slices.DeleteFunc(s.players[s.hand].Keys(), func(k key.Binding) bool {
		return k.Help().Key == deskKey.Help().Key || k.Help().Key == zoomKey.Help().Key
	})...)
}
