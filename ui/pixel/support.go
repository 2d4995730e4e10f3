package pixel

import (
	"fmt"
	"image"
	"os"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// Multiplexed reports whether something such as tmux stands between carlo and the terminal.
func Multiplexed() bool {
	term := os.Getenv("TERM")
	return os.Getenv("TMUX")+os.Getenv("STY")+os.Getenv("ZELLIJ") != "" || strings.HasPrefix(term, "screen") || strings.HasPrefix(term, "tmux")
}

// support is what the terminal has said so far.
type support struct {
	kitty, sixel bool
	// colours is the number that a sixel may have, or 0 if it has not said.
	colours int
	cell    image.Point
	// answers is true if it reports the cursor's place, which serves as a receipt for a frame.
	answers bool
}

const queryID = 31

var (
	askCell    = ansi.WindowOp(16)
	askColours = "\x1b[?1;1;0S" // XTSMGRAPHICS
)

// questions asks all but the device attributes, whose answer should come last. The screen must be redrawn after it.
func questions() string {
	text := askCell + ansi.CursorPosition(1, 2) + ansi.RequestCursorPositionReport
	if Multiplexed() {
		return text // tmux would take kitty's question for a title
	}
	return ansi.KittyGraphics([]byte("AAAA"), fmt.Sprint("i=", queryID), "s=1", "v=1", "a=q", "t=d", "f=24") + text
}

// hear notes an answer, and returns any question that it leads to.
func (s *support) hear(msg tea.Msg) (question string) {
	switch msg := msg.(type) {
	case uv.KittyGraphicsEvent:
		s.kitty = s.kitty || msg.Options.ID == queryID && string(msg.Payload) == "OK"
	case uv.PrimaryDeviceAttributesEvent:
		// The first number is the terminal's class, and 4 among the rest is sixel.
		if !s.kitty && !s.sixel && len(msg) > 0 && slices.Contains(msg[1:], 4) {
			s.sixel = true
			return askColours
		}
	case uv.UnknownCsiEvent:
		var colours int
		if _, err := fmt.Sscanf(string(msg), "\x1b[?1;0;%dS", &colours); err == nil {
			s.colours = colours
		}
	case uv.CellSizeEvent:
		s.measure(image.Pt(msg.Width, msg.Height))
	}
	return ""
}

// measure takes a cell's size, unless no font could have it.
func (s *support) measure(cell image.Point) {
	if cell.In(image.Rect(3, 6, 100, 200)) {
		s.cell = cell
	}
}

// protocol returns how pictures are sent and their pixels to a cell, or nil if they cannot be.
func (s support) protocol() (protocol, image.Point) {
	switch measured := s.cell != (image.Point{}); {
	case s.kitty && measured:
		return kitty{}, s.cell
	case s.kitty:
		return kitty{}, image.Pt(10, 20) // it scales a picture to its cells
	case s.sixel && measured && s.colours == 0:
		return sixel{mostColours}, s.cell
	case s.sixel && measured && s.colours >= fewestColours:
		return sixel{min(s.colours, mostColours)}, s.cell
	}
	return nil, image.Point{}
}
