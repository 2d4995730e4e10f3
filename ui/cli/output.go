package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"carlo/engine/work"
	"carlo/lessons/data/textfile"
	"carlo/lessons/frame"
)

// number is a float64 that JSON writes as null when it is not finite.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

type warningJSON struct {
	Code string `json:"code"`
	Text string `json:"text"`
}

func warningsJSON(warnings []frame.Warning) []warningJSON {
	out := make([]warningJSON, len(warnings))
	for i, w := range warnings {
		out[i] = warningJSON(w)
	}
	return out
}

func printJSON[T any](cmd *cobra.Command, value T) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func printLines(cmd *cobra.Command, lines ...string) error {
	_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(lines, "\n"))
	return err
}

// paragraphs joins those that have any lines, with a blank line between them.
func paragraphs(all ...[]string) (lines []string) {
	for _, paragraph := range all {
		if len(lines) > 0 && len(paragraph) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, paragraph...)
	}
	return lines
}

// withProgress runs a job and, if it is slow and stderr is a terminal, draws
// there what it tells work.Report.
func withProgress[T any](cmd *cobra.Command, doing string, job func(context.Context) (T, error)) (result T, err error) {
	if !isTerminal(cmd.ErrOrStderr()) {
		return job(cmd.Context())
	}
	var progress work.Progress
	done := make(chan struct{})
	go func() {
		result, err = job(work.Watch(cmd.Context(), &progress))
		close(done)
	}()
	const width = 30
	for erase := ""; ; erase = "\r\x1b[K" {
		select {
		case <-done:
			cmd.PrintErr(erase)
			return result, err
		case <-time.After(200 * time.Millisecond):
			fraction := min(progress.Fraction(), 1)
			cmd.PrintErrf("%s%s [%-*s] %3.0f%%", erase, doing, width, strings.Repeat("#", int(fraction*width)), 100*fraction)
		}
	}
}

// saver is textfile.Replace or textfile.Create.
type saver func(path string, write func(io.Writer) error) error

// writeFile saves what write produces, with a progress bar. The path "-" is standard output.
func writeFile(cmd *cobra.Command, doing, path string, save saver, write func(context.Context, io.Writer) error) error {
	_, err := withProgress(cmd, doing, func(ctx context.Context) (string, error) {
		if path == "-" {
			return path, write(ctx, cmd.OutOrStdout())
		}
		return path, save(path, func(w io.Writer) error { return write(ctx, w) })
	})
	return err
}

// warn prints each error that is not nil.
func warn(cmd *cobra.Command, errs ...error) {
	for _, err := range errs {
		if err != nil {
			cmd.PrintErrln("carlo:", textfile.Plain(err.Error()))
		}
	}
}
