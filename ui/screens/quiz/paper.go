package quiz

import (
	"fmt"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/data/textfile"
	"carlo/lessons/quiz/question"
	"carlo/lessons/quiz/review"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/screen"
	"carlo/ui/view/sheet"
)

// Setting says which marked questions are asked, and how.
type Setting struct {
	Filter question.Filter
	Seed   uint64
	// Exam holds back all marks until the paper is handed in.
	Exam bool
	// Retry, if not nil, holds the IDs of the kinds to ask, in place of the filter's.
	Retry []string
}

// kinds returns those that a round of practice draws on.
func (s Setting) kinds() (kinds []question.Kind) {
	if s.Retry == nil {
		return question.Kinds(s.Filter)
	}
	for _, id := range s.Retry {
		if k, ok := question.Find(id); ok {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// Practice asks rounds of questions, and marks each at once.
func Practice(s *store.Store, filter question.Filter) screen.Screen {
	return NewPaper(s, Setting{Filter: filter, Seed: FreshSeed()})
}

// Exam sets a fresh paper.
func Exam(s *store.Store, filter question.Filter) screen.Screen {
	return NewPaper(s, Setting{Filter: filter, Seed: FreshSeed(), Exam: true})
}

// Paper is a run of marked questions. After the last comes the result: first
// the page from which an exam is handed in, and then the score.
type Paper struct {
	store   *store.Store
	setting Setting
	// round counts the rounds of practice before this one.
	round int

	questions []*questionView
	// at indexes the questions, and is their number while the result shows.
	at int
	// left is the question last on screen.
	left       int
	result     *resultView
	scored     bool
	strayEnter strayEnter
	look       screen.Look
}

type setMsg struct {
	paper     *Paper
	questions question.Paper
}

// NewPaper returns the screen for a setting, whose filter must pass some question.
func NewPaper(s *store.Store, setting Setting) *Paper { return &Paper{store: s, setting: setting} }

// Init writes the questions, some of which take a simulation.
func (p *Paper) Init() tea.Cmd {
	s, round := p.setting, p.round
	p.questions, p.at, p.result, p.scored = nil, 0, nil, false
	return func() tea.Msg {
		if s.Exam {
			return setMsg{p, question.Exam(s.Filter, s.Seed, question.ExamLength)}
		}
		if s.Retry != nil {
			return setMsg{p, question.Each(s.kinds(), s.Seed)}
		}
		return setMsg{p, question.Round(s.kinds(), s.Seed, round)}
	}
}

// Defers keeps what is typed while the questions are set.
func (p *Paper) Defers(tea.Msg) bool { return len(p.questions) == 0 }

// Captures takes the keys of a number being typed. In an exam it takes esc and
// q too, so that a slip of the finger cannot throw the paper away.
func (p *Paper) Captures(press tea.KeyPressMsg) bool {
	q, back := p.current(), key.Matches(press, screen.Back)
	switch {
	case q == nil:
		return back && p.result != nil && !p.scored
	case back:
		return p.setting.Exam || p.scored
	}
	return q.typing() || key.Matches(press, screen.Quit) && p.setting.Exam && !p.scored
}

// Update handles a message.
func (p *Paper) Update(msg tea.Msg) tea.Cmd {
	if look, ok := msg.(screen.Look); ok {
		p.look = look
		if p.questions != nil {
			on, page := p.page(look)
			on.Measure(look, page)
		}
	}
	if set, ok := msg.(setMsg); ok && set.paper == p {
		for i, q := range set.questions {
			p.questions = append(p.questions, newQuestionView(q))
			if q.Part != nil {
				p.questions[i].earlier = p.questions[i-q.Part.Index : i]
			}
		}
	}
	press, _ := msg.(tea.KeyPressMsg)
	switch {
	case len(p.questions) == 0 || p.strayEnter.ignores(msg, p.current(), time.Now()):
		return nil
	case p.at == len(p.questions) && !p.scored && key.Matches(press, keys.previous, screen.Back):
		return p.goTo(p.left)
	case p.at == len(p.questions):
		return p.result.Update(msg)
	}
	q := p.questions[p.at]
	p.left = p.at
	// While a number is being typed, letters and arrows belong to the field.
	command := !q.typing() || press.Code == tea.KeyTab || press.Code == tea.KeyEscape
	navigating := command && (p.setting.Exam || p.scored)
	switch {
	case navigating && key.Matches(press, screen.Back, screen.Quit):
		return p.goTo(len(p.questions))
	case navigating && key.Matches(press, keys.previous):
		return p.goTo(max(p.at-1, 0))
	case navigating && key.Matches(press, keys.next):
		return p.goTo(p.at + 1)
	case q.marked && goesOn(&q.Sheet, msg):
		q.picture.stop()
	case q.marked:
		return q.study(msg, p.look)
	case !q.answer(msg):
		return nil
	case !p.setting.Exam:
		review.Mark(p.store, q.Question, q.mark(), time.Now())
		return p.goTo(p.at)
	}
	return p.goTo(p.at + 1)
}

// current is the question on screen, or nil on the result.
func (p *Paper) current() *questionView {
	if p.at == len(p.questions) {
		return nil
	}
	return p.questions[p.at]
}

func (p *Paper) goTo(at int) (cmd tea.Cmd) {
	p.at = at
	switch {
	case at < len(p.questions) && p.questions[at].marked:
		cmd = p.questions[at].study(nil, p.look)
	case at < len(p.questions) || p.scored:
	case p.setting.Exam:
		p.result = p.handInPage()
	default:
		p.result, p.scored = p.scorePage(), true
	}
	return cmd
}

func (p *Paper) handIn() tea.Cmd {
	for _, q := range p.questions {
		review.Mark(p.store, q.Question, q.mark(), time.Now())
	}
	score := p.score()
	p.store.RecordExam(store.Exam{At: time.Now(), Lesson: p.setting.Filter.Lesson, Seed: p.setting.Seed, Right: score.Right, Asked: score.Asked})
	p.result, p.scored = p.scorePage(), true
	return nil
}

func (p *Paper) section() string {
	if p.setting.Exam {
		return "Exam"
	}
	return "Questions"
}

// View draws a question or the result.
func (p *Paper) View(look screen.Look) string {
	if p.questions == nil {
		return sheet.Waiting(look, p.section(), "Setting the questions…")
	}
	on, page := p.page(look)
	return on.Draw(look, page)
}

func (p *Paper) page(look screen.Look) (on view, page sheet.Page) {
	t := look.Theme
	if q := p.current(); q == nil {
		on, page = p.result, p.result.page(t)
		page.Hints = append(page.Hints, screen.Back)
	} else {
		on, page = q, q.page(look)
		page.Label = fmt.Sprintf("%d of %d · %s", p.at+1, len(p.questions), page.Label)
		page.Hints = append(page.Hints, hint("shift+tab", "previous", p.setting.Exam && !p.scored && p.at > 0),
			hint("← →", "other answers", p.scored), hint("esc", "the score", p.scored), hint("esc", "stop", !p.scored))
	}
	page.Section, page.State, page.Notices = p.section(), fmt.Sprintf("seed %d", p.setting.Seed), sheet.Trouble(p.store.Problem())
	marks := make([]string, len(p.questions))
	for i, q := range p.questions {
		switch {
		case q.marked:
			marks[i] = tick(t, q.verdict.Right)
		case q.unanswered == nil && p.setting.Exam:
			marks[i] = t.Knob
		default:
			marks[i] = t.Muted("·")
		}
		page.Tag += marks[i]
	}
	page.Side = func(width, height int) []string {
		return sideList(t, "The paper", len(p.questions), p.at, width, height, func(i int) (string, string) {
			return marks[i], fmt.Sprintf("%2d %s", i+1, textfile.OneLine(p.questions[i].task()))
		})
	}
	return on, page
}

// Keys lists the keys for the help screen.
func (p *Paper) Keys() []key.Binding {
	next, previous := keys.next, keys.previous
	next.SetEnabled(p.setting.Exam || p.scored)
	previous.SetEnabled(next.Enabled())
	return []key.Binding{keys.pick, sheet.Enter, keys.skip, next, previous, keys.scene, keys.page, sheet.Up, sheet.Down, sheet.PageUp, sheet.PageDown}
}
