package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"carlo/engine/formula/lazy"
	"carlo/lessons/data/textfile"
	"carlo/lessons/quiz/store"
)

// protectFiles keeps outputs away from standard input, the store and the added
// decks. The files that a command reads are protected as they are opened.
func protectFiles(stdin io.Reader, s *store.Store) {
	textfile.BeginRun(func() {
		if file, ok := stdin.(*os.File); ok {
			textfile.ProtectOpen(file, "the standard input of this run")
		}
		for _, suffix := range []string{"", "-journal"} {
			textfile.Protect(s.Path()+suffix, "where carlo keeps your progress")
		}
		for _, d := range s.Decks() {
			textfile.Protect(d.File, "a deck that you have added")
		}
	})
}

// fileLike ends in an extension or a *, as a formula such as 2*x does not.
var fileLike = lazy.Regexp(`^[^=]*(\.[A-Za-z][\w*?]*|\*)$`)

// expandPatterns does for file names what a Unix shell would, and Windows' do not.
// An argument that matches no file stays as it is.
func expandPatterns(args []string) (expanded []string) {
	for _, arg := range args {
		var matches []string
		if strings.ContainsAny(arg, "*?") && fileLike().MatchString(arg) {
			// A bracket is literal on Windows.
			matches, _ = filepath.Glob(strings.ReplaceAll(arg, "[", "[[]"))
		}
		if matches == nil {
			matches = []string{arg}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}
