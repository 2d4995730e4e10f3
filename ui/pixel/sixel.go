package pixel

import (
	"fmt"
	"image"
	"strconv"
)

// sixel is DEC's graphics format, in which a character paints a column of six
// pixels in one colour. The encoder in x/ansi is too slow for animation.
type sixel struct{ colours int }

const (
	fewestColours, mostColours = 16, 256
	bandHeight                 = 6
)

// remove has nothing to send: text takes a sixel's place by being written over it.
func (sixel) remove(uint32) string { return "" }

func (s sixel) encode(img *image.RGBA, _ image.Point, _ uint32) []byte {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	indexed := quantise(img, s.colours)
	// The 1 leaves unpainted pixels alone, so that the old frame is never blanked first.
	out := fmt.Appendf(nil, "\x1bP0;1q\"1;1;%d;%d", width, height)
	percent := func(v uint32) uint32 { return (v*100 + 0x7fff) / 0xffff }
	for i, c := range indexed.Palette {
		r, g, b, _ := c.RGBA()
		out = fmt.Appendf(out, "#%d;2;%d;%d;%d", i, percent(r), percent(g), percent(b))
	}
	passes, columns := make([]pass, len(indexed.Palette)), make([]uint64, width)
	for top := 0; top < height; top += bandHeight {
		rows := min(bandHeight, height-top)
		clear(columns)
		for row := range rows {
			for x, index := range indexed.Pix[(top+row)*width:][:width] {
				columns[x] |= uint64(index) << (8 * row)
			}
		}
		if top > 0 {
			out = append(out, '-')
		}
		out = appendBand(out, columns, rows, passes)
	}
	return append(out, "\x1b\\"...)
}

// appendBand writes one band, given each column's colours, a byte to a row.
func appendBand(out []byte, columns []uint64, rows int, passes []pass) []byte {
	for x, end := 0, 0; x < len(columns); x = end {
		column := columns[x]
		for end < len(columns) && columns[end] == column {
			end++
		}
		for row, done := 0, 0; row < rows; row++ {
			if done&(1<<row) != 0 {
				continue
			}
			colour, bits := uint8(column>>(8*row)), 0
			for other := row; other < rows; other++ {
				if uint8(column>>(8*other)) == colour {
					bits |= 1 << other
				}
			}
			passes[colour].paint(x, end, byte(bits))
			done |= bits
		}
	}
	for colour := range passes {
		if p := &passes[colour]; p.end > 0 {
			out = strconv.AppendInt(append(out, '#'), int64(colour), 10)
			out = append(appendRun(append(out, p.text...), p.bits, p.end-p.start), '$')
			*p = pass{text: p.text[:0]}
		}
	}
	return out
}

// pass is one colour's trip across a band. The run from start to end is yet to be written.
type pass struct {
	text       []byte
	start, end int
	bits       byte
}

func (p *pass) paint(start, end int, bits byte) {
	if start != p.end || bits != p.bits {
		p.text = appendRun(appendRun(p.text, p.bits, p.end-p.start), 0, start-p.end)
		p.start, p.bits = start, bits
	}
	p.end = end
}

func appendRun(out []byte, bits byte, count int) []byte {
	if count > 3 {
		out, count = strconv.AppendInt(append(out, '!'), int64(count), 10), 1
	}
	for range count {
		out = append(out, '?'+bits)
	}
	return out
}
