package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"carlo/lessons/course"
	"carlo/lessons/data/textfile"
	"carlo/lessons/frame"
	"carlo/lessons/quiz/store"
	"carlo/lessons/scene"
	"carlo/lessons/talk"
	"carlo/ui/export"
	"carlo/ui/export/handout"
)

type exportFlags struct {
	specFlags
	output, size  string
	xlim, ylim    flag[*frame.Limits]
	panel         int
	seconds       float64
	bare, answers bool
}

const leastSeconds, mostSeconds = 1, 120

// pictureFlags are for a scene alone, as sceneFlags are.
var pictureFlags = []string{"size", "panel", "bare", "xlim", "ylim", "seconds"}

func exportCommand() *cobra.Command {
	var f exportFlags
	f.xlim.parse, f.ylim.parse = frame.ParseLimits, frame.ParseLimits
	cmd := &cobra.Command{
		Use:   "export SCENE | TALK | LESSON -o FILE",
		Short: "Save a figure, an animation or the screen of a scene, or a handout",
		Long: `Save a scene where it comes to rest, or at -n or --step. The file's extension chooses the format:

  .png        a figure for a slide       1920x1080 pixels
  .svg, .pdf  the same, as curves        1280x720
  .gif        the run up to that moment  960x540
  .txt        the screen                 80x24 cells; -o - prints it

--size takes cells, from 30x8 to 300x120. A picture also takes pixels, from 320x180
to 4096x4096 (a GIF to 1920x1200). Pictures are light unless --theme is dark.

A talk or a lesson, in place of a scene, is saved as a .pdf with a page for each slide.`,
		Example: `  carlo export reject/envelope -o darts.png
  carlo export reject/envelope --panel 1 --bare --xlim 0,0.8 -o darts.pdf
  carlo export mh/burnin --set step=0.5 --theme dark --seconds 8 -o chains.gif
  carlo export importance/weights --step 8 -o -
  carlo export week10 --answers -o week10.pdf`,
		Args:              takes(1, 1),
		ValidArgsFunction: completeScenes,
		RunE:              f.run,
	}
	f.addTo(cmd)
	add := cmd.Flags()
	add.StringVarP(&f.output, "output", "o", "", "the `FILE` to write: .png, .svg, .pdf, .gif or .txt; - prints the text")
	add.StringVar(&f.size, "size", "", "`WIDTHxHEIGHT`, in cells such as 80x24 or pixels such as 1280x720")
	add.IntVar(&f.panel, "panel", 0, "draw only plot `N`, counted from 1 in reading order")
	add.BoolVar(&f.bare, "bare", false, "draw the plots alone, with no title, settings or side panel")
	add.Var(&f.xlim, "xlim", "the ends of the x axis, as `LO,HI`")
	add.Var(&f.ylim, "ylim", "the ends of the y axis, as `LO,HI`")
	add.Float64Var(&f.seconds, "seconds", 0, "make a GIF last `S` seconds, from 1 to 120")
	add.BoolVar(&f.answers, "answers", false, "put the answers in a talk's or a lesson's handout")
	_ = cmd.MarkFlagFilename("output", "png", "svg", "pdf", "gif", "txt")
	return cmd
}

func (f *exportFlags) run(cmd *cobra.Command, args []string) error {
	if isTalk(args[0]) {
		if name, given := anyGiven(cmd, slices.Concat(sceneFlags, pictureFlags)); given {
			return usagef("--%s is for a scene: a handout shows each slide as its talk has it", name)
		}
		return saveHandout(cmd, args[0], f.output, f.answers, textfile.Replace)
	}
	if f.answers {
		return usagef("--answers is for a handout, and %q is no talk or lesson", args[0])
	}
	job, err := f.job(cmd)
	if err != nil {
		return usage(err)
	}
	job.Instance, err = f.open(args[0], (*scene.Scene).Open)
	if err != nil {
		return err
	}
	job.Step = job.Instance.Still()
	return f.save(cmd, job)
}

// job reads the flags.
func (f *exportFlags) job(cmd *cobra.Command) (job export.Job, err error) {
	job = export.Job{
		Format: export.Text, Dark: settings(cmd, store.Settings{}).Theme == "dark", Glyphs: printLook(cmd).Theme.Glyphs,
		Bare: f.bare, Crop: frame.Crop{Panel: f.panel, X: f.xlim.value, Y: f.ylim.value},
		Length: time.Duration(f.seconds * float64(time.Second)),
	}
	if f.output == "" {
		return job, errors.New("-o must name a .png, .svg, .pdf, .gif or .txt file to write, or be - to print the text")
	}
	if f.output != "-" {
		job.Format, err = export.FormatOf(f.output)
		if err != nil {
			return job, fmt.Errorf("-o %w", err)
		}
	}
	job.Size = job.Format.UsualSize()
	given := cmd.Flags().Changed
	if given("size") {
		job.Size, err = job.Format.ParseSize(f.size)
	}
	switch {
	case err != nil:
		return job, fmt.Errorf("--size %w", err)
	case given("panel") && f.panel < 1:
		return job, errors.New("--panel counts from 1")
	case given("seconds") && job.Format != export.GIF:
		return job, errors.New("--seconds is the length of an animation: give -o a .gif file")
	case given("seconds") && !(f.seconds >= leastSeconds && f.seconds <= mostSeconds):
		return job, fmt.Errorf("--seconds must be from %d to %d", leastSeconds, mostSeconds)
	}
	return job, nil
}

// save writes the file, or prints the screen, in colour if it goes to a terminal.
func (f *exportFlags) save(cmd *cobra.Command, job export.Job) error {
	if f.output == "-" || job.Crop != (frame.Crop{}) {
		last, err := stillFrame(cmd, job.Instance)
		if err != nil {
			return err
		}
		if err := job.Crop.Check(last); err != nil {
			return usage(err)
		}
		job.Frame = &last
	}
	if f.output != "-" {
		return writeFile(cmd, "exporting", f.output, textfile.Replace, job.Write)
	}
	look := printLook(cmd)
	look.Width, look.Height = job.Size.Width, job.Size.Height
	return printLines(cmd, job.Screen(look, *job.Frame))
}

func isTalk(word string) bool {
	if _, err := course.Scene(word); err == nil {
		return false
	}
	_, builtin := talk.Builtin(word)
	_, lesson := course.FindLesson(word)
	info, err := os.Stat(word)
	return builtin || lesson || err == nil && !info.IsDir() || hasExtension(word, ".md")
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

func saveHandout(cmd *cobra.Command, name, path string, answers bool, save saver) error {
	if !hasExtension(path, ".pdf") {
		return usagef("a talk or a lesson is saved as a handout: give -o a .pdf file, or name one of its scenes")
	}
	t, err := findTalk(cmd.Context(), name)
	if err != nil {
		return err
	}
	for _, warning := range t.Warnings {
		cmd.PrintErrf("%s: %s\n", textfile.OneLine(name), warning)
	}
	return writeFile(cmd, "exporting", path, save, func(ctx context.Context, w io.Writer) error { return handout.Write(ctx, w, t, answers) })
}
