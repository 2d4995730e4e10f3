package scene

import (
	"context"

	"carlo/engine/run/stream"
)

// Drawer is a Run whose draws can be written out.
type Drawer interface {
	// Columns names the values of a row: "x", "log_weight". Rows of several
	// chains begin with "chain", counted from 1, and come chain by chain.
	Columns() []string
	// Draws passes each draw made up to the moment to emit, in order.
	Draws(ctx context.Context, at Moment, emit func(row []float64)) error
}

// Rows returns the Drawer of a sampler that fills a block at a time. row appends
// the values of the block's draw i, or nothing if that draw does not count.
func Rows[B any](fill func(b *B, block int64), row func(dst []float64, b *B, i int) []float64, columns ...string) Drawer {
	return rows[B]{fill, row, columns}
}

type rows[B any] struct {
	fill    func(b *B, block int64)
	row     func(dst []float64, b *B, i int) []float64
	columns []string
}

func (r rows[B]) Columns() []string { return r.columns }

func (r rows[B]) Draws(ctx context.Context, at Moment, emit func(row []float64)) error {
	var row []float64
	for block, i := range stream.ReplayAll(ctx, r.fill, at.Done) {
		row = r.row(row[:0], block, i)
		if len(row) > 0 {
			emit(row)
		}
	}
	return ctx.Err()
}
