package markup

import (
	"fmt"
	"math"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// onlyMathML returns the <math> element that is all that n holds, if n is how a
// web page keeps a formula for screen readers, beside a picture of it.
func onlyMathML(n *html.Node) *html.Node {
	if inner := elements(n, 2); n.DataAtom == atom.Span && len(inner) == 1 && inner[0].DataAtom == atom.Math {
		return inner[0]
	}
	return nil
}

var mathMLForms = map[string]string{
	"mfrac": `\frac{%s}{%s}`, "mroot": `\sqrt[%[2]s]{%[1]s}`, "msub": `{%s}_{%s}`, "msup": `{%s}^{%s}`, "msubsup": `{%s}_{%s}^{%s}`,
	"munder": `{%s}_{%s}`, "mover": `{%s}^{%s}`, "munderover": `{%s}_{%s}^{%s}`,
}

// mathML gives a formula as TeX: that which it was made from, if it says.
func mathML(n *html.Node) string {
	var parts []string
	var arguments []any
	for _, child := range elements(n, math.MaxInt) {
		if encoding := attribute(child, "encoding"); strings.HasSuffix(encoding, "tex") {
			return textOf(child)
		} else if encoding == "" {
			part := mathML(child)
			parts, arguments = append(parts, part), append(arguments, part)
		}
	}
	form := mathMLForms[n.Data]
	switch {
	case n.Data == "mtext":
		return `\text{` + textOf(n) + "}"
	case parts == nil:
		return strings.NewReplacer("{", `\{`, "}", `\}`, "\u2061", " ", "\u2062", "").Replace(strings.TrimSpace(textOf(n)))
	case form != "" && strings.Count(form, "%") == len(parts):
		return fmt.Sprintf(form, arguments...)
	case n.Data == "msqrt":
		return `\sqrt{` + strings.Join(parts, "") + "}"
	case n.Data == "mtable":
		return `\begin{matrix}` + strings.Join(parts, `\\`) + `\end{matrix}`
	case n.Data == "mtr":
		return strings.Join(parts, "&")
	}
	return strings.Join(parts, "")
}
