package bivariate

import (
	"carlo/lessons/frame"
	"carlo/lessons/scenes/shared/picture"
)

// OneContour leaves a map of t with only the contour that holds this share of the mass.
func (t *Target) OneContour(m *Map, share float64) {
	if t.log != nil {
		m.contours, m.Holding = picture.Contours(frame.Target, t.log, func(float64) (level, mass float64) { return t.densest(share) }, m.Axes[0], m.Axes[1])
	}
}
