package vote

import (
	"slices"
	"testing"

	"github.com/hdlang/hdlang/internal/simd"
)

func TestProfilesAreAlignedOnceManyWordsAreSpelled(t *testing.T) {
	const rowBytes, dim, offset = 64, 100, 26
	rows := make([]byte, offset+rowBytes*dim+simd.Slack)[offset:]
	for i := range rows {
		rows[i] = byte(i * i / 7)
	}
	embedded := &simd.Spelling{Table: rows, Width: rowBytes, Planes: 2, Dim: dim, SlotMask: simd.SlotMask(dim), Recipe: simd.Recipe{Orders: 0b110}}
	table := &table{spelling: newSharedSpelling(embedded), scale: 9000}
	table.setColumns(4 * rowBytes)
	clear(table.conversion.Offsets)
	table.conversion.Surcharges, table.conversion.Cap = slices.Repeat([]int16{200}, table.width()), 200

	var s speller
	embedded.Bind(&s.grams, []byte("spelling"))
	want := slices.Clone(s.vote(table, &s.grams))
	for spelled := 2; spelled <= alignAfter; spelled++ {
		if table.spelling.Load() != embedded {
			t.Fatalf("the profiles were copied after only %d words", spelled)
		}
		s.reset()
		if got := s.vote(table, &s.grams); !slices.Equal(got, want) || slices.Max(got) == 0 {
			t.Fatalf("word %d votes %v, want %v", spelled, got, want)
		}
	}
	if table.spelling.Load() == embedded {
		t.Error("the profiles were not copied")
	}
}
