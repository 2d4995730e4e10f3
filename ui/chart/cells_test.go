package chart

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"carlo/engine/num/numtest"
	"carlo/lessons/frame"
	"carlo/ui/theme"
)

// plain draws marks on 11×4 cells beside and above the axes, one for each unit.
func plain(marks ...frame.Mark) string {
	p := frame.Panel{X: frame.Axis{Max: 11.5, Bare: true, Label: "x"}, Y: frame.Axis{Max: 4.5, Bare: true}, Marks: marks}
	lines := Draw(theme.Text(theme.Braille), []frame.Panel{p}, 12, 5)
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

func TestMarksLandWhereTheirDataIs(t *testing.T) {
	for want, mark := range map[string]frame.Mark{
		"│\n│   ▄\n│   █\n│  ▂█\n└━▀▀▀───────":            frame.Bars{Lo: 0.5, Hi: 4.5, Heights: []float64{0.1, 0.5, 0.75, 3}},
		"│          ×\n│\n│\n│\n×───────────":             frame.Points{Role: frame.Rejected, X: []float64{0, 11, 12, math.NaN()}, Y: []float64{0, 4, 1, 1}},
		"│\n│    ╭──╮\n│    │  ╰──\n│────╯\n└───────────": frame.Trace{X: []float64{0, 5, 8, 10}, Y: []float64{1, 3, 2, 2}},
		"│\n│\n│\n│      label\n└───────────":             frame.Label{Text: "label", X: 11},
		"│\n│\n│▔▔▔▔▔▔▔▔▔▔▔\n│\n└───────────":             frame.Rule{At: 2.4},
		"│\n│\n│╌╌╌╌╌╌╌╌╌╌╌\n│\n└───────────":             frame.Rule{At: 2},
		"│        M ↑\n│\n│\n│\n└───────────":             frame.Rule{Name: "M", At: 9},
		"│   ↑\n│   │\n│ ╷ │\n│ │ │\n└─┴─┴───────":        frame.Stems{X: []float64{2, 4}, Y: []float64{2, 9}},
	} {
		if got := plain(mark); got != want {
			t.Errorf("%T:\n%s\nwant\n%s", mark, got, want)
		}
	}
}

func TestRulesTicksAndKeysShowAmongOtherMarks(t *testing.T) {
	level := frame.Curve{Role: frame.Target, X: []float64{0, 11}, Y: []float64{2.1, 1.9}}
	if got := plain(frame.Rule{Role: frame.Proposal, At: 2}, level); !regexp.MustCompile(`(╌[⠁-⣿]){3}`).MatchString(got) {
		t.Errorf("a rule and a curve along it do not take turns:\n%s", got)
	}
	if got := plain(frame.Rule{At: 2}, frame.Trace{X: level.X, Y: level.Y}); !strings.Contains(got, "╌─╌─╌") {
		t.Errorf("a line chart hides the rule that it runs along:\n%s", got)
	}
	if got := plain(frame.Join(frame.Plain, 4, 1, 4, 4), frame.Rule{At: 2}); !strings.Contains(got, "╌┼╌") {
		t.Errorf("a rule does not cross an upright line:\n%s", got)
	}
	if got := plain(frame.Arrow(frame.Plain, 8, 2, 3, 2)); !strings.Contains(got, "◀─────") {
		t.Errorf("an arrow has no head:\n%s", got)
	}
	p := frame.Panel{X: frame.Axis{Max: 10}, Y: frame.Axis{Max: 1}, Marks: []frame.Mark{
		frame.Bars{Hi: 10, Heights: []float64{0.01}}, frame.Legend{Role: frame.Proposal, Text: "key"},
		frame.Area{Role: frame.Proposal, X: []float64{0, 10}, Hi: []float64{1, 1}},
	}}
	lines := Draw(theme.New(theme.Options{Profile: colorprofile.ANSI256}), []frame.Panel{p}, 40, 12)
	wash := regexp.MustCompile(`\[[\d;]+m░`)
	if key := wash.FindString(lines[0]); key == "" || wash.FindString(lines[5]) != key || !strings.Contains(lines[10], "┯") {
		t.Errorf("an area unlike its key, or no tick under low bars:\n%s", strings.Join(lines, "\n"))
	}
}

func TestEqualScalesMakeASquareSquare(t *testing.T) {
	unit := frame.Axis{Max: 1, Bare: true}
	square := frame.Area{X: []float64{0, 1}, Hi: []float64{1, 1}}
	c := newCells(theme.Text(theme.Braille), 80, 11)
	layOut(c, []frame.Panel{{X: unit, Y: unit, EqualScales: true, Marks: []frame.Mark{square}}}, 80, 11, leastRows)
	tinted := slices.DeleteFunc(c.all[:80], func(c cell) bool { return c.paper.Shade != theme.Tint })
	numtest.Near(t, "columns across a square 10.5 rows high", float64(len(tinted)), 21, 1)
}

func TestATraceKeepsAOnePointSpike(t *testing.T) {
	var trace frame.Trace
	for i := range 10_000 {
		trace.Add(float64(i)/1000, 1)
	}
	trace.Y[4321] = 4
	p := frame.Panel{X: frame.Axis{Max: 10}, Y: frame.Axis{Max: 4, Bare: true}, Marks: []frame.Mark{trace}}
	if top := Draw(theme.Text(theme.Braille), []frame.Panel{p}, 20, 12)[0]; strings.Trim(top, "│ ") != "╭╮" {
		t.Errorf("the top row is %q", top)
	}
}

// A reader takes a tick's value to lie in the middle of its row or column.
func TestTicksStandAtTheirValuesAndEvenly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		span := math.Pow(10, 6*random.Float64()-3)
		from := float64(random.IntN(2)) * span * random.NormFloat64()
		asked, rows := frame.Axis{Min: from, Max: from + span}, leastRows+1+random.IntN(40)
		if random.IntN(4) == 0 {
			asked = frame.Axis{Min: span, Max: span * math.Pow(10, 2+6*random.Float64()), Log: true}
		}
		y := yAxis(&cells{}, asked, nil, rows)
		if len(y.ticks) < 2 || !(y.Fraction(asked.Min) > -1e-6 && y.Fraction(asked.Max) < 1+1e-6) {
			t.Fatalf("%+v in %d rows became %+v", asked, rows, y)
		}
		row := func(i int) float64 { return y.Fraction(y.ticks[i].At) * (float64(rows) - 0.5) }
		for i := range y.ticks {
			numtest.Near(t, fmt.Sprintf("%+v in %d rows", asked, rows), row(i), math.Round(row(0))+float64(i)*math.Round(row(1)-row(0)), 1e-4)
		}
	}
}

