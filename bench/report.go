package main

import (
	"fmt"
	"io"
	"strings"
)

// outcome holds every timing of one job.
type outcome struct {
	job              job
	vector, portable timing
	peers            []timing
	// sampling is the vector build's time beyond that of a short run. It is what the peers time of themselves.
	sampling float64
}

func (o outcome) fastestPeer() (best timing, found bool) {
	for _, t := range o.peers {
		if t.err == nil && (!found || t.seconds < best.seconds) {
			best, found = t, true
		}
	}
	return best, found
}

// report writes Markdown: the ratios, then every time with its answer.
func report(w io.Writer, outcomes []outcome) {
	row := func(cells ...string) { fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | ")) }
	row("job", "fastest peer", "peer (s)", "vector (s)", "speed-up", "portable (s)", "speed-up", "vector, sampling alone")
	row("---", "---", "--:", "--:", "--:", "--:", "--:", "--:")
	for _, o := range outcomes {
		cells := []string{o.job.title, "none", "–"}
		peer, found := o.fastestPeer()
		if found {
			cells = []string{o.job.title, peer.program, peer.time()}
		}
		for _, t := range []timing{o.vector, o.portable} {
			ratio := "–"
			if found && t.err == nil {
				ratio = fmt.Sprintf("%.1f×", peer.seconds/t.seconds)
			}
			cells = append(cells, t.time(), ratio)
		}
		alone := "–"
		if found && o.sampling > 0 {
			alone = fmt.Sprintf("%.1f×", peer.seconds/o.sampling)
		}
		row(append(cells, alone)...)
	}

	fmt.Fprintln(w)
	row("job", "program", "seconds", "result")
	row("---", "---", "--:", "---")
	for _, o := range outcomes {
		for _, t := range append([]timing{o.vector, o.portable}, o.peers...) {
			result := t.result
			if t.err != nil {
				result = t.err.Error()
			}
			row(o.job.name, t.program, t.time(), strings.ReplaceAll(result, "|", `\|`))
		}
	}
}

func (t timing) time() string {
	if t.err != nil {
		return "failed"
	}
	return fmt.Sprintf("%.4f", t.seconds)
}
