package markup

import (
	"reflect"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"carlo/lessons/markup/tex"
)

func check(t *testing.T, markup Language, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := Plain(c[0], markup); got != c[1] {
			t.Errorf("%s\n got %q\nwant %q", c[0], got, c[1])
		}
	}
}

func TestLaTeX(t *testing.T) {
	cases := [][2]string{
		{`\frac{1}{n}\sum_{i=1}^n h(\theta_i)`, "(1/n) Σᵢ₌₁ⁿ h(θᵢ)"},
		{`\bar{h}_n \pm 1.96\frac{s}{\sqrt n}`, "h̄ₙ ± 1.96(s/√n)"},
		{`\frac{f(Y)}{Mg(Y)}`, "f(Y)/(Mg(Y))"},
		{`\frac{f(x)}{g(x)}`, "f(x)/g(x)"},
		{`\frac{1}{n(n-1)}`, "1/(n(n-1))"},
		{`\frac{a+b}{2}`, "(a+b)/2"},
		{`\frac12 x`, "(1/2) x"},
		{`2\frac{1}{2}`, "2(1/2)"},
		{`x/\frac{a}{b}`, "x/(a/b)"},
		{`\frac{a}{b}^2`, "(a/b)²"},
		{`\frac{\frac{a}{b}}{\frac{c}{d}}`, "(a/b)/(c/d)"},
		{`\log\frac{a}{b}`, "log(a/b)"},
		{`\frac{\partial f}{\partial x}`, "∂f/∂x"},
		{`\frac{\lambda^k e^{-\lambda}}{k!}`, "(λᵏ e^(-λ))/k!"},
		{`\frac{1}{\sqrt{2\pi}\sigma} e^{-\frac{x^2}{2\sigma^2}}`, "(1/(√(2π)·σ)) e^(-x²/(2σ²))"},
		{`\sqrt{n}(\hat\theta - \theta) \xrightarrow{d} \mathcal{N}(0, 1)`, "√n·(θ̂ - θ) →ᵈ N(0, 1)"},
		{`\sqrt[3]{x+1}`, "³√(x+1)"},
		{`\Sigma = -H^{-1}`, "Σ = -H⁻¹"},
		{`\nabla \log p(\theta \mid x) \neq 0`, "∇ log p(θ | x) ≠ 0"},
		{`\int_0^\infty f(x)\,dx`, "∫₀^∞ f(x) dx"},
		{`\mathbb{E}\left[ X^2 \right] \in \mathbb{R}`, "E[X²] ∈ ℝ"},
		{`p_\theta(x) q_by`, "p_θ(x) q_b y"},
		{`n_\text{eff} x_{bc}`, "n_eff x_(bc)"},
		{`M^* = \sup_{x \in A} f`, "M* = sup_(x ∈ A) f"},
		{`\lim_{n\to\infty} x_n`, "lim_(n → ∞) xₙ"},
		{`X \overset{iid}{\sim} g'`, "X ~ⁱⁱᵈ g′"},
		{`A \not\subset B`, "A ⊄ B"},
		{`\overline{A \cup B}`, "overline(A ∪ B)"},
		{`\binom{n}{k} p^k`, "C(n, k) pᵏ"},
		{`\operatorname{Var}(X) \text{ if it's finite}`, "Var(X) if it's finite"},
		{`\begin{pmatrix} a & b \\ c & d \end{pmatrix}`, "(a, b; c, d)"},
		{`\begin{cases} 1, & x>0 \\ 0 & \text{otherwise} \end{cases}`, "{ 1, x>0; 0, otherwise }"},
		{`\begin{aligned} a &= b \\ &= c \end{aligned}`, "a = b\n= c"},
		{`\weird{\alpha}{2} + \odd x`, `\weird{α}{2} + \odd x`},
		{`\left(a+b \over c\right)^2 {n \choose k}`, "((a+b)/c)² C(n, k)"},
		{`\text{if $x_i$ holds} \sum_{\substack{i \\ j}}`, "if xᵢ holds Σᵢ,ⱼ"},
		{`a \\[2pt] [0,1] \\[0,1]`, "a\n[0,1]\n[0,1]"},
		{`x\text{ and }y`, "x and y"},
		{`a} + {b`, "a} + b"},
	}
	for i := range cases {
		cases[i][0] = `\(` + cases[i][0] + `\)`
	}
	check(t, Markdown, cases)
}

