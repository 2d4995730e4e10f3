package markov

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"carlo/engine/formula"
	"carlo/lessons/scene"
)

// MostChains is as many as a scene runs.
const MostChains = 16

// The settings of any chain, which stay off the screen until they are set.
var (
	StartParam = scene.Param{Name: "start", Kind: scene.Free, Default: "auto", Optional: true,
		Help: "where the chain starts, such as 2 or (1,-3); a list such as -5; 0; 5 starts a chain at each"}
	BurninParam = scene.Param{Name: "burnin", Kind: scene.Whole, Default: "0", Max: 1e9, Hi: 2000, Optional: true,
		Help: "how many of each chain's first draws are cut off and thrown away"}
	ChainsParam = scene.Param{Name: "chains", Kind: scene.Whole, Default: "1", Min: 1, Max: MostChains, Lo: 1, Hi: 4, Step: 1, Optional: true,
		Help: "how many chains run, from starts far apart unless start is set"}
)

// Params returns a scene's own parameters followed by any more, and those of any chain, that it does not have already.
func Params(own []scene.Param, more ...scene.Param) []scene.Param {
	return scene.Params(own, append(more, StartParam, BurninParam, ChainsParam)...)
}

// Starts reads start and chains. Unless start is set, chain i starts at auto(i).
// A start must be one that allowed accepts.
func Starts(s *scene.Setup, dim int, auto func(i int) []float64, allowed func(x []float64) bool) (starts [][]float64, err error) {
	count, text := s.Whole("chains"), s.Text("start")
	if strings.EqualFold(text, "auto") || s.IsAuto("start") {
		for i := range count {
			starts = append(starts, auto(i))
		}
		return starts, nil
	}
	values, err := Numbers(text)
	given := len(values) / dim
	switch {
	case err != nil:
	case len(values)%dim != 0:
		err = fmt.Errorf("a start needs %d numbers, one for each parameter", dim)
	case given > MostChains:
		err = fmt.Errorf("there can be at most %d chains", MostChains)
	case given > 1 && given != count && s.IsSet("chains"):
		err = fmt.Errorf("it gives %d starts for %d chains: give one start, or one for each", given, count)
	}
	if err != nil {
		return nil, s.Refuse("start", err)
	}
	starts = slices.Collect(slices.Chunk(values, dim))
	if slices.ContainsFunc(starts, func(x []float64) bool { return !allowed(x) }) {
		return nil, s.Refuse("start", errors.New("the chain must start where the target is above 0 and finite"))
	}
	if given == 1 {
		return slices.Repeat(starts, count), nil
	}
	if given != count {
		s.Idle("chains")
	}
	return starts, nil
}

// Numbers reads one number or a list of them, bare or as R and Python write one.
func Numbers(text string) (values []float64, err error) {
	if v, err := formula.Number(text); err == nil && !strings.Contains(text, ",") {
		return []float64{v}, nil
	}
	fields := strings.FieldsFunc(strings.ReplaceAll(text, "c(", "("), func(r rune) bool { return strings.ContainsRune(",;[]() ", r) })
	for _, field := range fields {
		v, err := formula.Number(field)
		if err != nil || !(v >= -1e12 && v <= 1e12) {
			return nil, fmt.Errorf("%q is not a number from −10¹² to 10¹²: write a list as 0.5,2", field)
		}
		values = append(values, v)
	}
	if values == nil {
		return nil, errors.New("give a number, or a list such as 0.5,2")
	}
	return values, nil
}

// Spread returns a level between 0 and 1 for each chain, far from those before it.
func Spread(i int) float64 {
	return [MostChains]float64{0.22, 0.92, 0.55, 0.74, 0.04, 0.38, 0.98, 0.12, 0.64, 0.84, 0.3, 0.46, 0.01, 0.79, 0.17, 0.95}[i]
}
