package simd

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomInt16s(random *rand.Rand, n, low, high int) []int16 {
	numbers := make([]int16, n)
	for i := range numbers {
		numbers[i] = int16(low + random.IntN(high-low))
	}
	return numbers
}

// randomVote returns a vote of any kind, and its gain for each column.
func randomVote(random *rand.Rand, width int) (Vote, []byte) {
	v := Vote{Weight: uint16(1 + random.IntN(4)), Part: uint16(random.IntN(5) / 4), Kind: VoteKind(random.IntN(5))}
	gains := make([]byte, width)
	stored := make([]byte, map[VoteKind]int{Long: LongBytes, Short: ShortBytes}[v.Kind])
	columns := random.Perm(width)
	switch {
	case v.Kind.IsFull():
		stored = gains
	case v.Kind == Unread:
		return v, gains
	default:
		columns = columns[:random.IntN(len(stored)/2+1)]
	}
	for i, column := range columns {
		gains[column] = byte(1 + random.IntN([]int{3, MaxGain}[i%2]))
		if !v.Kind.IsFull() {
			binary.LittleEndian.PutUint16(stored[2*i:], uint16(column)<<GainBits|uint16(gains[column]))
		}
	}
	v.Set(v.Kind, stored)
	return v, gains
}

func TestCount(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for trial := range 1500 {
			width, spread := Lanes*(1+random.IntN([]int{2, 20}[trial/6%2])), []int{2, 100, 10000}[trial%3]
			start := randomInt16s(random, width, -spread, spread)
			want := Tally{Totals: slices.Clone(start)}
			votes := make([]Vote, random.IntN([]int{4, MaxVotes + 1}[trial%2]))
			gains := make([][]byte, len(votes))
			for k := range votes {
				votes[k], gains[k] = randomVote(random, width)
				if votes[k].Part == 0 {
					want.Weight += votes[k].Weight
					if votes[k].Kind >= Unread {
						want.Unknown += votes[k].Weight
					}
					if votes[k].Kind == Unread {
						want.Unread += votes[k].Weight
					}
					for column, gain := range gains[k] {
						want.Totals[column] += int16(gain) * int16(votes[k].Weight)
					}
				}
			}
			sorted := slices.Sorted(slices.Values(want.Totals))
			want.Leader, want.Second = slices.Index(want.Totals, sorted[width-1]), sorted[width-2]
			for k, v := range votes {
				if got := v.Gain(want.Leader); got != gains[k][want.Leader] {
					t.Fatalf("a vote of kind %d gains %d, want %d", v.Kind, got, gains[k][want.Leader])
				} else if v.Part == 0 && got >= OwnGain {
					want.Own += v.Weight
				}
			}

			got := Tally{Totals: NewTotals()[:width]}
			Count(&got, &start[0], votes, 0)
			if !slices.Equal(got.Totals, want.Totals) || got.Leader != want.Leader || got.Top != sorted[width-1] || got.Second != want.Second || got.Own != want.Own ||
				got.Weight != want.Weight || got.Unknown != want.Unknown || got.Unread != want.Unread {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	})
}
