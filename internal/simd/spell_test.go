package simd

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"unsafe"
)

func randomSpelling(t *testing.T, random *rand.Rand) (*Spelling, *Conversion) {
	s := &Spelling{Width: min(1+random.IntN(80), 64+6*random.IntN(2)), Planes: []int{2, 2, 2, 1, 4}[random.IntN(5)], Dim: 1 + random.Uint32N(500)}
	s.SlotMask = SlotMask(int(s.Dim))
	s.Recipe = Recipe{Seed: random.Uint32(), Orders: random.Uint32N(32) | random.Uint32N(2)<<random.IntN(MaxOrder)}
	s.Table = guarded[byte](t, int(s.Dim)*s.Width+Slack)
	for i := range s.Table {
		s.Table[i] = byte(random.Uint32() | random.Uint32())
	}
	columns := s.Width * 8 / s.Planes
	width := (columns + Lanes - 1) &^ (Lanes - 1)
	c := &Conversion{randomInt16s(random, width, 0, 200), randomInt16s(random, width, 0, 400), random.Int32N(250)}
	for column := columns; column < width; column++ {
		c.Offsets[column] = math.MaxInt16
	}
	return s, c
}

func TestSpelling(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random, letters := rand.New(rand.NewPCG(3, 4)), []rune("abcéж語𞤀")
		var g Grams
		for trial := range 600 {
			s, c := randomSpelling(t, random)
			word := make([]rune, random.IntN([]int{4, 18, 50}[trial%3]))
			stretched := false
			for i := range word {
				word[i] = letters[random.IntN([]int{3, len(letters)}[trial%2])]
				stretched = stretched || i >= 2 && word[i] == word[i-1] && word[i] == word[i-2]
			}
			chars := []rune(" " + string(word) + " ")
			want := make([]uint32, s.Recipe.Room(len(chars)))
			want = want[:Bind(want, chars, &s.Recipe)]
			for i, code := range want {
				want[i] = Pick(code, s.SlotMask, s.Dim)
			}
			slices.Sort(want)
			text := guarded[byte](t, len(string(word))+random.IntN(20))
			copy(text, string(word)+"éééééééééé")
			s.Bind(&g, text[:len(string(word))])
			if !slices.Equal(slices.Sorted(slices.Values(g.Rows)), want) || g.Stretched != stretched {
				t.Fatalf("%q in the orders %b gives %v and %v, want %v", string(word), s.Recipe.Orders, g.Rows, g.Stretched, want)
			}

			scale := uint16(random.IntN(3000))
			got, wantVote := guarded[byte](t, len(c.Offsets)), make([]byte, len(c.Offsets))
			s.Vote(got, &g, scale, c)
			convert(wantVote, s.Distances(&g)[:len(got)], int32(scale), c)
			if !slices.Equal(got, wantVote) {
				t.Fatalf("%d rows of %d bytes vote %v, want %v", len(g.Rows), s.Width, got, wantVote)
			}
		}
	})
}

func TestConvertMeasuresGainsFromTheLowerCeiling(t *testing.T) {
	for limit, want := range map[int32][]byte{200: {8, 4, 0}, 40: {5, 1, 0}} {
		vote := make([]byte, 3)
		convert(vote, []int32{0, 8, 50}, 512, &Conversion{[]int16{0, 16, 0}, []int16{100, 32, 0}, limit})
		if !slices.Equal(vote, want) {
			t.Errorf("under a cap of %d the gains are %v, want %v", limit, vote, want)
		}
	}
}

func TestAlignedCopiesOnlyRowsThatStraddleLines(t *testing.T) {
	words := AlignedWords(100)
	room := unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 8*len(words))
	for i := range room {
		room[i] = byte(i)
	}
	for _, s := range []*Spelling{{Table: room, Width: 64}, {Table: room[26:], Width: 5}} {
		if s.Aligned() != s {
			t.Errorf("rows of %d bytes were copied for nothing", s.Width)
		}
	}
	s := &Spelling{Table: room[26:], Width: 64, Dim: 11}
	got := s.Aligned()
	if !reflect.DeepEqual(got, s) || uintptr(unsafe.Pointer(&got.Table[0]))%lineBytes != 0 {
		t.Errorf("the copy at %p differs or is not aligned", got.Table)
	}
}