func TestTypedMathsIsNotMarkup(t *testing.T) {
	for _, text := range []string{
		"2*x*y and (a)*(b)*(c)", "M* is at most 2 M*", "a * b * c", "x**2 + y**2", "a<b and b>0", "a<b>c", "u<p, then u>p",
		"List<int>", "costs $5 or $6", "$5-$10", "df$x + df$y", "snake_case_name", "file_1.txt", "max_n", "x^0.5", "R&D; AT&T", "f[0](x)",
		`C:\new\folder`, `\unknown{x}`, "F⁻¹(U)", "- log p", "> 0", "# of draws", "fill in ____ here", "a ` tick", "n![1]",
	} {
		check(t, Markdown, [][2]string{{text, text}})
	}
}

func TestMarkdown(t *testing.T) {
	check(t, Markdown, [][2]string{
		{"**bold $\\mu$**, *it*, _it_, ***both***, **un**biased", "bold μ, it, it, both, unbiased"},
		{"X_i, x^2, 10^-3, e^{-x}, w_{n+1}", "Xᵢ, x², 10⁻³, e⁻ˣ, wₙ₊₁"},
		{"`a_i * $x$`", "a_i * $x$"},
		{"Run:\n```r\nx <- 1\n  y_i\n```\nthen", "Run:\nx <- 1\n  y_i\nthen"},
		{"so $$x^2$$ holds", "so\nx²\nholds"},
		{"* one\n* two\n\n\n\nend  ", "• one\n• two\n\nend"},
		{"![a trace](t.png) ![](figs/p.png) [site](https://example.org)", "[image: a trace] [image: p.png] site (https://example.org)"},
		{`\$5, 2\*3, $\$ x$`, "$5, 2*3, $ x"},
		{`\alpha^2 and \frac{1}{n}`, "α² and 1/n"},
		{`1. draw\n2. keep`, "1. draw\n2. keep"},
		{"| $P(A|B)$ | b |\n|-|-|\n| c | d |\n\n> quoted\n> - item", "P(A|B) │ b\nc │ d\n\n│ quoted\n│ • item"},
		{"a\n$$x\n- y$$\nb", "a\nx - y\nb"},
		{"if so:\n    this\nx\\_i <!-- no\n\nnot -->", "if so:\n    this\nx_i"},
		{"    a\n      b\n\n* c\n    * d\n      e", "    a\n      b\n\n• c\n  • d\n    e"},
		{"𝑁(𝜇,Σ)", "N(μ,Σ)"},
	})
}

func TestHTML(t *testing.T) {
	check(t, HTML, [][2]string{
		{"<div>a</div>\n<div><br></div><div>b  c</div>", "a\n\nb c"},
		{"<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>", "1. a\n   • b\n2. c"},
		{"<table><tr><td>a</td> <td>b</td></tr><tr><td>c</td><td>d</td></tr></table>", "a │ b\nc │ d"},
		{`<style>p {x: $a$}</style><script>if (a<b) go()</script><!-- c -->kept`, "kept"},
		{`<IMG alt="" src='a>b.png'/> <img src="data:image/png;base64,AAAA"> [sound:x.mp3]`, "[image: a>b.png] [image] [audio]"},
		{"&lt;b&gt; &amp;lt; &#27;[2J &#x202e;x", "<b> &lt; x"},
		{`\(a &lt; b<br>\le c\)`, "a < b ≤ c"},
		{"x<sub>i</sub><sup>2</sup> e<sup>x<sup>2</sup></sup> y<sub>b", "xᵢ² e^(x²) y_b"},
		{`<div class="box";>a</div><p hidden>b<p style="Display : NONE">c<p style="display:none;display:block">d</p>e < f`, "a\nd\ne < f"},
		{`<span class=katex><span><math><semantics><mi>x</mi><annotation encoding="application/x-tex">\mu</annotation></semantics></math></span><span aria-hidden=true>μ</span></span> once`, "μ once"},
		{`<math><mfrac><mi>a</mi><msup><mi>b</mi><mn>2</mn></msup></mfrac></math> <img alt="{\displaystyle \pi }" src=p.svg>`, "a/b² π"},
		{`<b>$a</b>_i$ <code>$b$</code> **c** <anki-mathjax>\mu</anki-mathjax> $2/${fee}`, "aᵢ $b$ **c** μ $2/${fee}"},
		{`[latex]so $ x$ and \textbf{$y^2$}[/latex]`, "so x and y²"},
		{"<s>wrong</s> <o:p>right</o:p>", "~~wrong~~ right"},
	})
}

