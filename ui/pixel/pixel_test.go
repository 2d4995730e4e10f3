package pixel

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	library "github.com/charmbracelet/x/ansi/sixel"
	"github.com/charmbracelet/x/term"
)

// waves is like a plot: paper, a faint tint, smooth curves, and one red dot.
type waves struct{ dot image.Point }

var paper, tint, red = color.RGBA{18, 18, 24, 255}, color.RGBA{26, 30, 36, 255}, color.RGBA{240, 60, 60, 255}

func (w waves) Paint(dst *image.RGBA) {
	size := dst.Rect.Max
	draw.Draw(dst, dst.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	draw.Draw(dst, image.Rect(0, 0, size.X/3, size.Y), image.NewUniform(tint), image.Point{}, draw.Src)
	for i, ink := range []color.NRGBA{{100, 200, 255, 0}, {230, 160, 40, 0}, {40, 180, 130, 0}} {
		for x := range size.X {
			centre := float64(size.Y) * (0.5 + 0.4*math.Sin(float64(x*(i+1))/90))
			for y := int(centre) - 1; y <= int(centre)+2; y++ {
				ink.A = uint8(255 * min(max(2-math.Abs(float64(y)-centre), 0), 1))
				draw.Draw(dst, image.Rect(x, y, x+1, y+1), image.NewUniform(ink), image.Point{}, draw.Over)
			}
		}
	}
	dst.SetRGBA(w.dot.X, w.dot.Y, red)
}

func painted(width, height int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	waves{image.Pt(40, 9)}.Paint(img)
	return img
}

func TestASixelDecodesToThePicture(t *testing.T) {
	part := painted(300, 105).SubImage(image.Rect(7, 4, 300, 105)).(*image.RGBA)
	for colours, tolerance := range map[int]float64{mostColours: 18, fewestColours: 70} {
		code := sixel{colours}.encode(part, image.Point{}, 0)
		_, payload, _ := bytes.Cut(code, []byte("q"))
		// The library's decoder drops whatever follows a repeat, so they are written out.
		payload = regexp.MustCompile(`!\d+.`).ReplaceAllFunc(payload, func(repeat []byte) []byte {
			count, _ := strconv.Atoi(string(repeat[1 : len(repeat)-1]))
			return bytes.Repeat(repeat[len(repeat)-1:], count)
		})
		got, err := new(library.Decoder).Decode(bytes.NewReader(bytes.TrimSuffix(payload, []byte("\x1b\\"))))
		if err != nil || got.Bounds().Size() != part.Rect.Size() || bytes.Count(code, []byte(";2;")) > colours+1 {
			t.Fatalf("%d colours: %v, %v", colours, got.Bounds(), err)
		}
		for y := range part.Rect.Dy() {
			for x := range part.Rect.Dx() {
				want, have := part.RGBAAt(x+7, y+4), color.RGBAModel.Convert(got.At(x, y)).(color.RGBA)
				miss := gap(want, have)
				if have.A != 255 || miss > tolerance || (want == paper || want == tint || want == red) && miss > 3 {
					t.Fatalf("%d colours: (%d, %d) is %v, want %v", colours, x, y, have, want)
				}
			}
		}
	}
}

func TestKittyIsSentThePictureInChunks(t *testing.T) {
	img := painted(600, 200)
	commands := regexp.MustCompile("\x1b_G([^;]*);([^\x1b]*)\x1b\\\\").FindAllStringSubmatch(string(kitty{}.encode(img, image.Pt(60, 10), 7)), -1)
	if len(commands) < 2 || !strings.Contains(commands[0][1], "i=7,f=100,c=60,r=10") {
		t.Fatalf("%.100q", commands)
	}
	var text string
	for i, command := range commands {
		if last := i == len(commands)-1; strings.HasSuffix(command[1], "m=0") != last || len(command[2]) > 4096 {
			t.Errorf("chunk %d: %s with %d bytes", i, command[1], len(command[2]))
		}
		text += command[2]
	}
	got, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	if err != nil || got.Bounds() != img.Rect {
		t.Fatal(err)
	}
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			want, have := img.RGBAAt(x, y), color.RGBAModel.Convert(got.At(x, y)).(color.RGBA)
			if gap(want, have) > 18 || (want == paper || want == tint || want == red) && have != want {
				t.Fatalf("(%d, %d) is %v, want %v", x, y, have, want)
			}
		}
	}
}

func gap(a, b color.RGBA) float64 {
	return math.Hypot(math.Hypot(float64(a.R)-float64(b.R), float64(a.G)-float64(b.G)), float64(a.B)-float64(b.B))
}

// recorder is a terminal that keeps each write.
type recorder struct {
	term.File
	writes []string
}

func (*recorder) Fd() uintptr { return ^uintptr(0) }

func (r *recorder) Write(text []byte) (int, error) {
	r.writes = append(r.writes, string(text))
	return len(text), nil
}

func TestTextWaitsForItsPictureUnlessItAnswersAKey(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out recorder
		terminal := NewTerminal(&out)
		terminal.entered, terminal.busy, terminal.want = true, true, wholeScreen(kitty{}, waves{})
		expect := func(when string, count int, last string) {
			t.Helper()
			terminal.writing.Lock()
			defer terminal.writing.Unlock()
			if len(out.writes) != count || !regexp.MustCompile(last).MatchString(out.writes[count-1]) {
				t.Fatalf("%s: %q", when, out.writes)
			}
		}
		_, _ = terminal.Write([]byte("draw 1"))
		terminal.draw(terminal.want, []tile{{code: []byte("picture")}})
		expect("with its picture", 1, "draw 1.*picture")
		_, _ = terminal.Write([]byte("draw 2"))
		time.Sleep(2 * longestHold)
		expect("with a picture that never comes", 2, "draw 2$")
		terminal.mu.Lock()
		terminal.busy = true
		terminal.mu.Unlock()
		_, _ = terminal.Write([]byte("draw 3"))
		terminal.Update(tea.KeyPressMsg{})
		_, _ = terminal.Write([]byte(" paused"))
		expect("after a key", 3, "^draw 3 paused$")
	})
}

