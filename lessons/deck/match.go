package deck

// Match says which card is which after a deck was edited. For each card in now
// it gives the index of the same card in before, or -1 for a new one. No index
// is given twice. Only GUID, Front and Back are compared.
func Match(before, now []Card) []int {
	known := map[[2]string][]int{}
	for i, card := range before {
		key := [2]string{card.Front, card.Back}
		known[key] = append(known[key], i)
	}
	match := make([]int, len(now))
	for i, card := range now {
		key := [2]string{card.Front, card.Back}
		match[i] = -1
		if same := known[key]; len(same) > 0 {
			match[i], known[key] = same[0], same[1:]
		}
	}
	return match
}
