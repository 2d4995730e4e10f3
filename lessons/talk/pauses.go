package talk

import (
	"slices"
	"strings"

	"carlo/engine/formula/lazy"
	"carlo/lessons/markup"
)

var (
	pause       = lazy.Regexp(`(?m)^[ \t]*(?:\\pause|\. \. \.)[ \t]*(?:\n|\z)|\\pause\b`)
	environment = lazy.Regexp(`\\(begin|end)(\{[^{}]*\})`)
)

// takePauses takes each \pause out of the text, and keeps the text before it as a build.
func (d *draft) takePauses() {
	regions, text, copied := markup.Regions(d.Text, markup.Prose), "", 0
	for _, at := range pause().FindAllStringIndex(d.Text, -1) {
		ending := ""
		if i := slices.IndexFunc(regions, func(r markup.Region) bool { return r.Start < at[0] && at[0] < r.End }); i >= 0 {
			if regions[i].Kind >= markup.Code {
				continue
			}
			ending = closing(d.Text[regions[i].Start:at[0]], d.Text[:regions[i].End], regions[i].Body)
		}
		text, copied = text+d.Text[copied:at[0]], at[1]
		d.Builds = append(d.Builds, strings.TrimRight(text, " \n")+ending)
	}
	d.Text = strings.Trim(text+d.Text[copied:], "\n")
	// A pause after the last words waits only for a question.
	if last := len(d.Builds) - 1; last >= 0 && d.Builds[last] == d.Text && d.Card.Front == "" && d.Choices == nil && d.card == "" {
		d.Builds = d.Builds[:last]
	}
}

// closing returns what ends the start of a formula, given the text up to the formula's own end, and its body.
func closing(start, upToEnd, body string) string {
	ending := []string{upToEnd[strings.LastIndex(upToEnd, body)+len(body):]}
	for _, found := range environment().FindAllStringSubmatch(start, -1) {
		if found[1] == "begin" {
			ending = slices.Insert(ending, 0, `\end`+found[2])
		} else if len(ending) > 1 {
			ending = ending[1:]
		}
	}
	return strings.Join(ending, "")
}
