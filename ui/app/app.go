// Package app runs a stack of screens in the terminal.
package app

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/lessons/quiz/store"
	"carlo/ui/app/screen"
	"carlo/ui/pixel"
	"carlo/ui/screens/lesson"
	"carlo/ui/screens/player"
	"carlo/ui/screens/quiz"
	"carlo/ui/theme"
)

// Below this size no screen can be read.
const leastWidth, leastHeight = 30, 8

// mostFPS shortens the wait for the next redraw. Scenes keep their own, slower, pace.
const mostFPS = 120

// Config is what the app starts with.
type Config struct {
	// Store holds progress, and remembers the choices made on the options screen.
	Store *store.Store
	// Settings are the remembered choices, overridden by flags.
	Settings store.Settings
	// Heavy thickens lines, for a projector.
	Heavy bool
	// Terminal, if not nil, is where pictures can be shown. Run sets it.
	Terminal *pixel.Terminal
}

// App is the Bubble Tea model. Its top screen has the keyboard.
type App struct {
	Config
	stack   []screen.Screen
	typed   []tea.Msg // keys, pastes and clicks that the top screen has yet to take
	look    screen.Look
	profile colorprofile.Profile
	paper   color.Color // nil until the terminal says
	dark    bool
}

// New returns an app that opens on the last of the screens. The others are
// where esc leads, and must not need their Init.
func New(c Config, screens ...screen.Screen) *App {
	a := &App{Config: c, stack: screens, profile: colorprofile.TrueColor, dark: true}
	a.restyle()
	return a
}

// Run shows the app until the user leaves or ctx ends, and restores the terminal.
func Run(ctx context.Context, c Config, screens ...screen.Screen) error {
	c.Terminal = pixel.NewTerminal(os.Stdout)
	defer c.Terminal.Stop()
	program := tea.NewProgram(New(c, screens...), tea.WithOutput(c.Terminal), tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFPS(mostFPS),
		tea.WithFilter(c.Terminal.Filter))
	c.Terminal.Send = program.Send
	_, err := program.Run()
	if errors.Is(err, tea.ErrProgramKilled) && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (a *App) restyle() {
	o := theme.Options{Profile: a.profile, Heavy: a.Heavy, Glyphs: theme.GlyphsNamed(a.Settings.Glyphs), Pixels: a.page()}
	o.Light = a.Settings.Theme == "light" || a.Settings.Theme != "dark" && !a.dark
	if o.Light != a.dark {
		o.Paper = a.paper
	}
	a.look.Theme = theme.New(o)
}

func (a *App) top() screen.Screen { return a.stack[len(a.stack)-1] }

func (a *App) show() tea.Cmd { return a.top().Update(screen.Shown{Still: a.Settings.Paused}) }

// Init starts the first screen. It does not wait to learn the terminal's colour.
func (a *App) Init() tea.Cmd {
	return tea.Batch(a.top().Init(), a.show(), tea.RequestBackgroundColor, a.askForPixels())
}

// Update routes a message.
func (a *App) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	heard := a.listen(msg)
	routed := a.route(msg)
	return a, tea.Batch(heard, routed, a.deliver())
}

func (a *App) route(msg tea.Msg) tea.Cmd {
	var cmds []tea.Cmd
	switch msg := msg.(type) {
	case tea.KeyPressMsg, tea.MouseMsg, tea.PasteMsg:
		return a.receive(msg)
	case screen.PushMsg:
		return a.push(msg.Screen)
	case screen.PopMsg:
		return a.pop()
	case screen.CardsMsg:
		return a.push(quiz.Browse(msg.Title, msg.IDs))
	case screen.LessonMsg:
		if l, ok := course.FindLesson(msg.Lesson); ok {
			return a.push(lesson.New(l, msg.Page, a.Store))
		}
	case screen.SceneMsg:
		s, err := course.Scene(msg.Spec.Scene)
		if err != nil {
			return a.push(&note{title: "That scene cannot open", text: err.Error()})
		}
		return a.push(player.NewTour(s, msg.Spec))
	case tea.WindowSizeMsg:
		a.look.Width, a.look.Height = msg.Width, msg.Height
		cmds = append(cmds, a.top().Update(a.look))
	case tea.ColorProfileMsg:
		a.profile = msg.Profile
		a.restyle()
	case tea.BackgroundColorMsg:
		a.paper, a.dark = msg.Color, msg.IsDark()
		a.restyle()
	}
	for _, s := range a.stack {
		cmds = append(cmds, s.Update(msg))
	}
	return tea.Batch(cmds...)
}

func (a *App) push(s screen.Screen) tea.Cmd {
	hidden := a.top().Update(screen.Hidden{})
	a.stack = append(a.stack, s)
	return tea.Batch(hidden, s.Init(), a.show())
}

func (a *App) pop() tea.Cmd {
	hidden := a.top().Update(screen.Hidden{})
	if len(a.stack) == 1 {
		return a.leave(tea.Quit)
	}
	a.stack = a.stack[:len(a.stack)-1]
	return tea.Batch(hidden, a.show())
}

// View draws the top screen.
func (a *App) View() tea.View {
	if page := a.look.Theme.Pixels; page != nil {
		page.Clear()
	}
	var text string
	if a.look.Width < leastWidth || a.look.Height < leastHeight {
		text = strings.Join(screen.Wrap(fmt.Sprintf("carlo needs a larger window: 80×24 is best, and this is %d×%d.",
			a.look.Width, a.look.Height), a.look.Width), "\n")
	} else {
		text = a.top().View(a.look)
	}
	text = screen.Crop(text, a.look)
	if a.Terminal != nil {
		text = a.Terminal.Show(text, image.Pt(a.look.Width, a.look.Height))
	}
	v := tea.NewView(text)
	v.AltScreen, v.MouseMode = true, tea.MouseModeCellMotion
	// A theme chosen against the terminal's own brings its paper, or it could not be read.
	if t := a.look.Theme; a.paper != nil && t.Light == a.dark && t.Profile >= colorprofile.ANSI {
		v.BackgroundColor, v.ForegroundColor = t.Palette().Paper, t.Palette().Ink[frame.Plain]
	}
	return v
}
