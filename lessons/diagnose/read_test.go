package diagnose

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"carlo/lessons/data/table"
)

// outline writes each variable's name, its chains' lengths, and the first draw of its last chain.
func outline(d *Draws) string {
	var parts []string
	for _, v := range d.Variables {
		parts = append(parts, fmt.Sprintf("%s %d×%d from %v", v.Name, len(v.Chains), len(v.Chains[0]), v.Chains[len(v.Chains)-1][0]))
	}
	return strings.Join(parts, ", ")
}

// grid writes 60 rows. In the format, [1] is the row, [2] its half, [3] its place in that half, and [4] a draw.
func grid(format string) string {
	return rows(60, func(i int) string { return fmt.Sprintf(format, i, i/30, i%30, float64(i*i%61)+0.5) })
}

func npy(shape, order string, n int) string {
	raw := []byte("\x93NUMPY\x01\x00\x76\x00{'descr': '<f8', 'fortran_order': " + order + ", 'shape': (" + shape + "), }  \n")
	for i := range n {
		raw = binary.LittleEndian.AppendUint64(raw, math.Float64bits(float64(i)))
	}
	return string(raw)
}

func TestReadsDrawsAsTheirProgramsWriteThem(t *testing.T) {
	const warmup = "# method = sample (Default)\n#   num_warmup = 59\n#   save_warmup = true\n#   thin = 2\n"
	for name, c := range map[string]struct {
		text string
		how  Reading
		want string
	}{
		"pandas series":     {"0\n" + grid("%[4]v"), Reading{}, "x 1×60 from 0.5"},
		"a start of 0":      {"0\n" + grid("%[4]v"), Reading{Header: table.WithoutHeader}, "x 1×61 from 0"},
		"pandas concat":     {",a\n" + grid("%[3]d,%[4]v"), Reading{}, "a 2×30 from 46.5"},
		"as one chain":      {",a\n" + grid("%[3]d,%[4]v"), Reading{Chains: "1"}, "a 1×60 from 0.5"},
		"labelled blocks":   {grid("%[2]d,%[3]d,%[4]v"), Reading{}, "x 2×30 from 46.5"},
		"a named label":     {"seed,a\n" + grid("%[2]d,%[4]v"), Reading{Chains: "seed"}, "a 2×30 from 46.5"},
		"blocks":            {"a\n" + grid("%[4]v"), Reading{Chains: "2"}, "a 2×30 from 46.5"},
		"walkers":           {"a\n" + grid("%[4]v"), Reading{Walkers: 3}, "a 3×20 from 4.5"},
		"joined files":      {"a\n" + grid("%[4]v") + "a\n" + grid("%[4]v"), Reading{}, "a 2×60 from 0.5"},
		"thinned":           {"step,a\n" + grid("%[1]d0,%[4]v"), Reading{}, "a 1×60 from 0.5"},
		"Stan's warm-up":    {warmup + "energy__,a\n" + grid("nan,%[4]v"), Reading{}, "a 1×30 from 46.5"},
		"Stan's ADVI":       {"# method = variational\nlp__,a\n" + grid("0,%[4]v"), Reading{}, "a 1×59 from 1.5"},
		"marked warm-up":    {"a,tune\n0.5,True\n1.5,False\n2.5,False\n", Reading{}, "a 1×2 from 1.5"},
		"R's array":         {"\"\",\"X1.mu\",\"X2.mu\"\n" + grid("\"%[1]d\",%[4]v,7.5"), Reading{}, "mu 2×60 from 7.5"},
		"coda's array":      {"a.1,a.2,b.1,b.2\n0.5,1.5,2.5,3.5\n", Reading{Chains: "columns"}, "a 2×1 from 1.5, b 2×1 from 3.5"},
		"xarray's frame":    {"draw,0,1\n" + grid("%[1]d,%[4]v,7.5"), Reading{}, "x 2×60 from 7.5"},
		"xarray's rows":     {"chain,0,1,2\n0,0.5,1.5,2.5\n1,3.5,4.5,5.5\n", Reading{}, "x 2×3 from 3.5"},
		"xarray's dims":     {"draw,j,mu,t\n0,0,0.5,1.5\n0,1,0.5,2.5\n1,0,3.5,4.5\n1,1,3.5,5.5\n", Reading{}, "mu 1×2 from 0.5, t[0] 1×2 from 1.5, t[1] 1×2 from 2.5"},
		"long form":         {"Iteration,Chain,Parameter,value\n" + grid("%[3]d,%[2]d,mean,%[4]v") + grid("%[3]d,%[2]d,total,1%[4]v"), Reading{}, "mean 2×30 from 46.5, total 2×30 from 146.5"},
		"a bad neighbour":   {"t.1,b\n0.5,1\n1.5,nan\n", Reading{Variable: "t[1]"}, "t.1 1×2 from 0.5"},
		"a column of words": {"when,a\n" + grid("day%[1]d,%[4]v"), Reading{}, "a 1×60 from 0.5"},
		"on its side":       {"mu" + strings.Repeat(",0.5,1.5", 15) + "\nsd" + strings.Repeat(",2.5,3.5", 15), Reading{}, "mu 1×30 from 0.5, sd 1×30 from 2.5"},
		"PyMC's array":      {npy("2, 5, 1", "False", 10), Reading{}, "x 2×5 from 5"},
		"emcee's array":     {npy("5, 2, 2", "False", 20), Reading{}, "column 1 2×5 from 2, column 2 2×5 from 3"},
		"by columns":        {npy("5, 2", "True", 10), Reading{Chains: "columns"}, "x 2×5 from 5"},

		"cut short":     {npy("5, 2", "True", 9), Reading{}, "its shape is (5, 2), but it holds 9 numbers"},
		"unfinished":    {warmup + "a\n0.5\n", Reading{}, "it ends after 1 row, before the draws begin: let Stan finish"},
		"uneven":        {"a\n" + grid("%[4]v"), Reading{Chains: "7"}, "its 60 rows do not make 7 chains of one length"},
		"the same name": {"a,a\n0.5,1.5\n", Reading{}, `two columns are named "a": rename one. ` + ifColumnsAreChains},
	} {
		d, err := c.how.parse(t.Context(), c.text, "", nil)
		got := fmt.Sprint(err)
		if err == nil {
			got = outline(d)
		}
		if got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestWalkersAreToldFromOneChain(t *testing.T) {
	for _, c := range []struct {
		walkers int
		rho     float64
	}{{1, 0}, {1, 0.98}, {1, -0.9}, {2, 0.9}, {32, 0.5}} {
		r, x := rand.New(rand.NewPCG(1, 1)), make([]float64, c.walkers)
		d := parse(t, rows(6400, func(i int) string {
			x[i%c.walkers] = c.rho*x[i%c.walkers] + r.NormFloat64()
			return fmt.Sprint(x[i%c.walkers])
		}))
		if got, _, _ := d.Lengths(); got != c.walkers {
			t.Errorf("%+v: read as %d chains", c, got)
		}
	}
}

func TestCodaFindsItsIndexAndSaysHowItWasRead(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"CODAindex.txt": "mu 1 30\nt[1] 31 60\n", "CODAchain1.txt": grid("%[3]d  %[4]v"), "CODAchain2.txt": grid("%[3]d  1%[4]v")} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, pattern := range []string{"CODA*", "CODAchain*"} {
		paths, _ := filepath.Glob(filepath.Join(dir, pattern))
		d, err := Read(t.Context(), paths, nil, Reading{})
		if err != nil || outline(d) != "mu 2×30 from 10.5, t[1] 2×30 from 146.5" || d.Notes[0] != "Read 120 rows and 2 columns as 2 variables, in 2 chains of 30 draws." {
			t.Errorf("%s: %v, %v", pattern, d, err)
		}
	}
}

func TestTheSamplersOwnWarningsAreCountedAfterTheCut(t *testing.T) {
	for _, text := range []string{"# max_depth = 1\ntreedepth__,divergent__,a\n", "reached_max_treedepth,diverging,a\n"} {
		d := parse(t, text+rows(60, func(i int) string { return fmt.Sprintf("%d,%[1]d,%d.5", 1-min(i/3, 1), i*i%61) }))
		for burnin, want := range map[int]bool{2: true, 3: false} {
			if r, err := d.Check(t.Context(), Options{Burnin: burnin}); err != nil || r.Has("divergent") != want || r.Has("tree_depth") != want {
				t.Errorf("%q, burn-in %d: %+v, %v", text, burnin, r.Faults, err)
			}
		}
	}
}

func TestAStateThatIsNeverUpdatedFails(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	x := []float64{1}
	for range 1000 {
		y := 1 + r.NormFloat64()
		if math.Log(r.Float64()) > (1-y*y)/2 {
			y = 1
		}
		x = append(x, y)
	}
	report, err := drawsOf(x).Check(t.Context(), Options{Target: density(t, normal)})
	if err != nil || report.Fit.Outcome != Fail || report.Faults[0].Scene != "mh/step" || !(report.Moments(report.Variables[0], nil)[0].SE < 0.03) {
		t.Errorf("%+v, %v", report.Faults, err)
	}
}
