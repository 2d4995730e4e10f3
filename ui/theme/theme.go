// Package theme turns roles into colours and glyphs that suit the terminal.
package theme

import (
	"image/color"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"carlo/lessons/frame"
	"carlo/ui/pixel"
)

// Accent is the role whose colour marks titles, keys and what is selected.
const Accent = frame.Target

// Options describe a terminal and its user's choices.
type Options struct {
	Light   bool
	Glyphs  Glyphs
	Profile colorprofile.Profile
	// Paper is the terminal's background, if it has said.
	Paper color.Color
	// Heavy thickens lines, for a projector.
	Heavy bool
	// Pixels, if not nil, shows plots as pictures and not as cells.
	Pixels *pixel.Page
}

// Palette returns the light or the dark one.
func (o Options) Palette() Palette {
	if o.Light {
		return LightPalette
	}
	return DarkPalette
}

// Colours returns the palette on the terminal's own paper.
func (o Options) Colours() Palette {
	p := o.Palette()
	if o.Paper != nil {
		p.Paper = color.RGBAModel.Convert(o.Paper).(color.RGBA)
	}
	return p
}

// Theme is immutable.
type Theme struct {
	Options
	Symbols
	fg, bg [frame.Roles][shades]string
}

// Ink is a role's colour in a shade. The zero Ink is no colour.
type Ink struct {
	Role  frame.Role
	Shade Shade
}

// New makes a theme.
func New(o Options) *Theme {
	t := &Theme{Options: o, Symbols: o.Glyphs.Symbols()}
	if t.Shaded() && o.Glyphs != ASCII {
		t.Wash = '░'
	}
	for role := range frame.Roles {
		for shade := Tint; shade < shades; shade++ {
			if c := t.colour(role, shade); c != nil {
				t.fg[role][shade] = ansi.Style{}.ForegroundColor(c).String()
				t.bg[role][shade] = ansi.Style{}.BackgroundColor(c).String()
			}
		}
	}
	return t
}

// colour returns the best that the terminal has for an ink, or nil for its own text colour.
func (t *Theme) colour(role frame.Role, shade Shade) color.Color {
	switch {
	case role == frame.Plain && shade == Full:
	case t.Profile == colorprofile.ANSI256 && shade == Tint:
		return indexedTint(t.Colours(), role, t.Light)
	case t.Profile == colorprofile.ANSI256 && shade >= Bar:
		return indexed(role, shade, !t.Light)
	case t.Shaded():
		return t.Profile.Convert(t.Colours().Mix(role, shade))
	case t.Profile == colorprofile.ANSI && shade != Tint:
		return basic(role, shade, !t.Light)
	}
	return nil
}

// Text returns a theme with no escape sequences, for files and pipes.
func Text(glyphs Glyphs) *Theme { return New(Options{Glyphs: glyphs, Profile: colorprofile.NoTTY}) }

// Shaded reports whether there are enough colours for tints and backgrounds.
func (t *Theme) Shaded() bool { return t.Profile >= colorprofile.ANSI256 }

// GreyTint reports whether a role's tint is grey for want of colours.
func (t *Theme) GreyTint(role frame.Role) bool {
	return t.Profile == colorprofile.ANSI256 && role != frame.Muted && role != frame.Rejected
}

// Filled returns a bar's glyph, given its usual one. With no colour, bars that
// stand beside the draws that count need a texture of their own.
func (t *Theme) Filled(role frame.Role, glyph rune) rune {
	if t.Profile < colorprofile.ANSI && (role == frame.Proposal || role == frame.Rejected || role == frame.Muted) {
		return t.Hatch
	}
	return glyph
}

// Codes returns the sequence that starts text in these inks, or "" if it needs none.
func (t *Theme) Codes(fg, bg Ink, bold bool) string {
	codes := t.fg[fg.Role][fg.Shade] + t.bg[bg.Role][bg.Shade]
	if bold {
		codes += t.attribute("\x1b[1m")
	}
	return codes
}

func (t *Theme) attribute(code string) string {
	if t.Profile <= colorprofile.NoTTY {
		return ""
	}
	return code
}

func wrap(codes, text string) string {
	if codes == "" || text == "" {
		return text
	}
	return codes + text + ansi.ResetStyle
}

// Paint colours one line of text.
func (t *Theme) Paint(role frame.Role, text string) string { return wrap(t.fg[role][Full], text) }

// Strong colours one line of text and makes it bold.
func (t *Theme) Strong(role frame.Role, text string) string {
	return wrap(t.Codes(Ink{role, Full}, Ink{}, true), text)
}

// Muted is for text of lesser importance.
func (t *Theme) Muted(text string) string { return t.Paint(frame.Muted, text) }

// Faint is for rules and tracks, not for words.
func (t *Theme) Faint(text string) string { return wrap(t.fg[frame.Muted][Faint], text) }

// Selected shows text in reverse, which reads with no colour too.
func (t *Theme) Selected(text string) string {
	return wrap(t.fg[Accent][Full]+t.attribute("\x1b[7m"), text)
}
