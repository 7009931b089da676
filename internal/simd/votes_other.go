//go:build purego || !amd64

package simd

func addVote(totals []int16, vote []byte, weight int16) { addVotePortable(totals, vote, weight) }

func leaders(totals []int16) (best int, second int16) { return leadersPortable(totals) }

func mass(totals []int16, top int32, scale float32) int32 { return massPortable(totals, top, scale) }

func toVote(vote []byte, costs []int32, c *Conversion) { toVotePortable(vote, costs, c) }
