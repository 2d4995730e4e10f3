package chart

import (
	"image"
	"testing"

	"github.com/charmbracelet/colorprofile"

	"carlo/lessons/course"
	"carlo/lessons/scene"
	"carlo/lessons/scene/scenetest"
	"carlo/ui/theme"
)

// BenchmarkChart draws each scene at rest: in the cells that it has in a 200×60 window, and in 1600×900 pixels.
func BenchmarkChart(b *testing.B) {
	t, img := theme.New(theme.Options{Profile: colorprofile.TrueColor}), image.NewRGBA(image.Rect(0, 0, 1600, 900))
	for _, s := range course.Scenes() {
		instance, err := s.Open(scene.NewSpec(s.ID))
		if err != nil {
			b.Fatal(err)
		}
		panels := scenetest.At(b, instance, instance.Rest).Panels
		b.Run("cells/"+s.ID, func(b *testing.B) {
			for b.Loop() {
				FirstPage(t, panels, 144, 52)
			}
		})
		b.Run("pixels/"+s.ID, func(b *testing.B) {
			for b.Loop() {
				picture{Pick(panels, Pages(t, panels, 160, 45)[0]), theme.DarkPalette, false, 160, 45}.Paint(img)
			}
		})
	}
}
