package formula

import (
	"math"

	"carlo/engine/formula/autodiff"
	"carlo/engine/num"
)

// primitive is a function of one argument.
type primitive struct {
	*autodiff.Func
	beyond func(wide) wide // for results or arguments out of a float64's range
	// Its derivative is slope, a formula in a; or, for a law's CDF, density.
	slope   string
	density *node
}

func (p *primitive) at(a wide) wide {
	v := p.Scalar(a.float())
	if p.beyond != nil && (a.e != 0 || !num.Finite(v) || math.Abs(v) < tiny) {
		return p.beyond(a)
	}
	return widen(v)
}

var (
	exp   = &primitive{Func: autodiff.Exp, slope: "exp(a)", beyond: func(a wide) wide { return wideExp(a.float()) }}
	log   = &primitive{Func: autodiff.Log, slope: "1/a", beyond: func(a wide) wide { return widen(a.log()) }}
	sqrt  = &primitive{Func: autodiff.Sqrt, slope: "0.5/sqrt(a)", beyond: wide.sqrt}
	abs   = &primitive{Func: autodiff.Abs, slope: "sign(a)", beyond: wide.abs}
	sin   = &primitive{Func: autodiff.Sin, slope: "cos(a)"}
	cos   = &primitive{Func: autodiff.Cos, slope: "-sin(a)"}
	tan   = &primitive{Func: autodiff.Tan, slope: "1/cos(a)^2"}
	asin  = &primitive{Func: autodiff.Asin, slope: "1/sqrt(1-a^2)"}
	acos  = &primitive{Func: autodiff.Acos, slope: "-1/sqrt(1-a^2)"}
	atan  = &primitive{Func: autodiff.Atan, slope: "1/(1+a^2)"}
	erf   = &primitive{Func: autodiff.Erf, slope: "2*exp(-a^2)/sqrt(pi)"}
	floor = &primitive{Func: autodiff.Floor, slope: "0"}
	expm1 = &primitive{Func: autodiff.Expm1, slope: "exp(a)", beyond: func(a wide) wide {
		if a.e < 0 {
			return a
		}
		return wideExp(a.float()).sub(wide{m: 1})
	}}
	log1p = &primitive{Func: autodiff.Log1p, slope: "1/(1+a)", beyond: func(a wide) wide {
		if a.e < 0 {
			return a
		}
		return widen(a.add(wide{m: 1}).log())
	}}
	gamma = &primitive{Func: autodiff.Gamma, beyond: func(a wide) wide {
		size, sign := math.Lgamma(a.float())
		return wideExp(size).mul(wide{m: float64(sign)})
	}}
	erfc = &primitive{Func: autodiff.Erfc, slope: "-2*exp(-a^2)/sqrt(pi)", beyond: func(a wide) wide {
		z := a.float()
		if z < 20 {
			return widen(math.Erfc(z))
		}
		r := 1 / (2 * z * z) // the asymptotic series
		return wideExp(-z*z + math.Log((1-r*(1-3*r*(1-5*r)))/(z*math.SqrtPi)))
	}}
)
