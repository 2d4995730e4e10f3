package lesson

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/quiz/store"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
	"carlo/ui/screens/player"
	"carlo/ui/theme"
	"carlo/ui/view"
)

var hintKey = screen.Key("h", "hint", "h")

// challenge judges the controls again whenever they change.
type challenge struct {
	*Screen
	course.Challenge

	attempt scene.Settings // the last sent to be judged
	cancel  context.CancelFunc
	verdict *course.Verdict
	hint    int // 0 shows the task
}

type verdictMsg struct {
	owner   *challenge
	attempt scene.Settings
	verdict course.Verdict
}

func (s *Screen) challenge() tea.Cmd {
	page := s.page()
	s.task = &challenge{Screen: s, Challenge: *page.Challenge, cancel: func() {}}
	return s.play(page.Spec(), player.Options{AtRest: true, Quick: page.Quick, Allows: page.Allows,
		Locked: func(name string) bool { return !slices.Contains(page.Challenge.Free, name) }})
}

// follow judges the settings on screen, unless that has been done.
func (c *challenge) follow() tea.Cmd {
	instance, page := c.player.Instance(), c.page()
	if instance == nil || c.player.Typing() {
		return nil
	}
	var attempt scene.Settings
	for _, name := range c.Free {
		attempt = append(attempt, scene.Setting{Name: name, Value: instance.Scene.Value(instance.Spec.Set, name)})
	}
	if slices.Equal(attempt, c.attempt) {
		return nil
	}
	c.cancel()
	ctx, cancel := context.WithCancel(context.Background())
	c.attempt, c.cancel = attempt, cancel
	return func() tea.Msg {
		verdict, err := page.Judge(ctx, attempt)
		if err != nil {
			return nil // cancelled: the settings are known to be good
		}
		return verdictMsg{c, attempt, verdict}
	}
}

func (c *challenge) update(msg tea.Msg) (tea.Cmd, bool) {
	switch msg := msg.(type) {
	case verdictMsg:
		if msg.owner != c || !slices.Equal(msg.attempt, c.attempt) {
			break
		}
		c.verdict = &msg.verdict
		if place := c.place(); msg.verdict.Passed() {
			return c.save(func(to *store.Store) { to.Pass(place) }), true
		}
	case tea.KeyPressMsg:
		if key.Matches(msg, hintKey) && !c.player.Typing() {
			c.hint, c.caption = (c.hint+1)%(len(c.Hints)+1), false
			return nil, true
		}
	}
	return nil, false
}

func (c *challenge) hints() []key.Binding { return []key.Binding{hintKey} }

func (c *challenge) dress(look screen.Look, layout *view.Scene) {
	t, role, lead, text := look.Theme, frame.Estimate, "Challenge.", c.page().Text
	switch {
	case c.verdict != nil && c.verdict.Passed():
		role, lead, text = frame.Accepted, "✓ Repaired.", c.Explain
	case c.hint > 0:
		lead, text = fmt.Sprintf("Hint %d of %d.", c.hint, len(c.Hints)), c.Hints[c.hint-1]
	}
	layout.Text = func(width int) []string {
		return append(led(t, role, lead, text, width), c.score(t, width)...)
	}
}

// score writes each goal beside the median of the trials.
func (c *challenge) score(t *theme.Theme, width int) []string {
	if c.verdict == nil {
		return []string{t.Muted("judging…")}
	}
	parts := []string{t.Muted(fmt.Sprintf("median of %d runs:", course.Trials))}
	tick := func(met bool, text string) {
		if met {
			parts = append(parts, t.Paint(frame.Accepted, "✓ "+text))
		} else {
			parts = append(parts, t.Paint(frame.Rejected, "✗ "+text))
		}
	}
	for _, r := range c.verdict.Results {
		value, _, _ := r.Readout.Texts()
		tick(r.Met, fmt.Sprintf("%s %s (%s)", r.Readout.Label, value, need(r)))
	}
	if c.verdict.Fault != nil {
		tick(false, "still warns")
	}
	return screen.Flow(parts, "  ", width)
}

func need(r course.Result) string {
	write := func(bound float64) string {
		if r.Readout.Format == frame.Percent {
			return format.Short(100*bound) + "%"
		}
		return format.Short(bound)
	}
	var bounds []string
	if r.Goal.Min != nil {
		bounds = append(bounds, "≥ "+write(*r.Goal.Min))
	}
	if r.Goal.Max != nil {
		bounds = append(bounds, "≤ "+write(*r.Goal.Max))
	}
	return "need " + strings.Join(bounds, ", ")
}
