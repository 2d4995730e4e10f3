package mathtext

import (
	"strings"
	"sync"
)

// command is a LaTeX command: a symbol of some class, or a construction that
// reads arguments.
type command struct {
	text  string
	class class
	build func(p *texParser, name string) atom
}

// Each entry is a command's name, a colon and its text.
const (
	ordinarySymbols = `alpha:α beta:β gamma:γ delta:δ epsilon:ε varepsilon:ε zeta:ζ eta:η theta:θ vartheta:ϑ iota:ι kappa:κ
		lambda:λ mu:μ nu:ν xi:ξ pi:π varpi:ϖ rho:ρ varrho:ϱ sigma:σ varsigma:ς tau:τ upsilon:υ phi:φ varphi:φ chi:χ psi:ψ omega:ω
		Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ Psi:Ψ Omega:Ω
		infty:∞ nabla:∇ partial:∂ ell:ℓ hbar:ħ emptyset:∅ varnothing:∅ forall:∀ exists:∃ nexists:∄ neg:¬ lnot:¬ prime:′ top:⊤ bot:⊥
		angle:∠ degree:° dagger:† aleph:ℵ triangle:△ square:□ checkmark:✓ R:ℝ N:ℕ Z:ℤ %:% $:$ #:# &:& _:_`
	signSymbols     = `dots:… ldots:… cdots:⋯ dotsc:… vdots:⋮ ddots:⋱ |:‖ Vert:‖ vert:| ast:* star:⋆ colon:: backslash:\`
	productSymbols  = `cdot:· bullet:•`
	operatorSymbols = `times:× div:÷ pm:± mp:∓ circ:∘ cup:∪ cap:∩ setminus:\ oplus:⊕ otimes:⊗ odot:⊙ wedge:∧ land:∧ vee:∨ lor:∨
		le:≤ leq:≤ leqslant:≤ ge:≥ geq:≥ geqslant:≥ lt:< gt:> ne:≠ neq:≠ nleq:≰ ngeq:≱ nless:≮ ngtr:≯ ll:≪ gg:≫ lesssim:≲ gtrsim:≳
		approx:≈ sim:~ nsim:≁ simeq:≃ cong:≅ equiv:≡ propto:∝ asymp:≍ doteq:≐ triangleq:≜ coloneqq::= prec:≺ succ:≻ preceq:≼ succeq:≽
		in:∈ notin:∉ ni:∋ subset:⊂ subseteq:⊆ nsubseteq:⊈ supset:⊃ supseteq:⊇ mid:| nmid:∤ perp:⊥ parallel:∥ mod:mod bmod:mod
		to:→ rightarrow:→ longrightarrow:→ leftarrow:← gets:← leftrightarrow:↔ mapsto:↦ uparrow:↑ downarrow:↓ nearrow:↗ searrow:↘
		Rightarrow:⇒ Longrightarrow:⇒ implies:⇒ Leftarrow:⇐ Leftrightarrow:⇔ iff:⇔ rightsquigarrow:⇝ rightleftharpoons:⇌ therefore:∴ because:∵`
	largeSymbols = `sum:Σ prod:∏ int:∫ iint:∬ iiint:∭ oint:∮ bigcup:⋃ bigcap:⋂`
	openSymbols  = `{:{ lbrace:{ lbrack:[ langle:⟨ lfloor:⌊ lceil:⌈ lvert:| lVert:‖`
	closeSymbols = `}:} rbrace:} rbrack:] rangle:⟩ rfloor:⌋ rceil:⌉ rvert:| rVert:‖`
	accents      = "hat:\u0302 widehat:\u0302 tilde:\u0303 widetilde:\u0303 bar:\u0304 overline:\u0304 dot:\u0307 ddot:\u0308 check:\u030c vec:\u20d7"

	functionNames = `sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh exp log ln lg min max sup inf lim liminf limsup
		arg argmin argmax det dim ker gcd deg Pr Var Cov`
	spaceNames = `, ; : > quad qquad enspace thinspace`
	// ignoredNames only change sizes and spacing.
	ignoredNames = `! displaystyle textstyle scriptstyle limits nolimits nonumber notag hline rm bf it cal
		big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr bigm`
)

var (
	commandTable map[string]command
	commandsOnce sync.Once
)

// commands is not a sync.OnceValue, which would refer to itself through the parser.
func commands() map[string]command {
	commandsOnce.Do(func() {
		commandTable = map[string]command{" ": {text: " ", class: space}, "\n": {text: " ", class: space}}
		addSymbols(commandTable)
		addConstructions(commandTable)
	})
	return commandTable
}

func addSymbols(table map[string]command) {
	for kind, entries := range map[class]string{
		ordinary: ordinarySymbols, sign: signSymbols, product: productSymbols, operator: operatorSymbols,
		large: largeSymbols, open: openSymbols, closer: closeSymbols,
	} {
		for entry := range strings.FieldsSeq(entries) {
			name, text, _ := strings.Cut(entry, ":")
			table[name] = command{text: text, class: kind}
		}
	}
	for name := range strings.FieldsSeq(functionNames) {
		table[name] = command{text: name, class: function}
	}
	for name := range strings.FieldsSeq(spaceNames) {
		table[name] = command{text: " ", class: space}
	}
	for name := range strings.FieldsSeq(ignoredNames) {
		table[name] = command{class: space}
	}
}

func addConstructions(table map[string]command) {
	for entry := range strings.FieldsSeq(accents) {
		name, mark, _ := strings.Cut(entry, ":")
		table[name] = command{text: mark, build: (*texParser).accent}
	}
	for names, build := range map[string]func(*texParser, string) atom{
		"frac dfrac tfrac cfrac":                (*texParser).fraction,
		"binom dbinom tbinom":                   (*texParser).binomial,
		"sqrt":                                  (*texParser).root,
		"left right middle":                     (*texParser).delimiter,
		"not":                                   (*texParser).negation,
		"begin":                                 (*texParser).environment,
		"pmod":                                  (*texParser).modulus,
		`\ newline`:                             (*texParser).rowBreak,
		"overset underset stackrel xrightarrow": (*texParser).stacked,
		"text textrm textbf textit texttt textsf textnormal emph mbox": (*texParser).prose,
		"color label hspace vspace phantom textcolor":                  (*texParser).unseen,
		"mathrm mathbf mathit mathsf mathtt mathcal mathscr mathfrak mathbb boldsymbol bm operatorname mathop " +
			"underline boxed underbrace overbrace": (*texParser).font,
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = command{build: build}
		}
	}
}
