package review

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"strconv"

	"carlo/lessons/quiz/deck"
	"carlo/lessons/quiz/store"
)

// identify gives each card of a file the key of its history. It also returns
// the wordings that have changed, and those that moved out of files now gone.
func identify(from store.Deck, read []deck.Card, known []store.Wording) (cards []*Card, reworded, leftBehind []store.Wording) {
	former, gone := formerWordings(from.File, read, known)
	before := make([]deck.Card, len(former))
	for i, w := range former {
		before[i] = deck.Card{GUID: w.GUID, Front: w.Front, Back: w.Back}
	}
	taken := make(map[string]bool, len(read))
	cards = make([]*Card, len(read))
	for i, was := range deck.Match(before, read) {
		card := &Card{Card: read[i], Deck: from.Name, File: from.File}
		cards[i] = card
		if was < 0 {
			continue
		}
		card.Key, taken[former[was].Card] = former[was].Card, true
		if card.wording() != former[was] {
			reworded = append(reworded, card.wording())
		}
		if gone[former[was].File] {
			leftBehind = append(leftBehind, former[was])
		}
	}
	// A new key depends on the text alone, so that two carlos agree on it.
	copies := map[string]int{}
	for _, card := range cards {
		if card.Key != "" {
			continue
		}
		hash := sha256.Sum256([]byte(card.GUID + "\x00" + card.Front + "\x00" + card.Back))
		digest := hex.EncodeToString(hash[:10])
		for card.Key = digest; taken[card.Key]; card.Key = digest + "-" + strconv.Itoa(copies[digest]) {
			copies[digest]++
		}
		taken[card.Key] = true
	}
	return cards, reworded, leftBehind
}

// formerWordings returns what the file's cards may once have been, one wording
// to a history, and which of the files that held them are gone. From an
// unrelated file only the very same cards count, or a German deck's "cat"
// would take over a French deck's.
func formerWordings(file string, read []deck.Card, known []store.Wording) (former []store.Wording, gone map[string]bool) {
	var elsewhere []store.Wording
	have := make(map[string]bool, len(known))
	former = make([]store.Wording, 0, len(known))
	for _, w := range known {
		if w.File == file {
			former, have[w.Card] = append(former, w), true
		} else {
			elsewhere = append(elsewhere, w)
		}
	}
	if len(elsewhere) == 0 {
		return former, nil
	}

	type sides struct{ front, back string }
	texts, guids := map[sides]bool{}, map[string]bool{}
	for _, card := range read {
		texts[sides{card.Front, card.Back}], guids[card.GUID] = true, card.GUID != ""
	}
	same := func(w store.Wording) bool { return guids[w.GUID] || texts[sides{w.Front, w.Back}] }
	held, shared := map[string]int{}, map[string]int{}
	for _, w := range elsewhere {
		held[w.File]++
		if same(w) {
			shared[w.File]++
		}
	}
	// Another file is this deck, moved or copied, if half its cards are here,
	// or if it had this name and is gone.
	gone, related := map[string]bool{}, map[string]bool{}
	for other := range held {
		gone[other] = Gone(other)
		related[other] = 2*shared[other] >= held[other] || gone[other] && filepath.Base(other) == filepath.Base(file)
	}
	for _, admit := range []func(store.Wording) bool{same, func(w store.Wording) bool { return related[w.File] }} {
		for _, w := range elsewhere {
			if !have[w.Card] && admit(w) {
				former, have[w.Card] = append(former, w), true
			}
		}
	}
	return former, gone
}
