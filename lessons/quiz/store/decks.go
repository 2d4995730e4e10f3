package store

// Deck is a file that the student has added to the daily review.
type Deck struct{ Name, File string }

// Decks returns the added decks, in the order of adding.
func (s *Store) Decks() []Deck {
	return list(s, `SELECT name, file FROM decks ORDER BY rowid`, func(d *Deck) []any { return []any{&d.Name, &d.File} })
}

// AddDeck adds a deck, in place of any of the same name.
func (s *Store) AddDeck(d Deck) { s.exec(`REPLACE INTO decks VALUES (?, ?)`, d.Name, d.File) }

// RemoveDeck takes a deck out of the daily review. Its history stays.
func (s *Store) RemoveDeck(name string) { s.exec(`DELETE FROM decks WHERE name = ?`, name) }

// Wording is how a card last read in a file. A built-in card has only Card.
type Wording struct {
	// Card is the key under which the card's reviews are kept.
	Card              string
	File              string
	GUID, Front, Back string
}

// Wordings returns those of every reviewed card, in every file that has held it.
func (s *Store) Wordings() []Wording {
	return list(s, `SELECT card, file, guid, front, back FROM wordings ORDER BY rowid`, func(w *Wording) []any {
		return []any{&w.Card, &w.File, &w.GUID, &w.Front, &w.Back}
	})
}

// Reword saves the wordings of cards that were edited or moved, and forgets
// those left behind in files that are gone.
func (s *Store) Reword(current, leftBehind []Wording) {
	if len(current)+len(leftBehind) == 0 {
		return
	}
	s.use(writing, func(tx *transaction) {
		for _, w := range leftBehind {
			tx.exec(`DELETE FROM wordings WHERE file = ? AND card = ?`, w.File, w.Card)
		}
		for _, w := range current {
			tx.saveWording(w)
		}
	})
}

func (tx *transaction) saveWording(w Wording) {
	tx.exec(`REPLACE INTO wordings VALUES (?, ?, ?, ?, ?)`, w.File, w.Card, w.GUID, w.Front, w.Back)
}
