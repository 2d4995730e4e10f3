package question

import (
	"math"
	"math/rand/v2"

	"carlo/lessons/format"
	"carlo/lessons/frame"
)

// diagnosisText is one way of plotting a run, and what may be found in it. Its
// findings share a prompt and are each other's wrong choices, so that nothing
// but the plot tells them apart.
type diagnosisText struct {
	ID       string
	Prompt   string
	Findings []findingText
}

type findingText struct {
	ID     string
	entry  `yaml:",inline"`
	Choice `yaml:",inline"`
}

// healthy is the ID of the finding that nothing is wrong.
const healthy = "healthy"

// run is a simulation, plotted and measured.
type run struct {
	panels []frame.Panel
	values values
	// faults holds every fault on offer, by its finding's ID.
	faults map[string]evidence
	// fits reports that the run looks right in every other way too.
	fits bool
}

// evidence is how plainly a fault shows.
type evidence uint8

const (
	absent evidence = iota
	arguable
	obvious
)

// judge places a measurement on a scale that runs, up or down, from where a
// fault is surely absent to where it is obvious.
func judge(measured, absentAt, obviousAt float64) evidence {
	switch along := (measured - absentAt) / (obviousAt - absentAt); {
	case along <= 0:
		return absent
	case along >= 1:
		return obvious
	}
	return arguable
}

// simulations holds, for each text's ID, a run set up to show a given finding.
var simulations = map[string]func(r *rand.Rand, finding string) run{
	"trace":     oneTrace,
	"chains":    fourTraces,
	"histogram": chainHistogram,
	"darts":     darts,
	"weights":   weights,
	"resample":  resampling,
}

// shows reports whether the finding is the only one that could be defended.
func (r run) shows(finding string) bool {
	for fault, seen := range r.faults {
		if fault == finding && seen != obvious || fault != finding && seen != absent {
			return false
		}
	}
	return finding != healthy || r.fits
}

func (t diagnosisText) writer(truth findingText) writer {
	return func(q Question, r *rand.Rand) Paper {
		// A broken sampler can be lucky and a sound one unlucky, so the run itself is judged.
		run := simulations[t.ID](r, truth.ID)
		for !run.shows(truth.ID) {
			run = simulations[t.ID](r, truth.ID)
		}
		slots := run.values.slots()
		truth.fill(&q, t.Prompt, slots)
		q.Panels = run.panels
		for _, f := range t.Findings {
			choice := Choice{Text: f.Text, Right: f.ID == truth.ID}
			if !choice.Right {
				choice.Reason = format.Fill(f.Reason, slots...)
			}
			q.Choices = append(q.Choices, choice)
		}
		return Paper{q}
	}
}

func percent(share float64) float64 { return math.Round(100 * share) }

func hundredths(v float64) float64 { return math.Round(100*v) / 100 }

// share returns the fraction of xs that pass the test.
func share(xs []float64, test func(float64) bool) float64 {
	passed := 0.0
	for _, x := range xs {
		if test(x) {
			passed++
		}
	}
	return passed / float64(len(xs))
}
