//go:build !purego

package simd

// These loops are short, so AVX-512 would gain little, and takes the AVX2 ones.

func addVote(totals []int16, vote []byte, weight int16) {
	if active == Portable {
		addVotePortable(totals, vote, weight)
		return
	}
	addVoteSIMD(totals, &vote[0], weight)
}

func leaders(totals []int16) (best int, second int16) {
	if active == Portable {
		return leadersPortable(totals)
	}
	return leadersSIMD(totals)
}

func mass(totals []int16, top int32, scale float32) int32 {
	if active == Portable {
		return massPortable(totals, top, scale)
	}
	return massSIMD(totals, top, scale)
}

func toVote(vote []byte, costs []int32, c *Conversion) {
	if active == Portable {
		toVotePortable(vote, costs, c)
		return
	}
	toVoteSIMD(vote, &costs[0], &c.Offsets[0], &c.Surcharges[0], c.Scale, c.Cap)
}

//go:noescape
func addVoteSIMD(totals []int16, vote *byte, weight int16)

//go:noescape
func leadersSIMD(totals []int16) (best int, second int16)

//go:noescape
func massSIMD(totals []int16, top int32, scale float32) int32

//go:noescape
func toVoteSIMD(vote []byte, costs *int32, offsets, surcharges *int16, scale, limit int32)
