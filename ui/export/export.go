// Package export turns a moment of a scene into a file: a figure, an
// animation, or the screen as text.
package export

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"carlo/engine/work"
	"carlo/lessons/frame"
	"carlo/lessons/scene"
	"carlo/ui/app/screen"
	"carlo/ui/chart"
	"carlo/ui/theme"
	"carlo/ui/view"
)

// Format is a kind of file, named by its extension.
type Format string

const (
	PNG  Format = "png"
	SVG  Format = "svg"
	GIF  Format = "gif"
	Text Format = "txt"
	PDF  Format = "pdf"
)

// Formats lists them all.
var Formats = []Format{PNG, SVG, PDF, GIF, Text}

// FormatOf returns the format that a file's name asks for, in any letter case.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if !slices.Contains(Formats, format) {
		return "", fmt.Errorf("%q must end in .png, .svg, .pdf, .gif or .txt", path)
	}
	return format, nil
}

// Job is one file to make.
type Job struct {
	Instance *scene.Instance
	// Step is the moment that is shown, or at which an animation ends.
	Step int64
	// Frame is the frame at Step, if it is to hand.
	Frame  *frame.Frame
	Format Format
	// Size is in cells for text and in pixels for pictures: see ParseSize.
	Size Size
	// Dark is for pictures, and Glyphs for text.
	Dark   bool
	Glyphs theme.Glyphs
	// Recorded marks draws that were made elsewhere, and so have no seed.
	Recorded bool
	// Length is that of an animation. 0 keeps the scene's own pace.
	Length time.Duration
	Crop   frame.Crop
	// Bare leaves out all but the plots.
	Bare bool
}

// Render returns the file's contents. It reports its progress to work.Report,
// and returns at once when ctx ends, even from the middle of a large picture.
func (j Job) Render(ctx context.Context) ([]byte, error) {
	var file bytes.Buffer
	var err error
	done := make(chan struct{})
	wait := work.Start(func() {
		defer close(done)
		err = j.encode(ctx, &file)
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-done:
		wait()
		return file.Bytes(), cmp.Or(ctx.Err(), err)
	}
}

func (j Job) encode(ctx context.Context, w io.Writer) error {
	if j.Format == GIF {
		return j.animate(ctx, w)
	}
	if j.Frame == nil {
		f, err := j.Instance.Frame(ctx, j.Step)
		if err != nil {
			return err
		}
		j.Frame = &f
	}
	switch f := j.Crop.Apply(*j.Frame); j.Format {
	case PNG:
		return png.Encode(w, raster(j.figure(), f, j.Size))
	case SVG:
		return writeSVG(w, j.figure(), f, j.Size)
	case PDF:
		return writePDF(w, j.figure(), f)
	}
	look := screen.Look{Width: j.Size.Width, Height: j.Size.Height, Theme: theme.Text(j.Glyphs)}
	_, err := fmt.Fprintln(w, j.Screen(look, *j.Frame))
	return err
}

// Screen returns a frame as the screen shows it, with no keys and nothing selected.
func (j Job) Screen(look screen.Look, f frame.Frame) string {
	f = j.Crop.Apply(f)
	if j.Bare {
		return view.Trim(strings.Join(chart.FirstPage(look.Theme, f.Panels, look.Width, look.Height), "\n"))
	}
	return view.Still(look, j.Instance, f, f.Progress+j.seed())
}

// seed returns the words that follow a frame's progress.
func (j Job) seed() string {
	if j.Recorded {
		return ""
	}
	return fmt.Sprint(" · seed ", j.Instance.Spec.Seed)
}
