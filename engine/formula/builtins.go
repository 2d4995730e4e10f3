package formula

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// builtin is a function that a formula may call: a primitive, a formula in its
// arguments, or one of a named law's functions.
type builtin struct {
	name      string
	primitive *primitive
	takes     string // the arguments and their defaults; by default one, named a
	body      string
	ofLaw     *lawFunction
}

var builtins = slices.Concat([]builtin{
	{name: "exp", primitive: exp},
	{name: "ln", primitive: log},
	{name: "log", primitive: log},
	{name: "logb", takes: "x base", body: "log(x)/log(base)"},
	{name: "sqrt", primitive: sqrt},
	{name: "abs", primitive: abs},
	{name: "sin", primitive: sin},
	{name: "cos", primitive: cos},
	{name: "tan", primitive: tan},
	{name: "expm1", primitive: expm1},
	{name: "log1p", primitive: log1p},
	{name: "gamma", primitive: gamma},
	{name: "floor", primitive: floor},
	{name: "erfc", primitive: erfc},
	{name: "erf", primitive: erf},
	{name: "asin", primitive: asin},
	{name: "acos", primitive: acos},
	{name: "atan", primitive: atan},
	{name: "log10", body: "log(a)/log(10)"},
	{name: "log2", body: "log(a)/log(2)"},
	{name: "sinh", body: "(expm1(a)-expm1(-a))/2"},
	{name: "cosh", body: "(exp(a)+exp(-a))/2"},
	{name: "tanh", body: "expm1(2a)/(2+expm1(2a))"},
	{name: "sech", body: "1/cosh(a)"},
	{name: "sec", body: "1/cos(a)"},
	{name: "csc", body: "1/sin(a)"},
	{name: "cot", body: "cos(a)/sin(a)"},
	{name: "square", body: "a^2"},
	{name: "cbrt", body: "sign(a)*abs(a)^(1/3)"},
	{name: "ceil", body: "-floor(-a)"},
	{name: "trunc", body: "a<0 ? ceil(a) : floor(a)"},
	{name: "round", body: "floor(a+0.5) - (mod(a,2)==0.5)"}, // a half goes to the even side, as in R and NumPy
	{name: "frac", body: "a-floor(a)"},
	{name: "mod", takes: "a b", body: "a-b*floor(a/b)"},
	{name: "sign", body: "(a>0)-(a<0)"},
	{name: "lgamma", body: "log(abs(gamma(a)))"},
	{name: "lfactorial", body: "lgamma(a+1)"},
	{name: "lchoose", takes: "a b", body: "lgamma(a+1)-lgamma(b+1)-lgamma(a-b+1)"},
	{name: "lbeta", takes: "a b", body: "lgamma(a)+lgamma(b)-lgamma(a+b)"},
	{name: "factorial", body: "gamma(a+1)"},
	{name: "choose", takes: "a b", body: "(0<=b)*(b<=a or floor(a)<a)*gamma(a+1)/gamma(b+1)/gamma(a-b+1)"},
	{name: "betafn", takes: "a b", body: "gamma(a)*gamma(b)/gamma(a+b)"},
	{name: "pow", takes: "a b", body: "a^b"},
	{name: "clip", takes: "a lo hi", body: "min(max(a,lo),hi)"},
	{name: "min", takes: "a b", body: "a>b ? b : a"},
	{name: "max", takes: "a b", body: "a<b ? b : a"},
	{name: "ifelse", takes: "test yes no", body: "test ? yes : no"},
	{name: "i", body: "a"},
	{name: "inv_logit", body: "1/(1+exp(-a))"},
	{name: "inv_cloglog", body: "1-exp(-exp(a))"},
	{name: "cloglog", body: "log(-log1p(-a))"},
	{name: "logit", body: "log(a/(1-a))"},
}, lawBuiltins())

// aliases are the other names of builtins.
var aliases = map[string]string{
	"cosec": "csc", "arcsin": "asin", "arccos": "acos", "arctan": "atan", "fabs": "abs", "absolute": "abs", "power": "pow",
	"ceiling": "ceil", "int": "trunc", "sgn": "sign", "gammaln": "lgamma", "betaln": "lbeta", "comb": "choose", "ncr": "choose",
	"pmin": "min", "pmax": "max", "minimum": "min", "maximum": "max", "where": "ifelse",
	"indicator": "i", "as.numeric": "i", "return": "i", "float": "i",
	"invlogit": "inv_logit", "expit": "inv_logit", "sigmoid": "inv_logit", "logistic": "inv_logit",
	"neg_binomial2": "neg_binomial_2", // as plainWord spells it
}

func findBuiltin(name string) *builtin {
	name = cmp.Or(aliases[name], name)
	for i := range builtins {
		if builtins[i].name == name {
			return &builtins[i]
		}
	}
	return nil
}

func builtinNames() (names []string) {
	for _, f := range builtins {
		names = append(names, f.name)
	}
	return append(names, slices.Sorted(maps.Keys(aliases))...)
}

// parameters returns the names of the arguments, and their defaults or nil.
func (f *builtin) parameters() (names []string, defaults []*node) {
	for field := range strings.FieldsSeq(cmp.Or(f.takes, "a")) {
		name, text, _ := strings.Cut(field, "=")
		var value *node
		if v, err := strconv.ParseFloat(text, 64); err == nil {
			value = number(v)
		}
		names, defaults = append(names, name), append(defaults, value)
	}
	return names, defaults
}
