//go:build !purego && (amd64 || arm64)

package simd

// The kernels for word votes are AVX2 on amd64 and NEON on arm64. Their loops are
// short, so AVX-512 would gain little. Each hands its call to the portable kernel
// if that is the active one, which costs less than a choice made in Go.

//go:noescape
func scanPlain(s *scanned, text string, rules *Rules, scripts uint32) int

//go:noescape
func recall(votes *[MaxVotes]Vote, words []word, x *Indexes, weights *[4]int16, c *Census)

// Count sets t to the totals at start, which may be its own, plus the votes of one part.
//
//go:noescape
func Count(t *Tally, start *int16, votes []Vote, part int)

//go:noescape
func mass(s *Softmax, t *Tally) float32

//go:noescape
func judge(v *Verdict, batch *[BatchSize]Evidence, n int, l *Logistics)

//go:noescape
func bindWord(dst *Grams, word []byte, s *Spelling)

//go:noescape
func spell(vote *byte, sums *int32, rows []uint32, scale uint16, s *Spelling, c *Conversion)

// A kernel jumps to its portable twin, so the two must have one signature.
var (
	_ = []func(*scanned, string, *Rules, uint32) int{scanPlain, scanPlainPortable}
	_ = []func(*[MaxVotes]Vote, []word, *Indexes, *[4]int16, *Census){recall, recallPortable}
	_ = []func(*Tally, *int16, []Vote, int){Count, countPortable}
	_ = []func(*Softmax, *Tally) float32{mass, massPortable}
	_ = []func(*Verdict, *[BatchSize]Evidence, int, *Logistics){judge, judgePortable}
	_ = []func(*Grams, []byte, *Spelling){bindWord, bindWordPortable}
)
