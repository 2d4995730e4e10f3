// Package assets embeds carlo's text: scenes, lessons, decks and talks.
package assets

import "embed"

// Files holds every folder here.
//
//go:embed */*
var Files embed.FS
