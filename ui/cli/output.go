package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"carlo/engine/work"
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

// withProgress runs a job and, if it is slow and stderr is a terminal, draws
// there what it tells work.Report.
func withProgress(cmd *cobra.Command, doing string, job func(context.Context) error) error {
	if !isTerminal(cmd.ErrOrStderr()) {
		return job(cmd.Context())
	}
	var progress work.Progress
	done := make(chan error, 1)
	go func() { done <- job(work.Watch(cmd.Context(), &progress)) }()
	const width = 30
	for erase := ""; ; erase = "\r\x1b[K" {
		select {
		case err := <-done:
			fmt.Fprint(cmd.ErrOrStderr(), erase)
			return err
		case <-time.After(200 * time.Millisecond):
			fraction := min(progress.Fraction(), 1)
			fmt.Fprintf(cmd.ErrOrStderr(), "%s%s [%-*s] %3.0f%%", erase, doing, width, strings.Repeat("#", int(fraction*width)), 100*fraction)
		}
	}
}
