package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"

	"carlo/engine/rng"
)

// job is one piece of work, under the name that the peers' scripts know it by.
type job struct {
	name, title string
	args        []string
}

func scene(id, draws string, settings ...string) []string {
	args := []string{"run", id, "-n", draws, "--json"}
	for _, setting := range settings {
		args = append(args, "--set", setting)
	}
	return args
}

// withFewDraws returns a scene's job cut down to its start-up and its exact values.
func (j job) withFewDraws() (job, bool) {
	i := slices.Index(j.args, "-n")
	if i < 0 || j.args[i+1] == fewDraws {
		return job{}, false
	}
	j.args = slices.Replace(slices.Clone(j.args), i+1, i+2, fewDraws)
	return j, true
}

const fewDraws = "1000"

func allJobs(chainsFile string) []job {
	beta := []string{"target=beta(2.7,6.3)", "proposal=uniform(0,1)", "M=2.67"}
	return []job{
		{"integrate", "integrate (cos 50x + sin 20x)², 10⁷", scene("integrate/mean", "1e7", "target=uniform(0,1)", "h=(cos(50x)+sin(20x))^2")},
		{"invert-exp", "invert an exponential, 10⁷", scene("invert/cdf", "1e7", "target=exponential(1)")},
		{"invert-gamma", "invert a gamma numerically, 10⁶", scene("invert/numeric", "1e6", "target=gamma(4.85,1)")},
		{"reject", "accept/reject a beta, 10⁷", scene("reject/envelope", "1e7", beta...)},
		{"importance", "self-normalised importance sampling, 10⁷", scene("importance/weights", "1e7", "target=exp(-0.5*(x-2.5)^2)/(1+x^2)", "proposal=cauchy(2,1)", "h=x")},
		{"sir", "SIR, 10⁶", scene("sir/depletion", "1e6", "target=normal(2,1)", "proposal=normal(0,1)")},
		{"mh", "Metropolis-Hastings, 4 × 2.5·10⁶", scene("mh/burnin", "2.5e6", "target=gamma(4.85,1)", "step=2")},
		{"diagnose", "R-hat and both ESS, 4 × 250,000", []string{"diagnose", chainsFile, "--json"}},
		{"startup", "start-up: 1,000 draws", scene("reject/envelope", fewDraws, beta...)},
	}
}

// writeChains saves four AR(1) chains like those that the peers diagnose.
func writeChains(path string) error {
	const chains, length, correlation = 4, 250_000, 0.7
	text := bytes.NewBufferString("chain,draw,x\n")
	noise := make([]float64, length)
	for chain := range int64(chains) {
		var src rng.Source
		rng.Seed(1).Split(chain).Open(&src, rng.Data, 0)
		src.Normals(noise)
		x := 0.0
		for draw, e := range noise {
			x = correlation*x + e
			fmt.Fprintf(text, "%d,%d,%.15g\n", chain+1, draw+1, x)
		}
	}
	return os.WriteFile(path, text.Bytes(), 0o600)
}
