package cli

import (
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"carlo/lessons/quiz/store"
	"carlo/ui/app"
	"carlo/ui/app/screen"
	"carlo/ui/theme"
)

// settings returns the saved choices of display, overridden by flags.
func settings(cmd *cobra.Command, saved store.Settings) store.Settings {
	flag := func(name string) string { return cmd.Flag(name).Value.String() }
	saved.Theme, saved.Glyphs = cmp.Or(flag("theme"), saved.Theme), cmp.Or(flag("glyphs"), saved.Glyphs)
	if flag("autoplay") != "" {
		saved.Paused = flag("autoplay") == "off"
	}
	return saved
}

// printLook returns the look for what a command prints: coloured and as wide
// as the window in a terminal, and otherwise plain at 80×24.
func printLook(cmd *cobra.Command) screen.Look {
	chosen := settings(cmd, store.Settings{})
	o := theme.Options{Light: chosen.Theme == "light", Glyphs: theme.GlyphsNamed(chosen.Glyphs), Profile: colorprofile.Detect(cmd.OutOrStdout(), os.Environ())}
	if chosen.Theme != "light" && chosen.Theme != "dark" {
		// The terminal's own sixteen colours suit its background, whatever that is.
		o.Profile, o.Light = min(o.Profile, colorprofile.ANSI), true
	}
	look := screen.Look{Width: 80, Height: 24, Theme: theme.New(o)}
	if file, ok := cmd.OutOrStdout().(*os.File); ok {
		if w, h, err := term.GetSize(file.Fd()); err == nil && w > 0 {
			look.Width, look.Height = w, h
		}
	}
	return look
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(file.Fd()) && os.Getenv("TERM") != "dumb"
}

var errNoTerminal = errors.New("this needs a terminal that can draw a screen. " +
	"Without one, `carlo run SCENE` prints the results and `carlo export SCENE -o -` the picture")

// show runs a screen, over any that esc should lead back to. It fails if there is no terminal.
func show(cmd *cobra.Command, s *store.Store, screens ...screen.Screen) error {
	return showWith(cmd, app.Config{Store: s}, screens...)
}

func showWith(cmd *cobra.Command, c app.Config, screens ...screen.Screen) error {
	if !isTerminal(cmd.OutOrStdout()) {
		return errNoTerminal
	}
	c.Settings = settings(cmd, c.Store.Settings())
	return app.Run(cmd.Context(), c, screens...)
}
