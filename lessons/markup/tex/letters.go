package tex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// smallLetters holds the characters that have a subscript, under '_', or a
// superscript, under '^', and those forms. It keeps to what common monospaced fonts have.
var smallLetters = map[byte]struct{ plain, small []rune }{
	'_': {[]rune("0123456789+-−=(),aehijklmnoprstuvx"), []rune("₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎,ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")},
	'^': {
		[]rune("0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUWθ*∗⋆′∘⊤†"),
		[]rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂᶿ***′°ᵀ†"),
	},
}

// Shrink writes text in small raised or lowered letters, if Unicode has them all.
func Shrink(text string, mark byte) (string, bool) {
	var small []rune
	for _, r := range strings.Join(strings.Fields(text), "") {
		i := slices.Index(smallLetters[mark].plain, r)
		if i < 0 {
			return "", false
		}
		small = append(small, smallLetters[mark].small[i])
	}
	return string(small), true
}

// Scripted writes a subscript or superscript: xᵢ where it can, else p_θ, n_eff or e^(-x²/2).
func Scripted(text string, mark byte) string {
	if small, ok := Shrink(text, mark); ok {
		return small
	}
	text = strings.TrimSpace(text)
	if utf8.RuneCountInString(text) == 1 || isBracketed(text) || mark == '_' && len(text) > 2 && strings.TrimFunc(text, isLetter) == "" {
		return string(mark) + text
	}
	return string(mark) + "(" + text + ")"
}

// isSmall reports whether r sits on or beside the letter before it.
func isSmall(r rune) bool {
	return unicode.In(r, unicode.Mn, unicode.Lm, unicode.No) || strings.ContainsRune("⁺⁻⁼⁽⁾₊₋₌₍₎′*", r)
}

// Accented puts an accent, such as "hat", on a letter. Over anything longer it is written as a function.
func Accented(text, name string) string {
	if text == "" {
		return ""
	}
	_, size := utf8.DecodeRuneInString(text)
	if strings.TrimFunc(text[size:], isSmall) != "" {
		return name + "(" + text + ")"
	}
	return norm.NFC.String(text[:size]+accents[name]) + text[size:]
}

// doubleStruck gives ℝ for R. A letter that has no common such form stays as it is.
func doubleStruck(text string) string {
	return strings.NewReplacer("C", "ℂ", "N", "ℕ", "P", "ℙ", "Q", "ℚ", "R", "ℝ", "Z", "ℤ").Replace(text)
}

func isLetter(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// AccentMark is the combining character of an accent, such as "hat".
func AccentMark(name string) string { return accents[name] }
