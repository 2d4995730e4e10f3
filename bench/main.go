// Bench times carlo's vector and portable builds beside NumPy, SciPy, Numba,
// ArviZ and R, and prints the comparison as Markdown. Run it from the root of
// the repository:
//
//	make bench-jobs [JOBS="reject mh"] [PYTHON=python3] [RSCRIPT=Rscript]
//
// The peers need numpy, scipy, numba and arviz, and R's mcmc and posterior;
// conda-forge has them all. An interpreter that is not installed is skipped.
// They use at most two threads, so on a larger machine give carlo the same:
// put `taskset -c 0,1` before the command.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
)

func main() {
	vector := flag.String("vector", "./carlo", "carlo built with GOEXPERIMENT=simd")
	portable := flag.String("portable", ".tools/carlo-portable", "carlo from a plain go build")
	runs := flag.Int("runs", 9, "runs of carlo per job, of which the fastest counts")
	flag.Parse()
	if err := run(*vector, *portable, max(*runs, 1), flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(vector, portable string, runs int, names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "carlo-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	chainsFile := filepath.Join(dir, "chains.csv")
	jobs, err := choose(allJobs(chainsFile), names)
	if err != nil {
		return err
	}
	if err := writeChains(chainsFile); err != nil {
		return err
	}

	peers := installedPeers()
	var outcomes []outcome
	for _, j := range jobs {
		fmt.Fprintln(os.Stderr, "timing", j.name)
		o := outcome{
			job:      j,
			vector:   timeCarlo(ctx, "carlo, vector", vector, j, runs),
			portable: timeCarlo(ctx, "carlo, portable", portable, j, runs),
		}
		if few, ok := j.withFewDraws(); ok {
			o.sampling = o.vector.seconds - timeCarlo(ctx, "", vector, few, runs).seconds
		}
		for _, p := range peers {
			o.peers = append(o.peers, timePeers(ctx, p.interpreter, p.script, j)...)
		}
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
		outcomes = append(outcomes, o)
	}
	report(os.Stdout, outcomes)
	if slices.ContainsFunc(outcomes, func(o outcome) bool { return o.vector.err != nil || o.portable.err != nil }) {
		return errors.New("carlo failed at some jobs")
	}
	return nil
}

// choose returns the jobs named, or all of them if none is.
func choose(jobs []job, names []string) ([]job, error) {
	if len(names) == 0 {
		return jobs, nil
	}
	var known []string
	for _, j := range jobs {
		known = append(known, j.name)
	}
	var chosen []job
	for _, name := range names {
		i := slices.Index(known, name)
		if i < 0 {
			return nil, fmt.Errorf("no job %q: choose from %v", name, known)
		}
		chosen = append(chosen, jobs[i])
	}
	return chosen, nil
}

type peer struct{ interpreter, script string }

func installedPeers() []peer {
	return slices.DeleteFunc([]peer{
		{cmp.Or(os.Getenv("PYTHON"), "python3"), "bench/peers/peers.py"},
		{cmp.Or(os.Getenv("RSCRIPT"), "Rscript"), "bench/peers/peers.R"},
	}, func(p peer) bool {
		_, err := exec.LookPath(p.interpreter)
		if err != nil {
			fmt.Fprintf(os.Stderr, "skipping %s: %v\n", p.script, err)
		}
		return err != nil
	})
}
