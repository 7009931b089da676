//go:build purego || !(amd64 || arm64)

//nolint:revive // the signatures match those of the assembly
package simd

// The portable kernel is the only one here, so these are never called.

func addVoteSIMD(totals []int16, vote *byte, weight int16)                                 {}
func leadersSIMD(totals []int16) (best int, second int16)                                  { return 0, 0 }
func massSIMD(totals []int16, top int32, scale float32) int32                              { return 0 }
func toVoteSIMD(vote []byte, costs *int32, offsets, surcharges *int16, scale, limit int32) {}

// Prefetch does nothing, since Go has no such instruction.
func Prefetch([]byte) {}
