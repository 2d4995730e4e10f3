package talk

import (
	"errors"
	"fmt"
	"image"
	_ "image/gif" // the formats of a slide's images
	_ "image/jpeg"
	_ "image/png"
	"io"
	"os"
	"path/filepath"
	"strings"

	"carlo/lessons/data/textfile"
)

// The limits of an image's file, and of its pixels and all the talk's, in millions.
const mostImageBytes, mostMegapixels, mostMegapixelsInAll = 20 * textfile.MiB, 25, 200

// loadImage reads an image that a line names, unless it has been read.
func (r *reader) loadImage(line int, address string) {
	if r.Images[address] != nil {
		return
	}
	if strings.Contains(address, "://") || strings.HasPrefix(address, "data:") {
		r.fault(line, "carlo fetches no images: save this one beside the talk, and give its name")
		return
	}
	path := filepath.FromSlash(address)
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.dir, path)
	}
	picture, err := r.decode(path)
	if err != nil {
		r.fault(line, "image %v", textfile.Named(path, err))
	}
	r.Images[address], r.Files = picture, append(r.Files, path)
}

func (r *reader) decode(path string) (image.Image, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > mostImageBytes:
		return nil, fmt.Errorf("%w: scale it down", textfile.TooLarge(mostImageBytes))
	}
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size, _, err := image.DecodeConfig(file)
	megapixels := float64(size.Width) * float64(size.Height) / 1e6
	switch {
	case err != nil || megapixels == 0:
		return nil, errors.New("not a PNG, JPEG or GIF file: save it as one")
	case megapixels > mostMegapixels:
		return nil, fmt.Errorf("%d×%d pixels is past the limit of %d million: scale it down", size.Width, size.Height, mostMegapixels)
	case r.megapixels+megapixels > mostMegapixelsInAll:
		return nil, fmt.Errorf("the talk's images pass the limit of %d million pixels in all: scale them down", mostMegapixelsInAll)
	}
	r.megapixels += megapixels
	picture, _, err := image.Decode(io.NewSectionReader(file, 0, mostImageBytes))
	if err != nil {
		return nil, fmt.Errorf("damaged: %w", err)
	}
	return picture, nil
}
