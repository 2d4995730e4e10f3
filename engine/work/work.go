// Package work spreads independent jobs over the cores, and carries the
// progress of a long one to whoever is waiting for it.
package work

import (
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
)

// Cores returns the number of workers that Each may use.
func Cores() int { return runtime.GOMAXPROCS(0) }

// Each calls job for every i below n, and stops early if ctx ends. No two
// jobs with the same worker, which is below Cores, run at once.
func Each(ctx context.Context, n int, job func(worker, i int)) error {
	var next atomic.Int64
	labour := func(worker int) {
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			job(worker, i)
			// With every core busy, a key would wait 10 ms at each hand-over between goroutines.
			runtime.Gosched()
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(Cores(), n); worker++ {
		others.Go(func() { labour(worker) })
	}
	labour(0)
	others.Wait()
	return ctx.Err()
}

// Progress is how much of a job is done. It is safe for concurrent use.
type Progress struct{ bits atomic.Uint64 }

// Fraction returns the last report, from 0 to 1.
func (p *Progress) Fraction() float64 { return math.Float64frombits(p.bits.Load()) }

type progressKey struct{}

// Watch returns a context whose reports go to p.
func Watch(ctx context.Context, p *Progress) context.Context {
	return context.WithValue(ctx, progressKey{}, p)
}

// Report tells the watcher, if there is one, that done of total is finished.
func Report(ctx context.Context, done, total int64) {
	if p, ok := ctx.Value(progressKey{}).(*Progress); ok && total > 0 {
		p.bits.Store(math.Float64bits(float64(done) / float64(total)))
	}
}
