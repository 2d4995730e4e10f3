package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// mayImport lists what each layer may use of the others.
var mayImport = map[string][]string{
	"ui":      {"ui", "lessons", "engine", "assets"},
	"lessons": {"lessons", "engine", "assets"},
	"engine":  {"engine"},
	"assets":  {},
}

// knowsNo lists the outside packages that each layer must do without.
var knowsNo = map[string][]string{
	"lessons": {"charm.land/", "github.com/spf13/cobra", "github.com/guptarohit/", "gonum.org/v1/plot"},
	"engine":  {"charm.land/", "github.com/charmbracelet/", "github.com/spf13/cobra", "os", "io/fs", "database/"},
}

func TestImportsRunOneWay(t *testing.T) {
	for layer, allowed := range mayImport {
		err := fs.WalkDir(os.DirFS("."), layer, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, spec := range file.Imports {
				imported := strings.Trim(spec.Path.Value, `"`)
				inner, ours := strings.CutPrefix(imported, "carlo/")
				top, _, _ := strings.Cut(inner, "/")
				foreign := slices.ContainsFunc(knowsNo[layer], func(prefix string) bool { return strings.HasPrefix(imported, prefix) })
				if ours && !slices.Contains(allowed, top) || foreign && !strings.HasSuffix(path, "_test.go") {
					t.Errorf("%s imports %s", path, imported)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
