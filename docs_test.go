//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func pages(t *testing.T) []string {
	docs, err := filepath.Glob("docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	return append(docs, "README.md", "CHANGELOG.md")
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// An example is a file, as "```markdown notes.md"; a command with what it
// prints, as "```console"; or an indented command.
var example = regexp.MustCompile("(?ms)^```(\\w*) ?(\\S*)\\n(.*?)^```$|^    (carlo(?: [^\\n]*)?)$")

// The docs' commands run in order, through a real shell, in one folder.
func TestTheCommandsInTheDocsWork(t *testing.T) {
	t.Parallel()
	dir, home := t.TempDir(), t.TempDir()
	run := func(page, line string) string {
		cmd := shell(t, home, line)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		// A screen command has checked its arguments by the time that it asks for a terminal.
		if err != nil && !strings.Contains(string(out), "needs a terminal") && !strings.Contains(line, "# refused") {
			t.Errorf("%s: %s: %v\n%s", page, line, err, out)
		}
		return string(out)
	}
	for _, page := range pages(t) {
		examples := example.FindAllStringSubmatch(read(t, page), -1)
		for _, m := range examples {
			if file, body := m[2], m[3]; file != "" && os.WriteFile(filepath.Join(dir, file), []byte(body), 0o600) != nil {
				t.Fatalf("%s: cannot write %s", page, file)
			}
		}
		for _, m := range examples {
			switch language, body, command := m[1], m[3], m[4]; {
			case command != "":
				run(page, command)
			case language == "console":
				for _, turn := range strings.Split("\n"+body, "\n$ ")[1:] {
					line, shown, _ := strings.Cut(turn, "\n")
					if got := run(page, line); strings.TrimSpace(got) != strings.TrimSpace(shown) {
						t.Errorf("%s: %s now prints:\n%s", page, line, got)
					}
				}
			}
		}
	}
}

func TestTheLinksInTheDocsLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#:]+)[)#]`)
	for _, page := range pages(t) {
		for _, m := range link.FindAllStringSubmatch(read(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), m[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
