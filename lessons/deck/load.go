package deck

import (
	"errors"

	"carlo/lessons/textfile"
)

// Load reads a deck in any format that carlo knows. Its errors name the file.
func Load(path string) (Deck, Report, error) {
	return Deck{}, Report{}, textfile.Named(path, errors.New("no cards found"))
}
