package tex

import (
	"strings"
	"sync"
)

// Each entry is a command's name, a colon and its text.
const (
	ordinarySymbols = `alpha:α beta:β gamma:γ delta:δ epsilon:ε varepsilon:ε zeta:ζ eta:η theta:θ vartheta:ϑ iota:ι kappa:κ
		lambda:λ mu:μ nu:ν xi:ξ pi:π varpi:ϖ rho:ρ varrho:ϱ sigma:σ varsigma:ς tau:τ upsilon:υ phi:φ varphi:φ chi:χ psi:ψ omega:ω
		Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ Psi:Ψ Omega:Ω
		infty:∞ nabla:∇ partial:∂ ell:ℓ hbar:ħ emptyset:∅ varnothing:∅ forall:∀ exists:∃ nexists:∄ neg:¬ lnot:¬ prime:′ top:⊤ bot:⊥
		angle:∠ degree:° dagger:† aleph:ℵ triangle:△ square:□ checkmark:✓ R:ℝ N:ℕ Z:ℤ E:E Re:ℜ Im:ℑ wp:℘
		imath:ı jmath:ȷ varkappa:ϰ varGamma:Γ varLambda:Λ varPi:Π varPsi:Ψ varTheta:Θ varPhi:Φ varSigma:Σ varOmega:Ω intercal:⊤ complement:∁ Box:□ blacksquare:■ diamond:⋄ dag:† ddagger:‡ S:§
		pounds:£ LaTeX:LaTeX TeX:TeX %:% $:$ #:# &:& _:_ dots:… ldots:… cdots:⋯ dotsc:… dotsb:⋯ dotsm:⋯ vdots:⋮ ddots:⋱ |:‖ Vert:‖ vert:| backslash:\`
	binarySymbols = `cdot:· bullet:• ast:* star:⋆ times:× div:÷ pm:± mp:∓ circ:∘ cup:∪ cap:∩ sqcup:⊔ setminus:\ oplus:⊕ ominus:⊖ otimes:⊗ odot:⊙
		wedge:∧ land:∧ vee:∨ lor:∨ mod:mod bmod:mod`
	relationSymbols = `le:≤ leq:≤ leqslant:≤ leqq:≤ ge:≥ geq:≥ geqslant:≥ geqq:≥ lt:< gt:> ne:≠ neq:≠ nleq:≰ ngeq:≱ nless:≮ ngtr:≯ ll:≪ gg:≫ lesssim:≲ gtrsim:≳
		approx:≈ approxeq:≊ sim:~ thicksim:~ nsim:≁ simeq:≃ cong:≅ equiv:≡ propto:∝ asymp:≍ doteq:≐ triangleq:≜ coloneq::= coloneqq::= eqqcolon:=:
		prec:≺ succ:≻ preceq:≼ succeq:≽ in:∈ notin:∉ ni:∋ subset:⊂ subseteq:⊆ subsetneq:⊊ nsubseteq:⊈ supset:⊃ supseteq:⊇
		mid:| nmid:∤ perp:⊥ parallel:∥ vdash:⊢ models:⊨ therefore:∴ because:∵
		to:→ rightarrow:→ longrightarrow:→ nrightarrow:↛ leftarrow:← longleftarrow:← gets:← leftrightarrow:↔ longleftrightarrow:↔
		mapsto:↦ longmapsto:↦ Uparrow:⇑ Downarrow:⇓ hookrightarrow:↪ uparrow:↑ downarrow:↓ nearrow:↗ searrow:↘ rightsquigarrow:⇝ leadsto:⇝ rightleftharpoons:⇌
		Rightarrow:⇒ Longrightarrow:⇒ implies:⇒ nRightarrow:⇏ Leftarrow:⇐ Longleftarrow:⇐ impliedby:⇐ Leftrightarrow:⇔ Longleftrightarrow:⇔ iff:⇔`
	largeSymbols = `sum:Σ prod:∏ coprod:∐ int:∫ iint:∬ iiint:∭ oint:∮ bigcup:⋃ bigcap:⋂ bigsqcup:⨆ bigvee:⋁ bigwedge:⋀ bigoplus:⨁ bigotimes:⨂`
	openSymbols  = `{:{ lbrace:{ lbrack:[ langle:⟨ lfloor:⌊ lceil:⌈ lvert:| lVert:‖`
	closeSymbols = `}:} rbrace:} rbrack:] rangle:⟩ rfloor:⌋ rceil:⌉ rvert:| rVert:‖`

	functionNames = `sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp log ln lg arg det dim ker gcd deg Pr Var Cov ` + limitNames
	// limitNames are the functions whose subscripts go beneath them.
	limitNames = `min max sup inf lim liminf limsup argmin argmax`
	// ignoredNames change only sizes, numbering and rules.
	ignoredNames = `! negthinspace displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag hline centering noindent hfill strut mathstrut
		rm bf it cal sf tt tiny small footnotesize normalsize large Large LARGE huge Huge
		big bigl bigr bigm`
)

// symbols holds the commands that take no argument.
var symbols = sync.OnceValue(func() map[string]Node {
	table := map[string]Node{}
	for class, entries := range map[Class]string{
		Ordinary: ordinarySymbols, Binary: binarySymbols, Relation: relationSymbols, Punctuation: "colon::",
		Large: largeSymbols, Open: openSymbols, Close: closeSymbols,
	} {
		for entry := range strings.FieldsSeq(entries) {
			name, text, _ := strings.Cut(entry, ":")
			table[name] = Node{Text: text, Class: class, Limits: class == Large && !strings.HasSuffix(name, "int"), named: isLetter(rune(name[0]))}
		}
	}
	for name := range strings.FieldsSeq(functionNames) {
		table[name] = Node{Text: name, Class: Function, Font: Upright, Limits: hasWord(limitNames, name), named: true}
	}
	for name, width := range map[string]int{",": 3, "thinspace": 3, ":": 4, "medspace": 4, "thickspace": 5, ">": 4, ";": 5, " ": 6, "\n": 6, "space": 6, "enspace": 9, "quad": 18, "qquad": 36} {
		table[name] = Node{Text: " ", Class: Space, Width: width}
	}
	for name := range strings.FieldsSeq(ignoredNames) {
		table[name] = Node{}
	}
	return table
})

// accents holds the combining mark of each accent.
var accents = map[string]string{
	"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "overline": "\u0304", "dot": "\u0307", "ddot": "\u0308", "check": "\u030c",
	"breve": "\u0306", "acute": "\u0301", "grave": "\u0300", "vec": "\u20d7", "overrightarrow": "\u20d7", "not": "\u0338", "cancel": "\u0338",
}

// environment says how a table's columns are aligned, and what stands round it.
type environment struct{ columns, left, right string }

var environments = map[string]environment{
	"matrix": {columns: "c"}, "smallmatrix": {columns: "c"}, "array": {columns: "c"}, "tabular": {columns: "l"},
	"pmatrix": {"c", "(", ")"}, "bmatrix": {"c", "[", "]"}, "Bmatrix": {"c", "{", "}"}, "vmatrix": {"c", "|", "|"}, "Vmatrix": {"c", "‖", "‖"},
	"cases": {"l", "{", ""}, "dcases": {"l", "{", ""}, "rcases": {"l", "", "}"},
	"align": {columns: "rl"}, "aligned": {columns: "rl"}, "alignat": {columns: "rl"}, "alignedat": {columns: "rl"}, "flalign": {columns: "rl"},
	"split": {columns: "rl"}, "eqnarray": {columns: "rcl"},
	"equation": {columns: "c"}, "displaymath": {columns: "c"}, "gather": {columns: "c"}, "gathered": {columns: "c"}, "multline": {columns: "c"},
	"enumerate": {columns: "l"}, "itemize": {columns: "l"}, "description": {columns: "l"}, "center": {columns: "c"},
}

// proseEnvironments hold text, and maths only between dollars.
const proseEnvironments = "tabular enumerate itemize description center"

// Delimiters returns the brackets that a Table's environment puts round it.
func (n Node) Delimiters() (left, right string) {
	return environments[n.Text].left, environments[n.Text].right
}

func hasWord(list, word string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

// IsList reports whether source is one of LaTeX's lists, which is words and not a formula to centre.
func IsList(source string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(source, `\begin{`), "}")
	return strings.HasPrefix(source, `\begin{`) && hasWord("enumerate itemize description", name)
}
