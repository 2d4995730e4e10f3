// Package poisson gives scenes a Gamma prior and Poisson counts, which are
// simulated or the student's own.
package poisson

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"carlo/engine/dist"
	"carlo/engine/exact/conjugate"
	"carlo/lessons/data/table"
	"carlo/lessons/format"
	"carlo/lessons/scene"
)

const (
	simulated, auto = "simulated", "auto"
	// mostShape is the largest shape of a Gamma whose density keeps enough digits.
	mostShape = 1e7
)

// The parameters that Read needs.
var (
	Prior = scene.Param{Name: "prior", Kind: scene.Density, Default: "gamma(2,1)",
		Options: []string{"gamma(2,1)", "gamma(1,0.2)", "gamma(0.5,0.5)", "gamma(30,30)"},
		Help:    "what we believe about the rate θ before any counts: gamma(shape, rate)"}
	Truth = scene.Param{Name: "theta", Kind: scene.Number, Default: "3", Min: 0.01, Max: 90, Lo: 0.1, Hi: 30,
		Help: "the true rate θ behind the simulated counts"}
	Data = scene.Param{Name: "data", Kind: scene.Free, Default: simulated, Options: []string{simulated, "3,1,4,1,5,9,2,6"},
		Help: "your own counts, typed as 3,1,4 or the name of a file of them; or simulated"}
	Column = scene.Param{Name: "column", Kind: scene.Free, Default: auto, Optional: true, Options: []string{auto}, Help: "which column of the file holds the counts"}
	Header = scene.Param{Name: "header", Kind: scene.Choice, Default: auto, Optional: true, Options: []string{auto, "yes", "no"}, Help: "whether the file's first row holds names"}
	Size   = scene.Param{Name: "n", Kind: scene.Whole, Default: "all", Auto: "all", Min: 1, Max: table.MaxCounts, Lo: 1, Hi: 10_000,
		Help: "how many of the counts arrive"}
)

// Model is a prior and the counts that will update it.
type Model struct {
	conjugate.Counts
	Prior conjugate.Gamma
	// Truth is the rate behind simulated counts, and NaN for the student's own.
	Truth float64
}

// Read returns the model that the parameters describe. Unless they say how
// many counts to simulate, it simulates so many as are usual in the scene.
func Read(s *scene.Setup, usual float64) (m Model, err error) {
	switch call, _ := dist.ParseCall(s.Text(Prior.Name)); call.Family.Name {
	case "gamma":
		m.Prior = conjugate.Gamma{Shape: call.Args[0], Rate: call.Args[1]}
	case "exponential":
		m.Prior = conjugate.Gamma{Shape: 1, Rate: call.Args[0]}
	default:
		return m, s.Refuse(Prior.Name, errors.New("it must be a gamma(shape,rate), since only then is the posterior a Gamma too"))
	}
	if data := s.Text(Data.Name); strings.EqualFold(data, simulated) {
		m.Truth = s.Number(Truth.Name)
		m.Counts = conjugate.Simulate(s.Key, m.Truth, int(s.NumberOr(Size.Name, usual)))
	} else {
		s.Idle(Truth.Name)
		given, err := ownCounts(s, data)
		if err != nil {
			return m, s.Refuse(Data.Name, err)
		}
		n := int(s.NumberOr(Size.Name, float64(len(given))))
		if n > len(given) {
			return m, s.Refuse(Size.Name, fmt.Errorf("the data has only %s: set n to all", format.Counted(len(given), "count")))
		}
		m.Truth, m.Counts = math.NaN(), conjugate.Observe(given[:n])
	}
	if shape := m.Posterior(m.Len()).Shape; shape > mostShape {
		return m, fmt.Errorf("the counts and the prior's shape add up to %s, and the limit is %s: use smaller counts, or a lower n",
			format.Count(shape), format.Count(mostShape))
	}
	return m, nil
}

func ownCounts(s *scene.Setup, data string) ([]float64, error) {
	column := s.Text(Column.Name)
	if column == auto {
		column = ""
	}
	counts, notes, err := table.Counts(data, column, table.Header(s.Text(Header.Name)))
	for _, note := range notes {
		s.Note(note)
	}
	return counts, err
}

// Given reports whether the counts are the student's own.
func (m Model) Given() bool { return math.IsNaN(m.Truth) }

// Posterior returns the belief after the first n counts.
func (m Model) Posterior(n int64) conjugate.Gamma { return m.Prior.Update(float64(n), m.Total(n)) }

// Name writes a belief: Gamma(5, 2).
func Name(g conjugate.Gamma) string {
	return fmt.Sprintf("Gamma(%.8g, %.8g)", g.Shape, g.Rate)
}
