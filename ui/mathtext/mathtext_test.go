package mathtext

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"carlo/engine/num/numtest"
	"carlo/lessons/markup"
	"carlo/ui/canvas"
)

func TestCells(t *testing.T) {
	for source, want := range map[string]string{
		`r = \min\left(1, \frac{f(y)}{f(x)}\right)`: `
       ⎛    f(y) ⎞
r = min⎜1, ──────⎟
       ⎝    f(x) ⎠`,
		`-\frac1n \sum_{i=1}^n x_i^2 \int_0^\infty e^{-\lambda}`: `
   1   n      ⌠∞  −λ
− ───  Σ  xᵢ² ⎮  e
   n  i=1     ⌡0`,
		`\sqrt{2\pi} \sqrt{\frac{a}{b}}`: `
     ┌───
 __  │ a
√2π  │───
    ╲│ b`,
		`\begin{align} a+b &= c \\ &\le d \end{align}`: `
a + b = c
      ≤ d`,
		`F = \begin{cases} 0 & x<0 \\ 10 & \text{if not} \end{cases}`: `
    ⎧ 0   x < 0
F = ⎨
    ⎩ 10  if not`,
		`\begin{bmatrix} 1 & 0 \\ 0 & 100 \end{bmatrix}^{-1}`: `
⎡ 1   0  ⎤⁻¹
⎢        ⎥
⎣ 0  100 ⎦`,
		`x\text{ is }22{,}500`:          "\nx is 22,500",
		`E\Bigl[\frac ab \Big| y\Bigr]`: "\n ⎡ a  │ ⎤\nE⎢─── │y⎥\n ⎣ b  │ ⎦",
		`aaaaaaaaaaaa + bbbbbbbbbbbb = cccccccccccc + d`: `
aaaaaaaaaaaa + bbbbbbbbbbbb
   = cccccccccccc + d`,
	} {
		if got, fits := Cells(source, 30, false); !fits || strings.Join(got, "\n") != want[1:] {
			t.Errorf("%s:\n%s\nwant%s", source, strings.Join(got, "\n"), want)
		}
	}
}

func TestACanvasStacksAFractionAboutItsBar(t *testing.T) {
	b := Display(`x = \frac{a}{bbb}`, 100)
	at := map[string]canvas.Point{}
	var bar mark
	for _, m := range b.marks {
		if _, seen := at[m.text]; !seen {
			at[m.text] = m.at
		}
		if m.stroke != nil {
			bar = m
		}
	}
	if !(at["a"].Y < bar.at.Y && bar.at.Y < 0 && at["b"].Y > 0.5 && at["a"].X > at["b"].X && at["b"].X > at["="].X && at["x"].Y == 0) {
		t.Errorf("the letters are at %v, and the bar at %v", at, bar.at)
	}
}

func TestABulletAndCellsShareTheBaselineOfATallLine(t *testing.T) {
	for _, source := range []string{`- so $\frac{\frac ab}{c}$`, "| so | $\\frac{\\frac ab}{c}$ • |\n|-|-|"} {
		at := map[string]float64{}
		for _, m := range Prose(markup.Parse(source, markup.Prose), 100).marks {
			at[m.text] = m.at.Y
		}
		numtest.Near(t, source, at["•"], at["so"], 1e-9)
	}
}

func TestAnyFormulaStaysWithinItsBox(t *testing.T) {
	pieces := strings.Fields(`x 2 f + = , ( ) { } ^ _ & \\ \frac \sqrt \sqrt[3] \sum \int \iint \lim \left( \right] \left\{ \right. \middle| \Big \hat \overline \vec \dot \not
		\underbrace \overbrace \boxed \binom \text \mathbb \begin{cases} \end{cases} \begin{align} \end{align} \begin{pmatrix} \quad \odd \xrightarrow 漢`)
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 14).Draw(t, "pieces"), " ")
		for _, ascii := range []bool{false, true} {
			lines, fits := Cells(source, 20, ascii)
			for _, line := range lines {
				if fits && ansi.StringWidth(line) > 20 {
					t.Fatalf("too wide:\n%s", strings.Join(lines, "\n"))
				}
			}
		}
		const size, margin = 10, 6
		b := Display(source, 20)
		img := image.NewRGBA(image.Rect(0, 0, int(b.Width*size)+4*margin, int(b.Height()*size)+4*margin))
		b.Draw(canvas.NewRaster(img, 1), canvas.Pt(2*margin, 2*margin+b.Ascent*size), size, color.NRGBA{255, 255, 255, 255})
		for i := 0; i < len(img.Pix); i += 4 {
			if p := image.Pt(i%img.Stride/4, i/img.Stride); img.Pix[i] > 0 && !p.In(img.Rect.Inset(margin)) {
				t.Fatalf("ink at %v, outside %v", p, img.Rect.Inset(2*margin))
			}
		}
	})
}
