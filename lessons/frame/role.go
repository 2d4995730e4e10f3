package frame

// Role is what a mark means. A theme gives each a colour and a glyph, the same
// in every lesson.
type Role uint8

const (
	Plain    Role = iota // ordinary text
	Muted                // context: axes, guides, discarded draws
	Target               // f, a posterior
	Proposal             // g, an envelope, a prior, a fitted Gaussian
	Accepted             // draws that count, and their histogram
	Rejected             // draws thrown away, and whatever is wrong
	Weight               // weights, a likelihood, h
	Estimate             // a running estimate
	Exact                // the true answer
	Newest               // the draw in hand
	Chain1
	Chain2
	Chain3
	Chain4
	// Roles is the number of roles.
	Roles
)

// Chain returns the role of chain or series i, counted from 0.
func Chain(i int) Role { return Chain1 + Role(i%4) }