func TestCurvesThatShareCellsKeepTheirOwnColours(t *testing.T) {
	xs, drawn := []float64{0, 10}, map[frame.Role]*cells{}
	curves := []frame.Mark{frame.Curve{Role: frame.Target, X: xs, Y: []float64{1, 9}}, frame.Curve{Role: frame.Proposal, X: xs, Y: []float64{1.3, 8.8}, Dashed: true}}
	for role, marks := range map[frame.Role][]frame.Mark{frame.Target: curves[:1], frame.Proposal: curves[1:], frame.Plain: curves} {
		drawn[role] = newCells(theme.Text(theme.Braille), 60, 12)
		layOut(drawn[role], []frame.Panel{{X: frame.Axis{Max: 10}, Y: frame.Axis{Max: 10}, Marks: marks}}, 60, 12, leastRows)
	}
	seen := map[frame.Role]int{}
	for i, cell := range drawn[frame.Plain].all {
		if shown := cell.shownDots(i % 60); shown.bits != 0 {
			seen[shown.role]++
			if own := drawn[shown.role].all[i].dots[0]; shown != own {
				t.Errorf("cell %d shows %+v, and that curve alone has %+v", i, shown, own)
			}
		}
	}
	if min(seen[frame.Target], seen[frame.Proposal]) < 15 {
		t.Errorf("one curve hides the other: %v", seen)
	}
}

