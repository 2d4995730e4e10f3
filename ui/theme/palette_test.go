package theme

import (
	"image/color"
	"math"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/lucasb-eyer/go-colorful"

	"carlo/engine/num/numtest"
	"carlo/lessons/frame"
)

// visions are the matrices, on linear RGB, of Machado, Oliveira and Fernandes
// (2009) for the complete lack of each kind of cone.
var visions = map[string][3][3]float64{
	"normal": {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protan": {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deutan": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritan": {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

func seen(c color.Color, vision string) colorful.Color {
	from, _ := colorful.MakeColor(c)
	r, g, b := from.LinearRgb()
	var to [3]float64
	for i, row := range visions[vision] {
		to[i] = min(max(row[0]*r+row[1]*g+row[2]*b, 0), 1)
	}
	return colorful.LinearRgb(to[0], to[1], to[2])
}

// difference is CIEDE2000, on which about 2 can just be told apart.
func difference(a, b color.Color, vision string) float64 {
	return 100 * seen(a, vision).DistanceCIEDE2000(seen(b, vision))
}

// contrast is WCAG's ratio, from 1 to 21.
func contrast(a, b color.Color) float64 {
	_, one, _ := seen(a, "normal").Xyz()
	_, other, _ := seen(b, "normal").Xyz()
	return (max(one, other) + 0.05) / (min(one, other) + 0.05)
}

var named = map[frame.Role]string{
	frame.Muted: "muted", frame.Target: "target", frame.Proposal: "proposal", frame.Accepted: "accepted",
	frame.Rejected: "rejected", frame.Weight: "weight", frame.Estimate: "estimate", frame.Exact: "exact",
}

func eachTheme(t *testing.T, test func(t *testing.T, th *Theme, paper color.Color)) {
	for name, p := range map[string]Palette{"dark": DarkPalette, "light": LightPalette} {
		for _, profile := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI256} {
			t.Run(name+"/"+profile.String(), func(t *testing.T) {
				test(t, New(Options{Light: name == "light", Profile: profile}), p.Paper)
			})
		}
	}
}

func TestTheMeasuresKnowABadPair(t *testing.T) {
	red, green := color.RGBA{0xd0, 0x30, 0x30, 0xff}, color.RGBA{0x60, 0x88, 0x28, 0xff}
	if normal, deutan := difference(red, green, "normal"), difference(red, green, "deutan"); normal < 40 || deutan > 5 {
		t.Errorf("red and green differ by %.1f, and by %.1f with no green cones", normal, deutan)
	}
	if got := contrast(color.Black, color.White); !numtest.Within(got, 21, 0.01) {
		t.Errorf("black on white has contrast %.2f", got)
	}
}

// WCAG asks for 4.5 in text and 3 in graphics. An orange dark enough for the
// first is brown, so on light paper the proposal is held to the second.
func TestEveryRoleStandsOutFromThePaper(t *testing.T) {
	eachTheme(t, func(t *testing.T, th *Theme, paper color.Color) {
		for role, name := range named {
			least := 4.5
			if th.Light && role == frame.Proposal {
				least = 3
			}
			got := contrast(th.colour(role, Full), paper)
			t.Logf("%s: %.1f", name, got)
			if got < least {
				t.Errorf("%s has contrast %.2f, want %g", name, got, least)
			}
		}
	})
}

func TestRolesStayApartForColourBlindReaders(t *testing.T) {
	const least = 10
	eachTheme(t, func(t *testing.T, th *Theme, _ color.Color) {
		closest := math.Inf(1)
		for vision := range visions {
			for a := range named {
				for b := range named {
					if a >= b {
						continue
					}
					got := difference(th.colour(a, Full), th.colour(b, Full), vision)
					closest = min(closest, got)
					if got < least {
						t.Errorf("%s and %s differ by %.1f to a %s eye, want %d", named[a], named[b], got, vision, least)
					}
				}
			}
		}
		t.Logf("closest pair: %.1f", closest)
	})
}

func TestTheTargetShowsOverItsHistogram(t *testing.T) {
	eachTheme(t, func(t *testing.T, th *Theme, paper color.Color) {
		for vision := range visions {
			for _, role := range []frame.Role{frame.Accepted, frame.Weight, frame.Estimate} {
				bar := th.colour(role, Bar)
				if curve, ground := difference(bar, th.colour(frame.Target, Full), vision), difference(bar, paper, vision); min(curve, ground) < 10 {
					t.Errorf("to a %s eye, %s bars are %.1f from the curve and %.1f from the paper", vision, named[role], curve, ground)
				}
			}
		}
	})
}

func TestRolesHaveTheirOwnMarkerAndBasicColour(t *testing.T) {
	for _, glyphs := range []Glyphs{Braille, Block, ASCII} {
		for _, light := range []bool{false, true} {
			th := New(Options{Glyphs: glyphs, Light: light, Profile: colorprofile.ANSI})
			for a := range named {
				for b := range named {
					// On light paper there is no colour left for the estimate.
					excused := light && a == frame.Estimate && b == frame.Exact
					if a < b && (th.Markers[a] == th.Markers[b] || th.fg[a][Full] == th.fg[b][Full] && !excused) {
						t.Errorf("%s and %s look alike in %s", named[a], named[b], glyphs)
					}
				}
			}
		}
	}
}
