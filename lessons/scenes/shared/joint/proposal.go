package joint

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"carlo/engine/diag"
	"carlo/engine/dist"
	"carlo/engine/laplace"
	"carlo/engine/sample"
	"carlo/lessons/format"
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/markov"
)

// The proposals that are shaped like the Laplace fit.
const (
	gaussianFit = "laplace"
	heavyFit    = "laplace-t"
	heavyDF     = 4
)

// fitted matches those, with an optional factor for the sd: 2*laplace.
var fitted = regexp.MustCompile(`^(?:([0-9.]+)\s*\*?\s*)?(laplace(?:-t)?)$`)

// readProposal reads a proposal shaped like the fit, or one law for all the parameters, or one for each.
func (p *Problem) readProposal() (sample.JointProposal, error) {
	p.Suggest("proposal", slices.Compact([]string{p.usualProposal(), heavyFit, gaussianFit, "2*" + gaussianFit})...)
	text := p.Text("proposal")
	if m := fitted.FindStringSubmatch(strings.ToLower(text)); m != nil {
		factor, err := strconv.ParseFloat(cmp.Or(m[1], "1"), 64)
		if err != nil || factor < 0.01 || factor > 100 {
			return nil, errors.New("the factor that widens it must be from 0.01 to 100")
		}
		shape := p.shape(factor)
		if shape == nil {
			return nil, errors.New("the target has no shape to copy: name a law for each parameter, such as normal(0,2); gamma(2,1)")
		}
		if m[2] == gaussianFit {
			return shape, nil
		}
		return sample.NewStudentT(shape, heavyDF), nil
	}

	laws, d := strings.Split(text, ";"), len(p.Target.Parameters)
	if _, named := dist.ParseCall(text); named {
		laws = slices.Repeat(laws, d)
	}
	if len(laws) != d {
		return nil, fmt.Errorf("it must be %s, %s, one named law for all the parameters, or one for each of %s with semicolons between",
			heavyFit, gaussianFit, diag.List(p.Columns()))
	}
	var g sample.Product
	for j, text := range laws {
		law, err := dist.Parse(text, dist.Line)
		if err != nil || dist.IsDiscrete(law) || dist.Doubt(law) != nil {
			return nil, fmt.Errorf("it must be %s, %s, or a continuous law for each parameter, such as normal(0,2); gamma(2,1)", heavyFit, gaussianFit)
		}
		if markov.HasFactor(text, law) {
			return nil, markov.ErrFactor
		}
		const tail = 5e-4
		quantile := p.Target.Quantile(j)
		if quantile == nil {
			quantile = func(level float64) float64 { return p.Target.RoughQuantile(j, level) }
		}
		if !law.Support().Covers(dist.Interval{Lo: quantile(tail), Hi: quantile(1 - tail)}) {
			p.Faults = append(p.Target.Warnings(), frame.Warning{Code: "missing_support",
				Text: "Missing support: g is 0 at values of " + p.Target.Parameters[j].Name + " where f is not."})
		}
		g = append(g, law)
	}
	return g, nil
}

// usualProposal is the t, widened as far as a skewed or curved target outreaches
// its Laplace fit. Width costs more in many dimensions.
func (p *Problem) usualProposal() string {
	factor, fit := 1.0, p.Target.Fit.Gaussian
	for j := 0; fit != nil && j < fit.Dim(); j++ {
		reach := max(p.Target.RoughQuantile(j, 0.975)-fit.Mean[j], fit.Mean[j]-p.Target.RoughQuantile(j, 0.025))
		factor = min(max(factor, reach/(2.5*fit.SD(j))), 1+4/float64(fit.Dim()))
	}
	if factor < 1.25 {
		return heavyFit
	}
	return format.Short(math.Round(2*factor)/2) + "*" + heavyFit
}

// shape returns the Laplace fit, widened. Where there is none, the marginals' quantiles stand in for it.
func (p *Problem) shape(factor float64) *laplace.Gaussian {
	d := len(p.Target.Parameters)
	mean, cov := make([]float64, d), mat.NewSymDense(d, nil)
	if fit := p.Target.Fit.Gaussian; fit != nil {
		mean = fit.Mean
		cov.CopySym(fit.Cov)
	} else {
		p.Note("The target has no Laplace fit, so g takes its centre and width from each parameter's spread.")
		for j := range d {
			sd := (p.Target.RoughQuantile(j, 0.84) - p.Target.RoughQuantile(j, 0.16)) / 2
			mean[j] = p.Target.RoughQuantile(j, 0.5)
			cov.SetSym(j, j, sd*sd)
		}
	}
	cov.ScaleSym(factor*factor, cov)
	return laplace.NewGaussian(mean, cov)
}
