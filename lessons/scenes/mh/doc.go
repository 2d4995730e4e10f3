// Package mh holds the scenes of the mh lesson.
package mh
