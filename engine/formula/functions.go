package formula

import (
	"math"

	"carlo/engine/num"
	"carlo/engine/vec"
)

// primitive is a function of one argument.
type primitive struct {
	scalar func(float64) float64
	slice  func(dst, x []float64) // nil where vec has none
	beyond func(wide) wide        // for results or arguments out of a float64's range
}

func (p *primitive) at(a wide) wide {
	v := p.scalar(a.float())
	if p.beyond != nil && (a.e != 0 || !num.Finite(v) || math.Abs(v) < tiny) {
		return p.beyond(a)
	}
	return widen(v)
}

func (p *primitive) eval(dst, x []float64) {
	if p.slice != nil {
		p.slice(dst, x)
		return
	}
	for i := range dst {
		dst[i] = p.scalar(x[i])
	}
}

var (
	exp   = &primitive{math.Exp, vec.Exp, func(a wide) wide { return wideExp(a.float()) }}
	log   = &primitive{math.Log, vec.Log, func(a wide) wide { return widen(a.log()) }}
	sqrt  = &primitive{math.Sqrt, vec.Sqrt, wide.sqrt}
	abs   = &primitive{math.Abs, vec.Abs, wide.abs}
	sin   = &primitive{scalar: math.Sin, slice: vec.Sin}
	cos   = &primitive{scalar: math.Cos, slice: vec.Cos}
	tan   = &primitive{scalar: math.Tan, slice: vec.Tan}
	floor = &primitive{scalar: math.Floor}
	expm1 = &primitive{scalar: math.Expm1, beyond: func(a wide) wide {
		if a.e < 0 {
			return a
		}
		return wideExp(a.float()).sub(wide{m: 1})
	}}
	log1p = &primitive{scalar: math.Log1p, beyond: func(a wide) wide {
		if a.e < 0 {
			return a
		}
		return widen(a.add(wide{m: 1}).log())
	}}
	gamma = &primitive{scalar: math.Gamma, beyond: func(a wide) wide {
		size, sign := math.Lgamma(a.float())
		return wideExp(size).mul(wide{m: float64(sign)})
	}}
	erfc = &primitive{scalar: math.Erfc, beyond: func(a wide) wide {
		z := a.float()
		if z < 20 {
			return widen(math.Erfc(z))
		}
		r := 1 / (2 * z * z) // the asymptotic series
		return wideExp(-z*z + math.Log((1-r*(1-3*r*(1-5*r)))/(z*math.SqrtPi)))
	}}
)
