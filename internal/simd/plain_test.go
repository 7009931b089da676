package simd

import (
	"encoding/binary"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode"
	"unsafe"
)

// Package fold checks the portable kernel against its careful reading. These rules are a sketch of its own.
func sketchRules(random *rand.Rand) *Rules {
	table := new(FoldTable)
	rules := &Rules{Table: table}
	for c := range rules.Marks {
		for sides := range Classes * Classes {
			if random.IntN(12) > 0 {
				rules.Marks[c][sides/Classes][sides%Classes] = NewMarkRule(uint16(c*Classes*Classes+sides), random.IntN(2) == 0)
			}
		}
	}
	rules.Marks['\''][LetterClass][LetterClass], rules.Marks[WideApostrophe][LetterClass][LetterClass] = JoinsWord, JoinsWord
	rules.Common[2], rules.Common[3] = Range{[2]byte{0xE4, 0xB7}, [2]byte{0xE4, 0xBB}}, Range{[2]byte{0xD0, 0xAF}, [2]byte{0xD1, 0x80}}
	for _, r := range "«。’ж" {
		rules.Punctuation[r/64] |= 1 << (r % 64)
	}
	for r := range rune(1 << 16) {
		e := uint32(r) | FoldSymbol
		for i, script := range []*unicode.RangeTable{unicode.Latin, unicode.Han, unicode.Cyrillic, unicode.Bengali} {
			if unicode.Is(script, r) {
				e = uint32(unicode.ToLower(r)) | uint32(i+1)<<FoldScript
			}
		}
		e |= map[rune]uint32{'ে': FoldOpens, 'া': FoldCloses, 'ŉ': FoldStops}[r]
		if r == '’' {
			e = '\'' | FoldSymbol
		}
		binary.LittleEndian.PutUint32(table[4*r:], e)
	}
	return rules
}

func TestPlainMatchesPortable(t *testing.T) {
	letters := [][]string{
		{"a", "z", "word", "exactly8"}, {"A", "Z", "a", "é", "É", "ạ", "longerthansixteen"}, {"ж", "Ж", "слово"}, {"ক", "ে", "া", "ক"}, {"今", "天気"},
		{"İ", "Ạ", "ŉ", "`", "{", "@", "[", "\xC1\xA1", "\xE0\x81\xA1", "\xD0", "\x80", "\xE4\xBB", "\xFF", "\x00", "😀", "7", ",", "\x7F", "€", "/", ":"},
	}
	gaps := []string{" ", " ", " ", " ", "  ", ", ", ". ", "?! ", "", "'", "’", "。", " «", " 109 ", "-", "~"}
	rules, page := sketchRules(rand.New(rand.NewPCG(1, 2))), guarded[byte](t, 4096)
	indexes := Indexes{}
	for script := range indexes {
		indexes[script] = NewVoteIndex(make([]byte, BucketBytes), Lanes, nil, nil, nil)
	}
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(7, 8))
		var got, want Scanned[uint8, uint8, uint16]
		got.MakeRoom()
		want.MakeRoom()
		for trial := range 6000 {
			var text strings.Builder
			pieces := letters[random.IntN(len(letters)-1)]
			for range random.IntN([]int{3, 20, 130}[trial%3]) {
				for range 1 + random.IntN(3+20*(trial%7/6)) {
					from := pieces
					if random.IntN(60) == 0 && trial%2 == 0 {
						from = letters[random.IntN(len(letters))]
					}
					text.WriteString(from[random.IntN(len(from))])
				}
				text.WriteString(gaps[random.IntN(len(gaps))])
			}
			// The text ends at the guard, or else before letters that are no part of it.
			end := len(page) - trial%4/2*100
			n := min(text.Len(), end)
			copy(page[end-n:], text.String()[:n]+strings.Repeat("aж, ", 25))
			input := unsafe.String(unsafe.SliceData(page[end-n:]), n)

			got.Reset()
			want.Reset()
			got.MidSentence, want.MidSentence = trial%5 == 0, trial%5 == 0
			got.Touching, want.Touching = trial%11 < 4, trial%11 < 4
			got.Indexes = []*Indexes{nil, &indexes}[trial%2]
			scripts := uint32(0b11110) &^ (1 << random.IntN(30))
			read := got.Plain(input, rules, scripts)
			restore := Use(Portable)
			wantRead := want.Plain(input, rules, scripts)
			restore()
			outcome := func(s *Scanned[uint8, uint8, uint16]) scanned {
				return scanned{Words: s.Words, Marks: s.Marks, Folded: s.Folded, MidSentence: s.MidSentence, Closed: s.Closed, Lone: s.Lone}
			}
			if read != wantRead || !reflect.DeepEqual(outcome(&got), outcome(&want)) {
				t.Fatalf("%q: read %d bytes as %v %v, want %d as %v %v", input, read, got.Words, got.Marks, wantRead, want.Words, want.Marks)
			}
		}
	})
}
