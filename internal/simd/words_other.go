//go:build purego || !(amd64 || arm64)

package simd

func scanPlain(s *scanned, text string, rules *Rules, scripts uint32) int {
	return scanPlainPortable(s, text, rules, scripts)
}

func recall(votes *[MaxVotes]Vote, words []word, x *Indexes, weights *[4]int16, c *Census) {
	recallPortable(votes, words, x, weights, c)
}

// Count sets t to the totals at start, which may be its own, plus the votes of one part.
func Count(t *Tally, start *int16, votes []Vote, part int) { countPortable(t, start, votes, part) }

func mass(s *Softmax, t *Tally) float32 { return massPortable(s, t) }

func judge(v *Verdict, batch *[BatchSize]Evidence, n int, l *Logistics) {
	judgePortable(v, batch, n, l)
}

func bindWord(g *Grams, word []byte, s *Spelling) { bindWordPortable(g, word, s) }

func spell(*byte, *int32, []uint32, uint16, *Spelling, *Conversion) {} // never called
