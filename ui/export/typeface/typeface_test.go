package typeface

import (
	"math"
	"testing"

	"gonum.org/v1/plot/vg"
)

func bounds(path vg.Path) vg.Rectangle {
	box := vg.Rectangle{Min: path[0].Pos, Max: path[0].Pos}
	for _, part := range path {
		box.Min = vg.Point{X: min(box.Min.X, part.Pos.X), Y: min(box.Min.Y, part.Pos.Y)}
		box.Max = vg.Point{X: max(box.Max.X, part.Pos.X), Y: max(box.Max.Y, part.Pos.Y)}
	}
	return box
}

func TestAnAccentStandsClearOverItsLetter(t *testing.T) {
	for _, face := range []*Face{Regular, Bold} {
		for _, text := range []string{"f̃", "h̄", "k̂", "g̃", "M̃", "θ̂"} {
			bare := string([]rune(text)[0])
			own := face.Outline(bare, 100, vg.Point{})
			letter, accent := bounds(own), bounds(face.Outline(text, 100, vg.Point{})[len(own):])
			offCentre := math.Abs(float64(letter.Min.X+letter.Max.X-accent.Min.X-accent.Max.X)) / 2
			if accent.Min.Y <= letter.Max.Y || offCentre > 2 || face.Width(text, 100) != face.Width(bare, 100) {
				t.Errorf("%s: the letter is at %v and its accent at %v", text, letter, accent)
			}
		}
	}
}

func TestAMissingCharacterIsABoxAndNotNothing(t *testing.T) {
	if Regular.Has('世') || len(Regular.Outline("世", 10, vg.Point{})) == 0 {
		t.Error("a character that the font lacks must be known as missing, and still be seen")
	}
}
