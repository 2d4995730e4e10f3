package home

import (
	"slices"
	"strconv"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/course"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
)

var (
	openKey = screen.Key("enter", "open", "enter", "space")
	moveKey = screen.Key("↑↓", "choose", "up", "down")
)

// entry is one row of a list.
type entry struct {
	// heading starts a new group.
	heading     string
	number      int
	name, about string
	state       string
	role        frame.Role
	lesson      *course.Lesson
	// scene is previewed as spec has it, or else as it usually opens.
	scene *scene.Scene
	spec  *scene.Spec
	// picture, if not nil, is shown in place of a scene.
	picture drawing
	open    func() screen.Screen
}

// list is a menu, beside a live preview of the entry that is selected.
type list struct {
	entries  []entry
	selected int
	// touched is true once the user has chosen, after which news must not move the choice.
	touched bool
	preview preview
	look    screen.Look
	// banner stands over the menu if there is room, and foot writes what is under it.
	banner []string
	foot   func(screen.Look) []string
}

// Init does nothing: a list does no work until it is shown.
func (l *list) Init() tea.Cmd { return nil }

// Update handles a message.
func (l *list) Update(msg tea.Msg) tea.Cmd {
	n := len(l.entries)
	switch msg := msg.(type) {
	case screen.Shown:
		return tea.Batch(l.preview.update(msg), l.play())
	case screen.Look:
		l.look = msg
	case tea.MouseWheelMsg:
		return l.choose(min(max(l.selected+screen.Wheel(msg), 0), n-1))
	case tea.MouseClickMsg:
		_, rows := l.menu(l.look)
		if i := slices.Index(rows, msg.Y); i >= 0 && msg.X <= menuWidth(l.look) {
			return l.open(i)
		}
	case tea.KeyPressMsg:
		switch numbered := slices.IndexFunc(l.entries, func(e entry) bool { return e.number > 0 && strconv.Itoa(e.number) == msg.Text }); {
		case numbered >= 0:
			return l.open(numbered)
		case msg.Code == tea.KeyUp:
			return l.choose((l.selected + n - 1) % n)
		case msg.Code == tea.KeyDown:
			return l.choose((l.selected + 1) % n)
		case key.Matches(msg, openKey):
			return l.open(l.selected)
		}
	case tea.MouseMsg, tea.PasteMsg:
	default:
		return l.preview.update(msg)
	}
	return nil
}

func (l *list) current() entry { return l.entries[l.selected] }

func (l *list) play() tea.Cmd { return l.preview.play(l.current().scene, l.current().spec) }

func (l *list) choose(i int) tea.Cmd {
	l.selected, l.touched = i, true
	return l.play()
}

func (l *list) open(i int) tea.Cmd {
	l.selected, l.touched = i, true
	return screen.Push(l.current().open())
}

// previewFrom is the least width of window that has a preview beside its menu.
const previewFrom = 64

func menuWidth(look screen.Look) int {
	if look.Width < previewFrom {
		return look.Width - 2
	}
	return min(33+(look.Width-80)/5, 48)
}

// body fills a page with the menu, the preview, and the foot.
func (l *list) body(look screen.Look) []string {
	foot := l.foot(look)
	width, height := menuWidth(look), max(look.Height-2-len(foot), 0)
	menu, _ := l.menu(look)
	var right []string
	if e := l.current(); look.Width >= previewFrom {
		if e.picture == nil {
			e.picture = l.preview.draw
		}
		right = append([]string{""}, captioned(look.Theme, e.picture, e.name, e.about, look.Width-width-4, height-2)...)
	}
	body := make([]string, height)
	copy(body, beside(menu, width, right))
	for _, line := range foot {
		body = append(body, " "+line)
	}
	return body
}

// menu draws the entries, spaced as the height allows and scrolled if they must be, and returns the screen row of each.
func (l *list) menu(look screen.Look) (lines []string, rows []int) {
	t, width, height := look.Theme, menuWidth(look), look.Height-2-len(l.foot(look))
	spare := height - len(l.entries)
	for _, e := range l.entries {
		spare -= min(len(e.heading), 1)
	}
	lines = make([]string, min(max(spare, 0), 1))
	if spare >= 10 && t.Glyphs != theme.ASCII {
		for _, line := range l.banner {
			lines = append(lines, "  "+t.Paint(theme.Accent, line))
		}
	}
	for i, e := range l.entries {
		if i > 0 && (e.heading != "" && spare >= 4 || spare >= 8+len(l.entries)) {
			lines = append(lines, "")
		}
		if e.heading != "" {
			lines = append(lines, "  "+screen.Heading(t, e.heading, width-2))
		}
		lead := "  "
		if e.number > 0 {
			lead = t.Muted(strconv.Itoa(e.number)) + " "
		}
		rows = append(rows, 1+len(lines))
		lines = append(lines, row(t, i == l.selected, lead, e.name, t.Paint(e.role, e.state), width))
	}
	hidden := max(rows[l.selected]-height, 0)
	for i := range rows {
		rows[i] -= hidden
	}
	return lines[min(hidden, len(lines)):], rows
}

// row writes one line of a list.
func row(t *theme.Theme, selected bool, lead, name, state string, width int) string {
	if selected {
		return screen.Spread(t.Strong(theme.Accent, t.Cursor+" ")+lead+t.Strong(theme.Accent, name), state, width)
	}
	return screen.Spread("  "+lead+name, state, width)
}
