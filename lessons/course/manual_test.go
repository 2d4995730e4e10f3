package course_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"carlo/lessons/course"
	"carlo/lessons/format"
	"carlo/lessons/scene"
	"carlo/lessons/scene/scenetest"
)

var update = flag.Bool("update", false, "rewrite the list of scenes in docs/lessons.md, and the frozen readouts")

const (
	manual     = "../../docs/lessons.md"
	listBegins = "<!-- The rest is written by: go test ./lessons/course -run Manual -update -->\n"
)

func TestTheManualListsEverySceneAndControl(t *testing.T) {
	text, err := os.ReadFile(manual)
	if err != nil {
		t.Fatal(err)
	}
	prose, listed, _ := strings.Cut(string(text), listBegins)
	var list strings.Builder
	shared := listShared(&list)
	for _, l := range course.Lessons() {
		fmt.Fprintf(&list, "\n## %s: `carlo %s`\n", l.Title, l.ID)
		for _, s := range l.Scenes() {
			describe(t, &list, s, shared)
		}
	}
	if *update {
		err = os.WriteFile(manual, []byte(prose+listBegins+list.String()), 0o600)
	} else if listed != list.String() {
		t.Error("docs/lessons.md is out of date: run this test with -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}

// meaning is what the manual says of a control, but for its default.
type meaning struct{ name, help string }

func meaningOf(p scene.Param) meaning {
	if allowed := p.Range(); allowed != "" {
		p.Help += " (" + allowed + ")"
	}
	return meaning{p.Name, strings.NewReplacer("*", `\*`, "|", `\|`).Replace(p.Help)}
}

// listShared describes, once, each control that many scenes have. Of two with one name, it takes the commoner.
func listShared(list *strings.Builder) (shared []meaning) {
	const many = 4
	uses, commonest := map[meaning]int{}, map[string]meaning{}
	for _, s := range course.Scenes() {
		for _, p := range s.Params {
			m := meaningOf(p)
			uses[m]++
			if uses[m] >= many && uses[m] > uses[commonest[m.name]] {
				commonest[m.name] = m
			}
		}
	}
	shared = slices.SortedFunc(maps.Values(commonest), func(a, b meaning) int { return strings.Compare(a.name, b.name) })
	list.WriteString("\n## Shared controls\n\nEach scene below names those that it has, with any default.\n\n| control | |\n|---|---|\n")
	for _, m := range shared {
		fmt.Fprintf(list, "| `%s` | %s |\n", m.name, m.help)
	}
	return shared
}

func describe(t *testing.T, list *strings.Builder, s *scene.Scene, shared []meaning) {
	fmt.Fprintf(list, "\n### `%s`: %s\n\n%s\n", s.ID, s.Text().Title, s.Text().Summary)
	var own, common []string
	for _, p := range s.Params {
		switch m := meaningOf(p); {
		case !slices.Contains(shared, m):
			own = append(own, fmt.Sprintf("| `%s` | `%s` | %s |\n", p.Name, strings.ReplaceAll(p.Default, "|", `\|`), m.help))
		case p.Default == scene.None || p.Kind == scene.Support:
			common = append(common, p.Name)
		default:
			common = append(common, p.Name+"="+p.Default)
		}
	}
	if own != nil {
		list.WriteString("\n| control | default | |\n|---|---|---|\n" + strings.Join(own, ""))
	}
	if common != nil {
		fmt.Fprintf(list, "\nShared controls: `%s`.\n", strings.Join(common, "`, `"))
	}
	var readouts []string
	for _, r := range scenetest.Run(t, s.ID, 1, 0).Readouts {
		readouts = append(readouts, r.Name)
	}
	counts := "sets `n`"
	if _, err := s.Param("n"); err != nil {
		clock := open(t, scene.NewSpec(s.ID)).Clock
		counts = "counts " + clock.Unit + "s"
		if !clock.Converges {
			counts += ", up to " + format.Count(float64(clock.Max))
		}
	}
	fmt.Fprintf(list, "\n`-n` %s. Readouts: `%s`.\n", counts, strings.Join(readouts, "`, `"))
}
