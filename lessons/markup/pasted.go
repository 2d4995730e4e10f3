package markup

import (
	"strings"

	"carlo/engine/formula/lazy"
	"carlo/lessons/markup/tex"
)

// Text copied from slides loses its hats and the height of its indices. Each
// repair here needs evidence in the card itself, since H−1 may be a subtraction.
var (
	lostHat      = lazy.Regexp(`(\pL)\^(?:\\hat\{\}| ?(\))|( [a-z]{2}|[.,\n]|$))`)
	sampleMean   = lazy.Regexp(`(\pL\x{304})n\b`)
	sampleSpread = lazy.Regexp(`( s)(²?)n\b`)
	labelled     = lazy.Regexp(`([𝐴-𝑧])(new|old|obs)\b`)
	sequence     = lazy.Regexp(`(\pL)₁, ?(?:\.\.\.|…), ?(\pL)n\b`)
	matrix       = lazy.Regexp(`(\p{Lu}) is (?:the|a) (?:\pL+ )?matrix`)
	lagged       = lazy.Regexp(`([𝑎-𝑧])~([𝑎-𝑧])`)
	summed       = lazy.Regexp(`\((\p{Greek})i\)`)
)

// mendPasted restores ŵ from "w^", θₙ from "θ₁, ..., θn", and the like.
func mendPasted(text string) string {
	const mostRepairs = 8
	text = lostHat().ReplaceAllStringFunc(text, func(found string) string {
		parts := lostHat().FindStringSubmatch(found)
		return tex.Accented(strings.Map(plainLetter, parts[1]), "hat") + parts[2] + parts[3]
	})
	if sampleMean().MatchString(text) {
		text = sampleSpread().ReplaceAllString(sampleMean().ReplaceAllString(text, "${1}ₙ"), "${1}ₙ${2}")
	}
	text = labelled().ReplaceAllString(text, "${1}_${2}")
	text = sequence().ReplaceAllString(text, "${1}₁, …, ${2}ₙ")
	if strings.Contains(text, "<sub>i=") {
		text = summed().ReplaceAllString(text, "(${1}ᵢ)")
	}
	// A matrix cannot lose the number 1, so this is its inverse.
	for _, found := range matrix().FindAllStringSubmatch(text, mostRepairs) {
		text = strings.ReplaceAll(text, found[1]+"−1", found[1]+"⁻¹")
	}
	// Beside 𝑤𝑠−1, the 𝑠 of 𝑤~𝑠 is an index and not a distribution.
	for _, found := range lagged().FindAllStringSubmatch(text, mostRepairs) {
		letter, previous := strings.Map(plainLetter, found[1]), found[1]+found[2]+"−1"
		if index, ok := tex.Shrink(strings.Map(plainLetter, found[2]), '_'); ok && strings.Contains(text, previous) {
			text = strings.NewReplacer(previous, letter+index+"₋₁", found[0], tex.Accented(letter, "tilde")+index).Replace(text)
		}
	}
	return text
}
