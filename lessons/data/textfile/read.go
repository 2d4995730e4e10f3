// Package textfile reads and writes the files that users bring and keep: it
// bounds their size, decodes them, and never leaves one half written.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MiB is the unit in which limits are stated.
const MiB = 1 << 20

// Read returns the text of a file of at most limit bytes, as Text gives it.
// Its errors name the file.
func Read(path string, limit int64) (string, error) {
	raw, err := ReadRaw(path, limit)
	if err != nil {
		return "", err
	}
	text, err := Text(raw)
	return text, Named(path, err)
}

// ReadRaw returns the bytes of a file, at most limit of them. Its errors name the file.
func ReadRaw(path string, limit int64) (string, error) {
	file, err := Open(path)
	if err != nil {
		return "", Named(path, err)
	}
	defer file.Close()
	raw, err := Raw(file, limit)
	return raw, Named(path, err)
}

// Raw returns the bytes of a stream, at most limit of them.
func Raw(r io.Reader, limit int64) (string, error) {
	var whole strings.Builder
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > limit {
			return "", TooLarge(limit)
		} else if err == nil {
			whole.Grow(int(info.Size()))
		}
	}
	err := Copy(&whole, r, limit)
	return whole.String(), err
}

// ErrNotUTF8 is what Text wraps when a file is in another encoding.
var ErrNotUTF8 = errors.New("not UTF-8 text: save the file as UTF-8")

// Decode reads at most limit bytes of a stream, as Text gives them.
func Decode(r io.Reader, limit int64) (string, error) {
	raw, err := Raw(r, limit)
	if err != nil {
		return "", err
	}
	return Text(raw)
}

// Text decodes UTF-8, or UTF-16 with a byte order mark. The text has no such
// mark, and its lines end in \n.
func Text(raw string) (string, error) {
	decoded, _, err := transform.String(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return "", err
	}
	text := strings.ReplaceAll(strings.ReplaceAll(decoded, "\r\n", "\n"), "\r", "\n")
	if isText(text) {
		return text, nil
	}
	number := 1
	for line := range strings.Lines(text) {
		if !isText(line) {
			break
		}
		number++
	}
	return "", fmt.Errorf("line %d is %w", number, ErrNotUTF8)
}

// Copy copies r to w, and fails as soon as r passes limit bytes.
func Copy(w io.Writer, r io.Reader, limit int64) error {
	n, err := io.Copy(w, io.LimitReader(r, limit+1))
	if err == nil && n > limit {
		return TooLarge(limit)
	}
	return err
}

// Named puts the file's name before an error, once. It returns nil for nil.
func Named(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s: %w", OneLine(path), err)
}

func isText(s string) bool {
	return utf8.ValidString(s) && strings.IndexByte(s, 0) < 0
}

// TooLarge is the error for input past limit bytes.
func TooLarge(limit int64) error {
	switch {
	case limit%MiB == 0:
		return fmt.Errorf("larger than the limit of %d MiB", limit/MiB)
	case limit%1024 == 0:
		return fmt.Errorf("larger than the limit of %d KiB", limit/1024)
	}
	return fmt.Errorf("larger than the limit of %d bytes", limit)
}
