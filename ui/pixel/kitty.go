package pixel

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"sync"
)

// kitty is https://sw.kovidgoyal.net/kitty/graphics-protocol, with direct placement.
type kitty struct{}

// chunkSize is the most base64 that one command may carry.
const chunkSize = 4096

var pngEncoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(pngBuffers)}

type pngBuffers struct{ pool sync.Pool }

func (p *pngBuffers) Put(b *png.EncoderBuffer) { p.pool.Put(b) }

func (p *pngBuffers) Get() *png.EncoderBuffer {
	b, _ := p.pool.Get().(*png.EncoderBuffer)
	return b
}

// encode sends a PNG with a palette, which is a third of the size of one in full colour.
func (kitty) encode(img *image.RGBA, cells image.Point, id uint32) (out []byte) {
	var file bytes.Buffer
	_ = pngEncoder.Encode(&file, quantise(img, mostColours)) // a tile is never empty, and a buffer does not fail

	// C=1 leaves the cursor alone, and q=2 asks for no reply.
	keys := fmt.Sprintf("a=T,i=%d,f=100,c=%d,r=%d,C=1,q=2", id, cells.X, cells.Y)
	for ; file.Len() > 0; keys = "q=2" {
		chunk := file.Next(base64.StdEncoding.DecodedLen(chunkSize))
		out = fmt.Appendf(out, "\x1b_G%s,m=%d;", keys, min(file.Len(), 1))
		out = append(base64.StdEncoding.AppendEncode(out, chunk), "\x1b\\"...)
	}
	return out
}

// remove frees the terminal's copy of the pixels too.
func (kitty) remove(id uint32) string { return fmt.Sprintf("\x1b_Ga=d,d=I,i=%d,q=2\x1b\\", id) }
