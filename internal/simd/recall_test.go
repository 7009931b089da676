package simd

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"
)

func TestRecall(t *testing.T) {
	const width, each = 2 * Lanes, 5
	shelves := [][]byte{make([]byte, each*width), make([]byte, each*LongBytes), make([]byte, each*ShortBytes), nil}
	weights := [4]int16{4, 3, 2, 1}
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(5, 6))
		for trial := range 200 {
			var indexes Indexes
			memories := [][]byte{guarded[byte](t, 900*BucketBytes), guarded[byte](t, 1001*BucketBytes)}
			for script, memory := range memories {
				indexes[script] = NewVoteIndex(memory, width, shelves[Full], shelves[Long], shelves[Short])
			}

			// A number past the last vote stands for a damaged file, and for an unknown word.
			words, numbers := make([]Word[uint8, uint8], random.IntN(80)), map[int]int{}
			var want Census
			for k := range words {
				w := &words[k]
				w.Code, w.Script, w.Role = random.Uint64(), uint8(random.IntN(1+trial%2)), uint8(random.IntN(4))
				if k == trial%7 {
					w.Code &^= 1<<32 - 1 // its fingerprint is that of an empty slot
				}
				numbers[k] = random.IntN(4 * each)
				slot := Bucket(memories[w.Script], w.Code)[4*(k%8):]
				if numbers[k] > 3*each || binary.LittleEndian.Uint32(slot) != 0 {
					numbers[k] = 3 * each
				} else {
					binary.LittleEndian.PutUint32(slot, uint32(w.Code)&^MaxValue|uint32(numbers[k]+1))
				}
				want.Roles[w.Role]++
				if w.Role == Capitalised {
					want.Names |= 1 << (len(words) - 1 - k)
				}
				want.Kinds |= 1 << (numbers[k] / each)
				want.Mixed = want.Mixed || w.Script != words[0].Script
			}

			votes, got := new([MaxVotes]Vote), Census{Kinds: 0xFF}
			Recall(votes, words, &indexes, &weights, &got)
			if got != want {
				t.Fatalf("the census is %+v, want %+v", got, want)
			}
			for k, w := range words {
				v, kind := &votes[k], VoteKind(numbers[k]/each)
				if v.Kind != kind || v.Weight != uint16(weights[w.Role]) || v.Part != 0 {
					t.Fatalf("vote number %d is %+v", numbers[k], *v)
				}
				if gains := v.Gains(width); kind != Unread && &gains[0] != &shelves[kind][numbers[k]%each*len(gains)] {
					t.Fatalf("vote number %d has another's gains", numbers[k])
				}
			}
		}
	})
}