func TestLiteralTextHasOnlyAnkisOwnFormulas(t *testing.T) {
	check(t, Literal, [][2]string{{`<b>*a*</b> $x$ x_i \pi \(\pi\)`, `<b>*a*</b> $x$ x_i \pi π`}})
}

func TestCourse(t *testing.T) {
	check(t, Course, [][2]string{
		{`a \nb\n\nabla f \neq 0\nequal\ne.g. $\nu$`, "a\nb\n∇ f ≠ 0\nequal\ne.g. ν"},
		{"`Σ<sub>j=1</sub><sup>n</sup> w(X_j) * v(X_j)`\\n**Next:** go", "Σⱼ₌₁ⁿ w(Xⱼ) * v(Xⱼ)\nNext: go"},
		{"at 𝑧^ and (𝑧^ ), or z^\\hat{}.", "at ẑ and (ẑ), or ẑ."},
		{"x̄n and s²n for Z₁, ..., Zn and 𝑦obs", "x̄ₙ and sₙ² for Z₁, …, Zₙ and y_obs"},
		{"𝐴−1 if 𝐴 is a square matrix, but 𝑁−1", "A⁻¹ if A is a square matrix, but N−1"},
		{"𝑥~𝑡 after 𝑥𝑡−1, but 𝑦~𝑝", "x̃ₜ after xₜ₋₁, but y~p"},
	})
}

func TestSpansKeepStylesAndFormulas(t *testing.T) {
	got := Parse(`a **b** $\mu$ *c*`, Markdown)[0].Spans
	want := []Span{{Text: "a "}, {Text: "b", Bold: true}, {Text: " "}, {Text: "μ", TeX: `\mu`}, {Text: " "}, {Text: "c", Italic: true}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestNestingPastTheLimitIsShownAsWritten(t *testing.T) {
	got := Plain("$"+strings.Repeat("{", 100_000)+"x$", Markdown)
	if want := strings.Repeat("{", 100_000-tex.MaxNesting) + "x"; got != want {
		t.Errorf("got %d bytes, want %d", len(got), len(want))
	}
}

func FuzzNothingButTextComesOut(f *testing.F) {
	for _, seed := range []string{
		`$\frac{a}{\sqrt[3]{b}}_i^\hat x$ \[\begin{cases}a&b\\\end{cases}\] \left(\not\text{a}`, "<ol><li>x<sub>&#7;</sub><!-- -->",
		"**a** `b` ![c](d) x_i \x1b[2J\t```\nq\n```", "𝑤^ 𝑤~𝑠 𝑤𝑠−1\\n\\",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, markup := range []Language{Verbatim, Markdown, Course, HTML, Prose, Literal} {
			got := Plain(source, markup)
			if !utf8.ValidString(got) || strings.ContainsFunc(got, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
				t.Errorf("markup %d gave %q", markup, got)
			}
		}
	})
}

func TestFaultsNameWhatWouldShowRaw(t *testing.T) {
	for source, want := range map[string]string{
		`$\frak{g}$`: `\frak`, `$$\begin{tikzcd} a \end{tikzcd}$$`: "tikzcd", `$\frac{a}{b$`: "never closed", `$\left( a$`: `no \right`, "$$a\n\nb": "$$",
		`so $\alpha + 1`: "never closed", `\vskip here`: `\vskip`, "**bold": "**", "a `tick": "`", `<span class="a">b`: "<span", "| a | b |\n| c | d |": "table",
		"note[^1]": "[^1]", "::: columns": ":::", "![a](my plot.png)": "![a](", "![a](p.png){width=50%}": "{width", `\begin{align} a`: `\begin{align}`,
		"costs $5 or $6, M* and 2*x*y, a<b, C:\\dir, x[i][j], `**` and $a$**b**, E[X] \\alpha": "",
	} {
		faults := Faults(source, Prose)
		if want == "" && faults != nil || want != "" && (faults == nil || !strings.Contains(faults[0].Reason, want)) {
			t.Errorf("%q: %v, want %q", source, faults, want)
		}
	}
}
