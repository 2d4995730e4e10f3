package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"carlo/engine/diag"
	"carlo/engine/model"
	"carlo/engine/rng"
	"carlo/engine/sample"
)

// table holds values by variable, chain and draw.
type table [][][]float64

func (f *fitter) newTable(chains, draws int) table {
	t := make(table, len(f.model.Variables))
	for v := range t {
		t[v] = slices.Collect(slices.Chunk(make([]float64, chains*draws), draws))
	}
	return t
}

// recorder returns a function, for one goroutine, that writes the model's variables at a point
// of a Space into a table. With a nil Space the points are the parameters themselves.
func (f *fitter) recorder(t table, space *model.Space, src *rng.Source) func(chain, draw int, point []float64) {
	sampler, x, values := f.model.NewSampler(), make([]float64, f.model.Dim()), make([]float64, len(t))
	return func(chain, draw int, point []float64) {
		if space != nil {
			space.Constrain(x, point)
			point = x
		}
		sampler.Report(values, point, src)
		for v, value := range values {
			t[v][chain][draw] = value
		}
	}
}

// drawPoints returns n points, from a function that fills a slice for each coordinate.
func (f *fitter) drawPoints(n int, draw func(columns [][]float64, src *rng.Source), src *rng.Source) [][]float64 {
	d := f.model.Dim()
	columns := mat.NewDense(d, n, nil)
	draw(slices.Collect(slices.Chunk(columns.RawMatrix().Data, n)), src)
	return slices.Collect(slices.Chunk(mat.DenseCopyOf(columns.T()).RawMatrix().Data, d))
}

// tabulate deals points out among so many chains, in order.
func (f *fitter) tabulate(s *survey, points [][]float64, chains int) table {
	draws := len(points) / chains
	t := f.newTable(chains, draws)
	record := f.recorder(t, s.Space, f.source())
	for i, point := range points {
		record(i/draws, i%draws, point)
	}
	return t
}

// resample returns the fit's draws, picked by weight from a table with a uniform u for each.
func (f *fitter) resample(t table, weights, u []float64) table {
	out, length := f.newTable(f.Chains, f.Draws), len(t[0][0])
	for i, parent := range sample.Resample(weights, u) {
		for v := range out {
			out[v][i/f.Draws][i%f.Draws] = t[v][parent/length][parent%length]
		}
	}
	return out
}

// examine starts a Result from a table.
func (f *fitter) examine(method Method, t table) *Result {
	r := &Result{Method: method, Variables: make([]diag.Variable, len(t)), LogEvidence: math.NaN(), EvidenceError: math.NaN()}
	f.parallel(len(t), func(v int) { r.Variables[v] = diag.Examine(f.model.Variables[v], t[v]) })
	return r
}

// setErrors gives draws that are no chains their Monte Carlo errors. R-hat
// means nothing for them, and their ESS is that of the mean.
func (r *Result) setErrors(mcse func(v int) float64) {
	var heavy diag.Run
	for v := range r.Variables {
		x := &r.Variables[v]
		if x.HeavyTailed() {
			heavy.Variables = append(heavy.Variables, *x)
		}
		x.MCSE, x.RHat, x.TailESS = mcse(v), math.NaN(), math.NaN()
		x.MeanESS = x.SD * x.SD / (x.MCSE * x.MCSE)
		x.BulkESS = x.MeanESS
	}
	r.Verdict.Add(slices.DeleteFunc(heavy.Judge().Faults, func(f diag.Fault) bool { return f.Code != "heavy_tail" })...)
}