func TestPagesHoldEveryPanelOnceAndReadably(t *testing.T) {
	random, look := rand.New(rand.NewPCG(1, 3)), theme.Text(theme.Braille)
	for range 300 {
		panels := make([]frame.Panel, 1+random.IntN(6))
		for i := range panels {
			panels[i] = frame.Panel{Title: "title", X: frame.Axis{Max: float64(1 + random.IntN(2))}, Y: frame.Axis{Max: 1, Bare: true},
				Height: random.Float64(), Beside: random.IntN(3) == 0, Detail: random.IntN(3) == 0}
		}
		width, height := 30+random.IntN(100), 9+random.IntN(40)
		pages := Pages(look, panels, width, height)
		if all := slices.Sorted(slices.Values(slices.Concat(pages...))); len(all) != len(panels) || len(slices.Compact(all)) != len(panels) {
			t.Fatalf("%d panels are on pages %v", len(panels), pages)
		}
		for _, page := range pages {
			text := strings.Join(Draw(look, Pick(panels, page), width, height), "\n")
			if strings.Count(text, "title") != len(page) || strings.Count(text, "│") < leastRows*len(page) || regexp.MustCompile(`title.*\n(│.*\n){0,5}└`).MatchString(text) {
				t.Fatalf("panels %v:\n%s", page, text)
			}
		}
	}
}

func TestAnyDataFillsAnyRoomExactly(t *testing.T) {
	odd := []float64{math.NaN(), math.Inf(1), 0.5, math.Inf(-1), 1e308, 0, -1e308, 1}
	marks := []frame.Mark{
		frame.Curve{Name: "f̃ 世界", X: odd, Y: odd}, frame.Trace{Name: "t", X: odd, Y: odd}, frame.Trace{}, frame.Area{X: odd, Hi: odd},
		frame.Points{X: odd, Y: odd, Small: true}, frame.Stems{X: odd, Y: odd, Capped: true}, frame.Bars{Hi: 1, Heights: odd},
		frame.Bars{Heights: odd, Sideways: true}, frame.Rule{Name: "r", At: math.NaN()}, frame.Rule{Name: "r", Vertical: true},
		frame.Label{Text: strings.Repeat("世", 50)}, frame.Legend{Text: "key"},
	}
	for _, axis := range []frame.Axis{{Max: 1, Label: "θ"}, {}, {Min: 1e-9, Max: 1, Log: true}, {Max: math.NaN()}, {Min: -1e308, Max: 1e308}} {
		p := frame.Panel{Title: "a title that is rather long", X: axis, Y: axis, Marks: marks}
		right := p
		right.Beside = true
		for size := 0; size < 90; size += 3 {
			lines := Draw(theme.Text(theme.Glyphs(size%9/3)), []frame.Panel{p, right, p}, size, size/2)
			picture{[]frame.Panel{p, right, p}, theme.DarkPalette, false, size, size / 2}.Paint(image.NewRGBA(image.Rect(0, 0, 4*size, 4*size)))
			for _, line := range lines {
				if ansi.StringWidth(line) != size || len(lines) != size/2 {
					t.Fatalf("%+v at %d×%d:\n%s", axis, size, size/2, strings.Join(lines, "\n"))
				}
			}
		}
	}
}

func TestAListingWrapsAndCountsWhatIsLeftOut(t *testing.T) {
	listing := frame.Listing{Lines: []frame.Label{{Text: "mu ~ normal(0, 5)"}, {Text: "y ~ t"}, {Text: "a"}, {Text: "b"}, {Text: "c"}}}
	if got, want := plain(listing), "mu ~\n  normal(0,\n  5)\ny ~ t\n… 3 more"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
