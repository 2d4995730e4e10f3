package player

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/engine/work"
	"carlo/lessons/data/textfile"
	"carlo/lessons/frame"
	"carlo/ui/app/screen"
	"carlo/ui/export"
	"carlo/ui/theme"
)

// exporter asks for a format, and then shows the progress of the file.
type exporter struct {
	choice int
	dark   bool
	// cancel is nil until the work has begun.
	cancel   context.CancelFunc
	progress work.Progress
}

type exportBusyMsg struct{ owner *exporter }

type exportedMsg struct {
	owner *exporter
	path  string
	err   error
}

var formatHelp = map[export.Format]string{
	export.PNG:  "A figure of this moment, for a slide.",
	export.SVG:  "A figure of this moment that stays sharp at any size.",
	export.GIF:  "An animation of the run, from its start to this moment.",
	export.PDF:  "A figure of this moment, for LaTeX or print.",
	export.Text: "The scene at the size of this window, as plain text.",
}

func (e *exporter) format() export.Format { return export.Formats[e.choice] }

// offerExport holds the moment on screen while a format is chosen.
func (p *Player) offerExport() tea.Cmd {
	if p.instance == nil {
		return nil
	}
	p.pause()
	p.step, p.toRest, p.exporter = float64(p.shown), false, &exporter{}
	return p.request()
}

func (p *Player) pressExport(msg tea.KeyPressMsg) tea.Cmd {
	e, n := p.exporter, len(export.Formats)
	initial := slices.IndexFunc(export.Formats, func(f export.Format) bool { return string(f[:1]) == msg.Text })
	switch {
	case key.Matches(msg, screen.Back):
		p.closeExport()
	case e.cancel != nil:
	case key.Matches(msg, keys.less, keys.up):
		e.choice = (e.choice + n - 1) % n
	case key.Matches(msg, keys.more, keys.down):
		e.choice = (e.choice + 1) % n
	case msg.Text == "d":
		e.dark = !e.dark
	case initial >= 0:
		e.choice = initial
		return p.startExport()
	case msg.Code == tea.KeyEnter:
		return p.startExport()
	}
	return nil
}

func (p *Player) startExport() tea.Cmd {
	e, shown := p.exporter, p.frame
	job := export.Job{Instance: p.instance, Step: p.shown, Frame: &shown, Format: e.format(), Size: e.format().UsualSize(),
		Dark: e.dark, Recorded: p.options.Recorded}
	if job.Format == export.Text && p.look.Theme != nil {
		job.Size, job.Glyphs = export.Size{Width: p.look.Width, Height: p.look.Height}, p.look.Theme.Glyphs
	}
	var ctx context.Context
	ctx, e.cancel = context.WithCancel(work.Watch(context.Background(), &e.progress))
	return tea.Batch(func() tea.Msg {
		path, err := save(ctx, job)
		return exportedMsg{e, path, err}
	}, e.wait())
}

// save waits for any exact values that are still to come.
func save(ctx context.Context, job export.Job) (path string, err error) {
	if job.Instance.Pending {
		job.Frame = nil
		job.Instance, err = job.Instance.Complete(ctx)
		if err != nil {
			return "", err
		}
	}
	return job.SaveIn(ctx, ".")
}

func (e *exporter) wait() tea.Cmd {
	return tea.Tick(slowJob, func(time.Time) tea.Msg { return exportBusyMsg{e} })
}

func (p *Player) closeExport() {
	if p.exporter != nil && p.exporter.cancel != nil {
		p.exporter.cancel()
	}
	p.exporter = nil
}

func (p *Player) exported(msg exportedMsg) {
	if msg.owner != p.exporter {
		return
	}
	p.closeExport()
	p.notice = &notice{text: "Saved " + textfile.OneLine(msg.path)}
	if msg.err != nil {
		p.notice = &notice{role: frame.Rejected, text: "Nothing was saved: " + textfile.OneLine(msg.err.Error())}
	}
}

func (e *exporter) hints() []key.Binding {
	cancel := screen.Key("esc", "cancel", "esc")
	if e.cancel != nil {
		return []key.Binding{cancel}
	}
	return []key.Binding{screen.Key("←→", "format", "left"), screen.Key("enter", "save", "enter"), screen.Key("d", "light or dark", "d"), cancel}
}

func (e *exporter) lines(t *theme.Theme, width int) []string {
	if e.cancel != nil {
		done := e.progress.Fraction()
		return []string{fmt.Sprintf("Making the %s %s %3.0f%%", strings.ToUpper(string(e.format())), screen.Gauge(t, frame.Estimate, done, min(width-22, 30)), 100*done)}
	}
	line := t.Strong(theme.Accent, "Export as ")
	for i, format := range export.Formats {
		if i == e.choice {
			line += t.Selected("[" + string(format) + "]")
		} else {
			line += " " + string(format) + " "
		}
	}
	if e.format() != export.Text {
		line += t.Muted(map[bool]string{false: "  on white", true: "  on a dark ground"}[e.dark])
	}
	return append([]string{line}, screen.Prose(t, frame.Muted, formatHelp[e.format()]+" It goes in the folder where carlo was started, under a new name.", width)...)
}
