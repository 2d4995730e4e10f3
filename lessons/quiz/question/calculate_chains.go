package question

import (
	"math"
	"math/rand/v2"
)

func init() {
	calculations["metropolis-ratio"] = func(r *rand.Rand) example {
		from := oneOf(r, 0, 0.5, 1, 1.5)
		to := (from + oneOf(r, 0.5, 1, 1.5)) * oneOf(r, -1, 1)
		drop := (to*to - from*from) / 2
		chance := math.Exp(-drop)
		return example{
			answer: chance,
			slips:  slips{"certain": 1, "inverted": 1 / chance, "half": chance * chance, "stays": 1 - chance},
			values: values{"from": from, "to": to, "old": from * from, "new": to * to, "drop": drop},
		}
	}

	calculations["hastings-ratio"] = func(r *rand.Rand) example {
		here, there := between(r, 1, 9), between(r, 1, 9)
		forth, back := between(r, 1, 8)/10, between(r, 1, 8)/10
		ratio := there * back / (here * forth)
		return example{
			answer: ratio,
			slips:  slips{"symmetric": there / here, "flipped": there * forth / (here * back), "inverted": 1 / ratio},
			values: values{"old": here, "new": there, "forth": forth, "back": back},
		}
	}

	calculations["log-ratio"] = func(r *rand.Rand) example {
		here, drop := between(r, 8, 20), between(r, 3, 25)/10
		return example{
			answer: math.Exp(-drop),
			slips:  slips{"divided": (here + drop) / here, "certain": 1, "log": -drop},
			values: values{"old": here, "new": here + drop, "drop": drop},
		}
	}

	calculations["chain-mean"] = func(r *rand.Rand) example {
		p := r.Perm(9)
		a, b, c, d, e := float64(p[0]+1), float64(p[1]+1), float64(p[2]+1), float64(p[3]+1), float64(p[4]+1)
		total := 3*a + 2*d
		return example{
			answer: total / 5,
			slips:  slips{"dropped": (a + d) / 2, "proposals": (a + b + c + d + e) / 5},
			values: values{"a": a, "b": b, "c": c, "d": d, "e": e, "total": total},
			lists:  lists{"draws": {a, a, a, d, d}},
		}
	}

	calculations["burn-in"] = func(r *rand.Rand) example {
		const n = 1000
		cut, early, late := oneOf(r, 100, 200, 250), between(r, 7, 15), between(r, 1, 5)
		kept := n - cut
		total := cut*early + kept*late
		return example{
			answer: late,
			slips:  slips{"divisor": kept * late / n, "unchanged": total / n},
			values: values{"n": n, "all": total / n, "cut": cut, "early": early, "total": total, "burnt": cut * early, "kept": kept},
		}
	}

	calculations["chain-error"] = func(r *rand.Rand) example {
		n, s, root := oneOf(r, 10000, 40000), between(r, 2, 9), oneOf(r, 10, 20, 25, 40, 50)
		return example{
			answer: s / root,
			slips:  slips{"independent": s / math.Sqrt(n), "unrooted": s / (root * root)},
			values: values{"n": n, "s": s, "ess": root * root, "root": root},
		}
	}

	calculations["two-steps"] = func(r *rand.Rand) example {
		a, b, e := twoStates(r)
		e.answer = (1-a)*(1-a) + a*b
		e.slips = slips{"stays": (1 - a) * (1 - a), "one": 1 - a, "other": 1 - e.answer}
		return e
	}

	calculations["two-state-stationary"] = func(r *rand.Rand) example {
		a, b, e := twoStates(r)
		e.answer = b / (a + b)
		e.slips = slips{"other": a / (a + b), "stay": 1 - a, "odds": b / a}
		return e
	}

	// The numbers are drawn again unless α < 1, since the answer then differs from the slip "proposed".
	calculations["metropolis-entry"] = func(r *rand.Rand) example {
		here, there := oneOf(r, 2, 4, 5, 8, 10), between(r, 1, 9)
		forth, back := oneOf(r, 0.2, 0.4, 0.5, 0.8), between(r, 1, 6)/10
		alpha := min(1, there*back/(here*forth))
		return example{
			answer: forth * alpha,
			slips:  slips{"alpha": alpha, "proposed": forth, "symmetric": forth * there / here},
			values: values{"here": here, "there": there, "forth": forth, "back": back, "alpha": alpha},
		}
	}

	// The correlation is one whose conditional sd is a round number too.
	calculations["gibbs-draw"] = func(r *rand.Rand) example {
		rho, y, z := oneOf(r, 0.28, 0.6, 0.8, 0.96), between(r, 1, 5)/2, between(r, 3, 18)/10
		sd := math.Sqrt(1 - rho*rho)
		return example{
			answer: rho*y + sd*z,
			slips:  slips{"variance": rho*y + sd*sd*z, "unscaled": rho*y + z, "mean": rho * y},
			values: values{"rho": rho, "y": y, "z": z, "sd": sd},
		}
	}

	calculations["gibbs-ess"] = func(r *rand.Rand) example {
		n, rho := 1000*between(r, 1, 9), between(r, 5, 9)/10
		lag := rho * rho
		return example{
			answer: n * (1 - lag) / (1 + lag),
			slips:  slips{"rho": n * (1 - rho) / (1 + rho), "once": n * (1 - lag), "all": n},
			values: values{"n": n, "rho": rho, "lag": lag},
		}
	}

	calculations["shrunk-rate"] = func(r *rand.Rand) example {
		alpha, beta, y, t := between(r, 2, 4), between(r, 2, 6), between(r, 2, 9), between(r, 2, 12)
		return example{
			answer: (alpha + y) / (beta + t),
			slips:  slips{"own": y / t, "group": alpha / beta, "mode": (alpha + y - 1) / (beta + t)},
			values: values{"alpha": alpha, "beta": beta, "y": y, "t": t},
		}
	}

	calculations["leapfrog-step"] = func(r *rand.Rand) example {
		variance, theta, p, step := oneOf(r, 0.5, 1, 2), oneOf(r, 1, 2), oneOf(r, 1.5, 2, 2.5), oneOf(r, 0.4, 0.5, 0.6)
		kick := step / 2 * theta / variance
		return example{
			answer: theta + step*(p-kick),
			slips:  slips{"euler": theta + step*p, "whole": theta + step*(p-2*kick), "sign": theta + step*(p+kick)},
			values: values{"variance": variance, "theta": theta, "p": p, "step": step, "half": p - kick},
		}
	}

	// The puck climbs, and loses too little speed to make up for it.
	calculations["energy-acceptance"] = func(r *rand.Rand) example {
		p, q, to := oneOf(r, 1.6, 1.8, 2), oneOf(r, 0.4, 0.8, 1), between(r, 1, 4)
		slowing, rise := (p*p-q*q)/2, between(r, 1, 9)/10
		from := to + math.Round(10*(slowing+rise))/10
		rise = from - to - slowing
		return example{
			answer: math.Exp(-rise),
			slips:  slips{"density": math.Exp(to - from), "inverse": math.Exp(rise), "whole": math.Exp(slowing - rise)},
			values: values{"from": from, "p": p, "to": to, "q": q, "rise": rise},
		}
	}
}

// twoStates poses a chain that leaves A with chance a, and B with chance b.
func twoStates(r *rand.Rand) (a, b float64, e example) {
	a, b = between(r, 1, 9)/10, between(r, 1, 9)/10
	return a, b, example{values: values{"a": a, "b": b, "stay": 1 - a, "rest": 1 - b}}
}
