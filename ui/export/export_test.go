package export

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"carlo/engine/num/numtest"
	"carlo/engine/work"
	"carlo/lessons/data/textfile"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/lessons/scene/scenetest"
	"carlo/ui/theme"
)

func TestAUsersTextStaysTextInAnSVG(t *testing.T) {
	const typed = `</text><b a="1">&amp;]]>`

	job := Job{Instance: &scene.Instance{Scene: &scene.Scene{Words: &scene.Text{Title: typed}}, Controls: []scene.Control{{Param: scene.Param{Kind: scene.Free}, Text: typed}}},
		Format: SVG, Size: SVG.UsualSize(), Frame: &frame.Frame{
			Caption:  typed + "\x00\xff",
			Warnings: []frame.Warning{{Text: typed + "\x1b[31m\uffff"}},
			Panels:   []frame.Panel{{Title: typed, X: frame.Axis{Max: 1, Label: typed}, Y: frame.Axis{Max: 1}, Marks: []frame.Mark{frame.Label{Text: typed}}}},
		}}
	file := render(t, job)
	doc, found := readSVG(t, file), 0
	for _, line := range doc.Words.Lines {
		found += strings.Count(line.Text, typed)
	}
	if doc.Title != typed || found != 6 || bytes.Contains(file, []byte("<b ")) {
		t.Errorf("the text comes back %d times of 6: %+v", found, doc.Words.Lines)
	}
}

func TestAWarningIsWrittenInFull(t *testing.T) {
	instance := open(t, "reject/envelope", "M=1")
	warning := scenetest.At(t, instance, instance.Rest).Warnings[0].Text
	if !readSVG(t, render(t, Job{Instance: instance, Step: instance.Rest, Format: SVG, Size: SVG.UsualSize()})).says(warning) {
		t.Errorf("the figure lacks %q", warning)
	}
}

func TestAFigureIsOnWhiteUnlessDark(t *testing.T) {
	for dark, want := range map[bool]uint8{false: 0xff, true: theme.DarkPalette.Paper.R} {
		picture, err := png.Decode(bytes.NewReader(render(t, Job{Instance: open(t, "reject/envelope"), Format: PNG, Size: leastPixels, Dark: dark})))
		if err != nil {
			t.Fatal(err)
		}
		if red, _, _, _ := picture.At(0, 0).RGBA(); uint8(red>>8) != want {
			t.Errorf("dark %t: the paper is %v", dark, picture.At(0, 0))
		}
	}
}

func TestAnAnimationKeepsTheScenesPaceHoweverLongTheRun(t *testing.T) {
	instance := open(t, "reject/envelope")
	instance.Clock.Seconds = 18
	for _, end := range []int64{instance.Rest, instance.Last()} {
		shots := Job{Instance: instance, Step: end}.storyboard()
		var total time.Duration
		for i, s := range shots[:len(shots)-1] {
			total += s.shownFor
			if s.step >= shots[i+1].step || i < instance.Clock.Lines && s.step != int64(i) {
				t.Fatalf("frame %d shows step %d", i, s.step)
			}
		}
		numtest.Near(t, "seconds for a line at the start", shots[1].shownFor.Seconds(), 1/scene.SlowPace, frameTime.Seconds())
		numtest.Near(t, "seconds in all", total.Seconds(), 18, 1)
		if last := shots[len(shots)-1]; last.step != end {
			t.Errorf("it ends at step %d, want %d", last.step, end)
		}
	}
}

func TestAnAnimationReportsItsProgressAndIsTheSameEachTime(t *testing.T) {
	var progress work.Progress
	job := Job{Instance: open(t, "reject/envelope"), Step: 6, Format: GIF, Size: leastPixels}
	file, err := job.Render(work.Watch(t.Context(), &progress))
	if err != nil || progress.Fraction() != 1 || !bytes.Equal(file, render(t, job)) {
		t.Errorf("error %v, progress %v", err, progress.Fraction())
	}
}

func TestAStoppedExportLeavesTheFolderAsItWas(t *testing.T) {
	instance, dir := open(t, "reject/envelope"), t.TempDir()
	for i, format := range Formats {
		path := filepath.Join(dir, "old."+string(format))
		if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		job := Job{Instance: instance, Step: instance.Last(), Format: format, Size: format.UsualSize()}
		err := textfile.Replace(path, func(w io.Writer) error { return job.Write(ctx, w) })
		cancel()
		kept, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(dir); !errors.Is(err, context.DeadlineExceeded) || string(kept) != "old" || len(files) != i+1 {
			t.Errorf("%s: error %v, file %.20q, folder %v", format, err, kept, files)
		}
	}
}

func TestSizes(t *testing.T) {
	for _, c := range []struct {
		format Format
		text   string
		want   Size // none if it is refused
	}{
		{Text, "80x24", Size{80, 24}}, {Text, "300X120", Size{300, 120}}, {PNG, "80×24", Size{960, 576}},
		{SVG, "320x180", Size{320, 180}}, {PNG, "4096x4096", Size{4096, 4096}}, {GIF, "200x60", Size{1920, 1152}},
		{format: Text, text: "1280x720"}, {format: Text, text: "29x8"}, {format: PNG, text: "310x200"}, {format: GIF, text: "3840x2160"},
		{format: PNG, text: "80x24x2"}, {format: PNG, text: "-80x24"}, {format: PNG, text: ""}, {format: PNG, text: "99999999999999999999x720"},
	} {
		if got, err := c.format.ParseSize(c.text); got != c.want || (err != nil) != (c.want == Size{}) {
			t.Errorf("%s at %q: %v, %v; want %v", c.format, c.text, got, err, c.want)
		}
	}
}

func TestAnAnimationLastsAsLongAsIsAsked(t *testing.T) {
	instance := open(t, "reject/envelope")
	for _, step := range []int64{0, 1, 7, instance.Rest} {
		for _, length := range []time.Duration{time.Second, 7300 * time.Millisecond, 2 * time.Minute} {
			shots, total := Job{Instance: instance, Step: step, Length: length}.storyboard(), time.Duration(0)
			for _, s := range shots {
				total += s.shownFor
			}
			if total != length || shots[0].step != 0 || shots[len(shots)-1].step != step {
				t.Errorf("to step %d in %v: %d shots last %v", step, length, len(shots), total)
			}
		}
	}
}
