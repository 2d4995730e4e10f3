package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"

	"carlo/lessons/data/textfile"
)

// Write writes the file's contents, whole or not at all.
func (j Job) Write(ctx context.Context, w io.Writer) error {
	file, err := j.Render(ctx)
	if err == nil {
		_, err = w.Write(file)
	}
	return err
}

// SaveIn writes a new file in a directory, named after the scene and numbered
// if that name is taken, and returns its absolute path. The work comes before
// any file, so a program that quits meanwhile leaves nothing behind.
func (j Job) SaveIn(ctx context.Context, dir string) (path string, err error) {
	dir, err = filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	file, err := j.Render(ctx)
	if err != nil {
		return "", err
	}
	stem := strings.Join(strings.FieldsFunc(j.Instance.Scene.ID, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
	for name, n := stem, 2; ; name, n = fmt.Sprint(stem, "-", n), n+1 {
		path = filepath.Join(dir, name+"."+string(j.Format))
		err = textfile.Create(path, func(w io.Writer) error {
			_, err := w.Write(file)
			return err
		})
		if !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}
