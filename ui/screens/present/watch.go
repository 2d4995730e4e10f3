package present

import (
	"errors"
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"carlo/lessons/data/textfile"
	"carlo/lessons/talk"
	"carlo/ui/app/screen"
)

// lookEvery is how often the talk's files and the clock are looked at.
const lookEvery = 250 * time.Millisecond

// watch is the state of the clock, and of the files.
type watch struct {
	began, now time.Time
	hideClock  bool
	files      []string
	// stamp is that of the files when they were read, and seen that at the last look.
	stamp, seen string
}

// watchMsg is a look at the files. It has a talk or an error if they were read again.
type watchMsg struct {
	owner *Screen
	stamp string
	read  bool
	talk  talk.Talk
	err   error
}

func (s *Screen) startWatching() tea.Cmd {
	if s.Now != nil {
		s.began, s.now = s.Now(), s.Now()
	}
	if s.Reload != nil {
		s.files = s.talk.Files
		s.stamp = textfile.Stamp(s.files)
	}
	return s.look()
}

// look reads the files once they have changed and then held still, so that half a save is not shown.
func (s *Screen) look() tea.Cmd {
	if s.Now == nil && s.Reload == nil {
		return nil
	}
	w, reload := s.watch, s.Reload
	return tea.Tick(lookEvery, func(time.Time) tea.Msg {
		msg := watchMsg{owner: s, stamp: textfile.Stamp(w.files)}
		msg.read = msg.stamp != w.stamp && msg.stamp == w.seen
		if msg.read {
			msg.talk, msg.err = reload()
		}
		return msg
	})
}

func (s *Screen) watched(msg watchMsg) tea.Cmd {
	if msg.owner != s {
		return nil
	}
	if s.Now != nil {
		s.now = s.Now()
	}
	s.seen = msg.stamp
	if !msg.read {
		return s.look()
	}
	s.stamp = msg.stamp
	if msg.talk.Files != nil {
		s.files = msg.talk.Files
	}
	if msg.err == nil {
		return tea.Batch(s.adopt(msg.talk), s.look())
	}
	s.notice = []string{"Not reloaded: " + textfile.OneLine(msg.err.Error())}
	if problems, ok := errors.AsType[*talk.Problems](msg.err); ok {
		s.notice = problemLines(problems.List)
		s.notice[0] = "Not reloaded: " + s.notice[0]
	}
	return s.look()
}

// findIn returns the index of the present slide in a talk that was edited: by its title if that is still there, or else by its place.
func (s *Screen) findIn(edited talk.Talk) int {
	if s.ended() {
		return len(edited.Slides)
	}
	title := s.slide().Title
	titled := func(slides []talk.Slide) (at []int) {
		for i, slide := range slides {
			if slide.Title == title {
				at = append(at, i)
			}
		}
		return at
	}
	before, now := titled(s.talk.Slides), titled(edited.Slides)
	if len(now) == len(before) || len(now) > 0 && title != "" {
		return now[min(slices.Index(before, s.index), len(now)-1)]
	}
	return min(s.index, len(edited.Slides)-1)
}

// adopt shows a talk that was edited, at the same slide and as far through it.
func (s *Screen) adopt(t talk.Talk) tea.Cmd {
	index, build, at := s.findIn(t), s.build, waiting
	s.talk, s.index, s.overview, s.notice = t, index, nil, problemLines(t.Warnings)
	if s.phase != waiting && moves(s.slide()) {
		build, at = len(s.slide().Builds), done
	}
	cmd := s.open(index, build, at)
	if s.blank {
		return tea.Batch(cmd, s.tell(screen.Hidden{}))
	}
	return cmd
}

// problemLines gives the first few problems, for a notice.
func problemLines(problems []talk.Problem) (lines []string) {
	const most = 2
	for _, p := range problems[:min(len(problems), most)] {
		lines = append(lines, textfile.OneLine(p.String()))
	}
	if len(problems) > most {
		lines = append(lines, fmt.Sprintf("and %d more: --check lists them all", len(problems)-most))
	}
	return lines
}

func (s *Screen) toggleClock() {
	s.hideClock = !s.hideClock
	if !s.hideClock {
		s.began = s.now
	}
}

// clock gives the time of day, and how long the talk has run.
func (s *Screen) clock() string {
	if s.Now == nil || s.hideClock {
		return ""
	}
	return fmt.Sprintf("%s · %d min", s.now.Format("15:04"), int(s.now.Sub(s.began).Minutes()))
}