func TestPicturesAreFoundAfterScrollingAndCutting(t *testing.T) {
	var page Page
	left, right := page.Place(waves{}, 4, 5), page.Place(waves{image.Pt(1, 1)}, 9, 2)
	page.Place(waves{}, 3, 3) // never shown
	lines := []string{"title", "\x1b[1m世\x1b[m" + left[3] + " | " + right[0], "  " + left[4] + "   " + right[1]}
	for i := range lines {
		lines[i] = ansi.Truncate(lines[i], 15, "")
	}
	want := []shown{
		{placed{waves{}, image.Pt(4, 5)}, image.Pt(2, -2), image.Rect(2, 1, 6, 3)},
		{placed{waves{image.Pt(1, 1)}, image.Pt(9, 2)}, image.Pt(9, 1), image.Rect(9, 1, 15, 3)},
	}
	if got := page.locate(lines); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	mark(lines, 16, firstStamp)
	if lines[0] != "title" || ansi.StringWidth(lines[1]) != 16 || strings.Count(strings.Join(lines, ""), string(rune(firstStamp))) != 1 {
		t.Errorf("marked as %q", lines)
	}
}

func wholeScreen(p protocol, picture Picture) screenful {
	area := image.Rect(1, 1, 116, 41)
	return screenful{pictures: []shown{{placed{picture, area.Size()}, area.Min, area}}, protocol: p, cell: image.Pt(10, 19), window: image.Pt(160, 47)}
}

func TestOnlyTilesThatChangedAreSent(t *testing.T) {
	for _, protocol := range []protocol{kitty{}, sixel{mostColours}} {
		var p painter
		var drawn []tile
		send := func(dot image.Point) (sent int) {
			fresh := p.changed(wholeScreen(protocol, waves{dot}), drawn)
			sent = len(fresh)
			drawn = append(slices.DeleteFunc(drawn, func(old tile) bool { _, replaced := tileAt(fresh, old.area); return replaced }), fresh...)
			for _, each := range drawn {
				if pixels := scale(each.area.Size(), image.Pt(10, 19)); max(pixels.X, pixels.Y) > largestTile {
					t.Errorf("%T: a tile of %v", protocol, pixels)
				}
				if _, forgets := protocol.(sixel); forgets && p.lastID-each.id >= tilesRemembered {
					t.Errorf("xterm has forgotten the tile at %v", each.area)
				}
			}
			return sent
		}
		if got := []int{send(image.Pt(1, 1)), send(image.Pt(1, 1)), send(image.Pt(2, 1))}; !slices.Equal(got, []int{len(drawn), 0, 1}) {
			t.Errorf("%T: sent %v of %d tiles", protocol, got, len(drawn))
		}
		for x := range tilesRemembered {
			send(image.Pt(3+x, 1))
		}
	}
}

func TestASlowLinkGetsTheTilesLongestOutOfDate(t *testing.T) {
	row := func(y int, id uint32) tile {
		return tile{area: image.Rect(0, y, 9, y+1), id: id, code: make([]byte, 100)}
	}
	for budget, want := range map[int][]int{0: {2}, 250: {2, 1}, 300: {2, 1, 0}} {
		var got []int
		for _, each := range within(budget, []tile{row(0, 7), row(1, 8), row(2, 9)}, []tile{row(0, 6), row(1, 5)}) {
			got = append(got, each.area.Min.Y)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%d bytes: rows %v, want %v", budget, got, want)
		}
	}
}

func TestFramesAreDroppedWholeWhileAPictureIsMadeAndTheLastIsAskedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		terminal, redraws := NewTerminal(new(recorder)), make(chan tea.Msg, 1)
		terminal.Send = func(msg tea.Msg) { redraws <- msg }
		terminal.entered, terminal.support.kitty = true, true
		terminal.Update(nil)
		show := func(caption string) string {
			terminal.Page().Clear()
			return terminal.Show(terminal.Page().Place(waves{}, 4, 1)[0]+caption, image.Pt(20, 5))
		}
		if first, second := show("one"), show("two"); second != first {
			t.Errorf("the text ran ahead of the picture: %q", second)
		}
		<-redraws
		if got := show("two"); !strings.Contains(got, "two") {
			t.Errorf("the last frame was lost: %q", got)
		}
	})
}

func TestADistantLinkGetsWholeFramesAndASlowOneDoesNot(t *testing.T) {
	const frame = 60_000
	settle := func(latency time.Duration, rate float64) int {
		l := link{rate: firstRate}
		for range 30 {
			sent := min(max(l.budget(), 5000), frame)
			l.observe(sent, latency+time.Duration(float64(sent)/rate*float64(time.Second)))
		}
		return l.budget()
	}
	if distant, slow := settle(300*time.Millisecond, 1e7), settle(10*time.Millisecond, 50_000); distant < frame || slow > frame/3 {
		t.Errorf("a distant link is allowed %d bytes, and a slow one %d", distant, slow)
	}
}

func BenchmarkEncode(b *testing.B) {
	img := painted(1150, 760)
	for name, encode := range map[string]func(){
		"kitty":   func() { kitty{}.encode(img, image.Point{}, 1) },
		"sixel":   func() { sixel{mostColours}.encode(img, image.Point{}, 1) },
		"library": func() { _ = new(library.Encoder).Encode(io.Discard, img) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				encode()
			}
		})
	}
}
