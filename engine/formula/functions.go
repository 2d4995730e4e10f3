package formula

import (
	"math"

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
	if p.beyond != nil && (a.e != 0 || !finite(v) || math.Abs(v) < tiny) {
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

// builtin is a function that a formula may call: a primitive, or a formula in
// the arguments a, b and c.
type builtin struct {
	name      string
	primitive *primitive
	body      string
	arity     int
	defaults  []float64 // of the last arguments
}

var builtins = []builtin{
	{name: "exp", arity: 1, primitive: exp},
	{name: "log", arity: 1, primitive: log},
	{name: "ln", arity: 1, primitive: log},
	{name: "sqrt", arity: 1, primitive: sqrt},
	{name: "abs", arity: 1, primitive: abs},
	{name: "sin", arity: 1, primitive: sin},
	{name: "cos", arity: 1, primitive: cos},
	{name: "tan", arity: 1, primitive: tan},
	{name: "expm1", arity: 1, primitive: expm1},
	{name: "log1p", arity: 1, primitive: log1p},
	{name: "gamma", arity: 1, primitive: gamma},
	{name: "floor", arity: 1, primitive: floor},
	{name: "erfc", arity: 1, primitive: erfc},
	{name: "erf", arity: 1, primitive: &primitive{scalar: math.Erf}},
	{name: "asin", arity: 1, primitive: &primitive{scalar: math.Asin}},
	{name: "acos", arity: 1, primitive: &primitive{scalar: math.Acos}},
	{name: "atan", arity: 1, primitive: &primitive{scalar: math.Atan}},
	{name: "arcsin", arity: 1, body: "asin(a)"},
	{name: "arccos", arity: 1, body: "acos(a)"},
	{name: "arctan", arity: 1, body: "atan(a)"},
	{name: "log10", arity: 1, body: "log(a)/log(10)"},
	{name: "log2", arity: 1, body: "log(a)/log(2)"},
	{name: "sinh", arity: 1, body: "(expm1(a)-expm1(-a))/2"},
	{name: "cosh", arity: 1, body: "(exp(a)+exp(-a))/2"},
	{name: "tanh", arity: 1, body: "sinh(a)/cosh(a)"},
	{name: "sech", arity: 1, body: "1/cosh(a)"},
	{name: "ceil", arity: 1, body: "-floor(-a)"},
	{name: "sign", arity: 1, body: "(a>0)-(a<0)"},
	{name: "lgamma", arity: 1, body: "log(abs(gamma(a)))"},
	{name: "factorial", arity: 1, body: "gamma(a+1)"},
	{name: "choose", arity: 2, body: "gamma(a+1)/gamma(b+1)/gamma(a-b+1)"},
	{name: "betafn", arity: 2, body: "gamma(a)*gamma(b)/gamma(a+b)"},
	{name: "pow", arity: 2, body: "a^b"},
	{name: "min", arity: 2, body: "a>b ? b : a"},
	{name: "max", arity: 2, body: "a<b ? b : a"},
	{name: "pmin", arity: 2, body: "min(a,b)"},
	{name: "pmax", arity: 2, body: "max(a,b)"},
	{name: "minimum", arity: 2, body: "min(a,b)"},
	{name: "maximum", arity: 2, body: "max(a,b)"},
	{name: "ifelse", arity: 3, body: "a ? b : c"},
	{name: "where", arity: 3, body: "a ? b : c"},
	{name: "i", arity: 1, body: "a"},
	{name: "plogis", arity: 1, body: "1/(1+exp(-a))"},
	{name: "pnorm", arity: 3, defaults: []float64{0, 1}, body: "erfc((b-a)/c/sqrt(2))/2"},
	{name: "dnorm", arity: 3, defaults: []float64{0, 1}, body: "exp(-((a-b)/c)^2/2)/c/sqrt(2pi)"},
	{name: "dlnorm", arity: 3, defaults: []float64{0, 1}, body: "(a>0)*dnorm(log(a),b,c)/a"},
	{name: "dcauchy", arity: 3, defaults: []float64{0, 1}, body: "1/(1+((a-b)/c)^2)/c/pi"},
	{name: "dunif", arity: 3, defaults: []float64{0, 1}, body: "(b<=a<=c)/(c-b)"},
	{name: "dexp", arity: 2, defaults: []float64{1}, body: "(a>=0)*b*exp(-b*a)"},
	{name: "dgamma", arity: 3, defaults: []float64{1}, body: "(a>=0)*c^b*a^(b-1)*exp(-c*a)/gamma(b)"},
	{name: "dbeta", arity: 3, body: "(0<=a<=1)*a^(b-1)*(1-a)^(c-1)/betafn(b,c)"},
	{name: "dt", arity: 2, body: "(1+a^2/b)^(-(b+1)/2)/sqrt(b)/betafn(0.5,b/2)"},
	{name: "dpois", arity: 2, body: "(b>=0)*b^a*exp(-b)/gamma(a+1)"},
	{name: "dbinom", arity: 3, body: "(0<=c<=1)*choose(b,a)*c^a*(1-c)^(b-a)"},
}

func findBuiltin(name string) *builtin {
	for i := range builtins {
		if builtins[i].name == name {
			return &builtins[i]
		}
	}
	return nil
}
