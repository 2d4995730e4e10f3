package home

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"carlo/lessons/data/textfile"
	"carlo/lessons/fit"
	"carlo/lessons/frame"
	"carlo/ui/app/screen"
	"carlo/ui/screens/player"
)

var saveKey = screen.Key("s", "save it here, to make it your own", "s")

// gallery lists the classic models, beside a fit of the one selected.
type gallery struct {
	list
	examples []fit.Example
	// saved says what the save key did, until the next key or click.
	saved string
	role  frame.Role
}

// NewGallery returns the screen of models to fit.
func NewGallery() screen.Screen {
	g := &gallery{examples: fit.Examples()}
	g.foot = g.credit
	for _, e := range g.examples {
		open := func() screen.Screen { return player.New(fit.NewScene(e.Title), e.Spec(), player.Options{Quick: true}) }
		g.entries = append(g.entries, entry{name: e.Title, about: e.Summary, scene: fit.Scene, spec: new(e.Spec()), open: open})
	}
	return g
}

func (g *gallery) Keys() []key.Binding { return []key.Binding{moveKey, openKey, saveKey} }

func (g *gallery) Update(msg tea.Msg) tea.Cmd {
	switch msg.(type) {
	case tea.KeyPressMsg, tea.MouseClickMsg, tea.MouseWheelMsg:
		g.saved = ""
	}
	if press, ok := msg.(tea.KeyPressMsg); ok && key.Matches(press, saveKey) {
		g.save()
	}
	return g.list.Update(msg)
}

func (g *gallery) save() {
	example := g.examples[g.selected]
	path, err := example.Save(".")
	g.saved, g.role = "Saved "+path+". Edit it, and run: "+example.Command(), frame.Accepted
	if err != nil {
		g.saved, g.role = "Nothing was saved: "+err.Error(), frame.Rejected
	}
}

// credit names the source of the selected model, or says what saving it did.
func (g *gallery) credit(look screen.Look) []string {
	if g.saved != "" {
		return screen.Prose(look.Theme, g.role, textfile.OneLine(g.saved), look.Width-2)
	}
	return screen.Prose(look.Theme, frame.Muted, g.examples[g.selected].Credit, look.Width-2)
}

func (g *gallery) View(look screen.Look) string {
	return screen.Page(look, screen.Header(look, "carlo", "Fit a model", ""), g.body(look), screen.Footer(look, append(g.Keys(), screen.Back)...))
}
