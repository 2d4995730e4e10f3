package formula

import (
	"math"
	"sync"

	"carlo/engine/num"
	"carlo/engine/vec"
)

// register names a slice: an input, the result, or scratch space.
type register int

const (
	regX register = iota
	regY
	regResult
	regScratch
)

type opcode uint8

const (
	doAffine    opcode = iota // to = k·a + c
	doAddScaled               // to = a + k·b
	doFill                    // to = c
	doMul
	doDiv
	doLessEq
	doCall
	doNamed // to = the named density's log at a
	doDoubt // to = NaN where a is too near the ends of a float64's range to trust
)

type instruction struct {
	code     opcode
	to, a, b register
	k, c     float64
	call     *primitive
	named    Named
}

// program is a formula as a list of slice operations.
type program struct {
	steps []instruction
	chunk int // the most values for which the scratch registers fit a workspace
}

type workspace [4096]float64

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// noWorkspace marks a program that works within its result.
const noWorkspace = math.MaxInt

func (p *program) run(dst, x, y []float64) {
	if p.chunk == noWorkspace {
		p.runChunk(dst, x, y, nil)
		return
	}
	w := workspaces.Get().(*workspace)
	for at := 0; at < len(dst); at += p.chunk {
		p.runChunk(dst[at:min(at+p.chunk, len(dst))], x[at:], y[at:], w[:])
	}
	workspaces.Put(w)
}

func (p *program) runChunk(dst, x, y, scratch []float64) {
	n := len(dst)
	slice := func(r register) []float64 {
		switch r {
		case regResult:
			return dst
		case regX:
			return x[:n]
		case regY:
			return y[:n]
		}
		return scratch[int(r-regScratch)*n:][:n]
	}
	for i := range p.steps {
		s := &p.steps[i]
		to, a := slice(s.to), slice(s.a)
		switch s.code {
		case doAffine:
			vec.Affine(to, s.k, a, s.c)
		case doAddScaled:
			vec.AddScaled(to, a, s.k, slice(s.b))
		case doFill:
			vec.Fill(to, s.c)
		case doMul:
			vec.Mul(to, a, slice(s.b))
		case doDiv:
			vec.Div(to, a, slice(s.b))
		case doLessEq:
			vec.LessEq(to, a, slice(s.b))
		case doCall:
			s.call.eval(to, a)
		case doNamed:
			s.named.LogDensity(to, a)
		case doDoubt:
			vec.FillOutside(to, a, tiny, 1/tiny, math.NaN())
		}
	}
}

func allFinite(x []float64) bool { return num.Finite(vec.Sum(x)) }

func logOfNamed(d Named, x float64) float64 {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	w[1] = x
	d.LogDensity(w[:1], w[1:2])
	return w[0]
}
