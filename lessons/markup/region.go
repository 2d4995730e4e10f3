package markup

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"carlo/engine/formula/lazy"
	"carlo/lessons/markup/tex"
)

// RegionKind says what a Region holds.
type RegionKind uint8

const (
	// Maths is LaTeX within a line.
	Maths RegionKind = iota
	// DisplayMaths is LaTeX on a line of its own.
	DisplayMaths
	// Code stands between backticks.
	Code
	// CodeBlock stands between fences.
	CodeBlock
	// Comment stands between <!-- and -->.
	Comment
	// Outside is the prose between regions.
	Outside
)

// Region is a stretch of text in which the rules of prose do not hold.
type Region struct {
	Kind RegionKind
	// Start and End are byte offsets, and take in the delimiters.
	Start, End int
	Body       string
}

type delimiters struct {
	open, close string
	kind        RegionKind
}

// A delimiter comes before any that it starts with.
var regionDelimiters = [...]delimiters{
	{`\(`, `\)`, Maths}, {`\[`, `\]`, DisplayMaths},
	{"[$$]", "[/$$]", DisplayMaths}, {"[$]", "[/$]", Maths},
	{"<!--", "-->", Comment},
	{"$$", "$$", DisplayMaths}, {"$", "$", Maths},
	{"```", "```", CodeBlock}, {"~~~", "~~~", CodeBlock}, {"``", "``", Code}, {"`", "`", Code},
}

func (d delimiters) appliesIn(language Language, inLaTeX bool) bool {
	if language == Literal {
		return d.kind < Code && (inLaTeX || d.open[0] != '$')
	}
	return d.kind < Code || language != HTML
}

// Regions finds the maths and the code in a text, in order.
func Regions(source string, language Language) []Region {
	var regions []Region
	// Remembering which delimiters never close keeps the search linear.
	var unclosed [len(regionDelimiters)]bool
	// Within Anki's [latex], every dollar is LaTeX's.
	inLaTeX, unended := false, 0
	for at := 0; at < len(source); at++ {
		skip := strings.IndexAny(source[at:], "\\[<$`~")
		if skip < 0 {
			break
		}
		at += skip
		if strings.HasPrefix(source[at:], `\\`) || strings.HasPrefix(source[at:], `\$`) || strings.HasPrefix(source[at:], "\\`") {
			at++
			continue
		}
		inLaTeX = strings.HasPrefix(source[at:], "[latex]") || inLaTeX && !strings.HasPrefix(source[at:], "[/latex]")
		if strings.HasPrefix(source[at:], `\begin{`) && (language != Literal || inLaTeX) && unended < tex.MaxNesting {
			length := environmentLength(source[at:])
			if length == 0 {
				unended++
				continue
			}
			regions = append(regions, Region{DisplayMaths, at, at + length, source[at : at+length]})
			at += length - 1
			continue
		}
		for i, d := range regionDelimiters {
			if unclosed[i] || !strings.HasPrefix(source[at:], d.open) || !d.appliesIn(language, inLaTeX) {
				continue
			}
			start := at + len(d.open)
			length := closerIndex(source[start:], d.close)
			unclosed[i] = length < 0
			if unclosed[i] {
				continue
			}
			region := Region{d.kind, at, start + length + len(d.close), source[start : start+length]}
			if length > 0 && (d.open != "$" || inLaTeX || isDollarMaths(source, region)) && !region.strays(language) {
				regions = append(regions, region)
				at = region.End - 1
			}
			break
		}
	}
	return regions
}

// Pieces yields all of a text in order: each region with its source, and what is Outside them.
func Pieces(source string, language Language) iter.Seq2[Region, string] {
	return func(yield func(Region, string) bool) {
		from := 0
		for _, r := range Regions(source, language) {
			if !yield(Region{Kind: Outside}, source[from:r.Start]) || !yield(r, source[r.Start:r.End]) {
				return
			}
			from = r.End
		}
		yield(Region{Kind: Outside}, source[from:])
	}
}

// strays reports whether a region runs past the end of its paragraph, as one does whose own closing mark is missing.
func (r Region) strays(language Language) bool {
	bounded := r.Kind == Code || r.Kind < Code && language == Prose
	return bounded && (strings.Contains(r.Body, "\n\n") || strings.Contains(r.Body, "\n#"))
}

// environmentLength measures from the \begin{name} that s starts with to its \end{name}, or is 0.
func environmentLength(s string) int {
	name, _, _ := strings.Cut(s[len(`\begin`):], "}")
	begin, end := `\begin`+name+"}", `\end`+name+"}"
	for at, depth := 0, 0; ; {
		inside, _, found := strings.Cut(s[at:], end)
		if !found {
			return 0
		}
		at, depth = at+len(inside)+len(end), depth+strings.Count(inside, begin)-1
		if depth <= 0 {
			return at
		}
	}
}

// closerIndex is strings.Index, except that it passes over the \$ of a price.
func closerIndex(s, closer string) int {
	for from := 0; ; {
		i := strings.Index(s[from:], closer)
		if i < 0 {
			return -1
		}
		from += i
		if closer != "$" || !strings.HasSuffix(s[:from], `\`) {
			return from
		}
		from++
	}
}

// isDollarMaths tells $x$ from "$5 or $6" and from R's df$x + df$y.
func isDollarMaths(source string, region Region) bool {
	before, _ := utf8.DecodeLastRuneInString(source[:region.Start])
	after, _ := utf8.DecodeRuneInString(source[region.End:])
	body := region.Body
	if unicode.IsDigit(after) || after == '{' && unicode.IsDigit(firstRune(body)) || unicode.IsLetter(before) && unicode.IsLetter(after) && !strings.Contains(body, `\`) || strings.Contains(body, "\n\n") {
		return false
	}
	if strings.TrimSpace(body) == body {
		return true
	}
	// A price has its digits straight after the dollar.
	return unicode.IsSpace(firstRune(body)) && strings.ContainsAny(body, `\^_=`) || !unicode.IsDigit(firstRune(body)) && isTeX().MatchString(body)
}

// RegionCursor answers, for offsets that only rise, whether they are in a region.
type RegionCursor []Region

// Covers reports whether an offset is in a region.
func (c *RegionCursor) Covers(at int) bool {
	for len(*c) > 0 && (*c)[0].End <= at {
		*c = (*c)[1:]
	}
	return len(*c) > 0 && (*c)[0].Start <= at
}

// holdMaths takes the formulas out of the text that a browser would show.
func (d *document) holdMaths(text string) string {
	var out strings.Builder
	for region, source := range Pieces(text, d.language) {
		if region.Kind != Outside {
			// A style may start or end within the formula.
			source = d.holdFormula(region.Body, region.Kind == DisplayMaths) + strings.Join(styleMark().FindAllString(source, -1), "")
		}
		out.WriteString(source)
	}
	return out.String()
}

var styleMark = lazy.Regexp(`[\x01-\x04]`)
