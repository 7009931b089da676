package lexicon

import (
	"math/rand/v2"
	"testing"
)

// filled returns a memory that was offered a word for each slot, and the values of those that it took.
func filled(buckets int) (Memory, map[uint64]uint32) {
	m, values := New(buckets), map[uint64]uint32{}
	random := rand.New(rand.NewPCG(1, 2))
	for range buckets * Slots {
		code, value := random.Uint64(), 1+random.Uint32N(MaxValue)
		if m.Add(code, value) {
			values[code] = value
		}
	}
	return m, values
}

func TestFindsWhatItTook(t *testing.T) {
	m, values := filled(1000)
	if len(values) < 1000*Slots*8/10 {
		t.Errorf("it took only %d words", len(values))
	}
	for code, want := range values {
		if got := m.Find(code); got != want || m.Place(code) == Slots {
			t.Fatalf("Find(%#x) = %d, want %d", code, got, want)
		}
	}
}

func TestUnknownWordsSeldomMatch(t *testing.T) {
	m, _ := filled(1000)
	const tries = 1_000_000
	random, matches := rand.New(rand.NewPCG(3, 4)), 0
	for range tries {
		if m.Find(random.Uint64()) != 0 {
			matches++
		}
	}
	if matches == 0 || matches > tries/1000 {
		t.Errorf("%d of %d unknown words matched", matches, tries)
	}
}

func TestAFullBucketKeepsItsFirstWords(t *testing.T) {
	m := New(1)
	for i := range uint64(Slots + 1) {
		if added := m.Add(i<<28, uint32(i)+1); added != (i < Slots) || m.Place(i<<28) != int(i) {
			t.Errorf("word %d: added is %v, and its place %d", i, added, m.Place(i<<28))
		}
	}
	if m.Add(0, 9) || m.Find(0) != 1 {
		t.Error("a later word replaced an earlier one")
	}
}

func TestShrinkKeepsTheChosenWords(t *testing.T) {
	m, values := filled(Divisible(2000))
	small := m.Shrink(func(value uint32) uint32 {
		if value%10 != 0 {
			return 0
		}
		return value / 10
	})
	chosen, found := 0, 0
	for code, value := range values {
		if value%10 == 0 {
			chosen++
			if small.Find(code) == value/10 {
				found++
			}
		}
	}
	if found < chosen*85/100 || len(small) > len(m)/6 {
		t.Errorf("%d of %d words are left, in %d of %d bytes", found, chosen, len(small), len(m))
	}
}
