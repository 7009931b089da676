package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

func TestMatchesMarksEachEqualByte(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(7, 7))
		for _, c := range []byte{0, '\n', 0x80, 0xFF} {
			alphabet := []byte{c, c ^ 1, c ^ 0x80, c + 1, c - 1, ^c}
			for n := 1; n < 4*MatchBytes; n++ {
				text := guarded[byte](t, n)
				want := make([]uint64, (n+MatchBytes-1)/MatchBytes)
				for i := range text {
					text[i] = alphabet[random.IntN(len(alphabet))]
					if text[i] == c {
						want[i/MatchBytes] |= 1 << (i % MatchBytes)
					}
				}
				got := Matches(guarded[uint64](t, len(want)), unsafe.String(&text[0], n), c)
				if !slices.Equal(got, want) {
					t.Fatalf("%#x in %x: got %x, want %x", c, text, got, want)
				}
			}
		}
	})
}
