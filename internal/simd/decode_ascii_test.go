package simd

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// asciiTestTable has a character of each kind that an ASCIITable must tell apart.
func asciiTestTable() *FoldTable {
	var table FoldTable
	for c, entry := range map[rune]uint32{
		'a': 'a' | FoldCloses | 1<<FoldScript,
		'B': 'b' | 31<<FoldScript,
		'!': '!' | FoldSymbol,
		'.': '.' | FoldOpens,
		'@': '@' | FoldStops,
		'$': 'é' | 2<<FoldScript,
		'é': 'e',
		'Ã': 'a', // the first byte of é, as a character
		'©': 'c', // and the second
	} {
		binary.LittleEndian.PutUint32(table[4*c:], entry)
	}
	return &table
}

func TestASCIITableStartsWhatDecodeDoes(t *testing.T) {
	table := asciiTestTable()
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(7, 7))
		for trial := range 2000 {
			symbols := trial%2 == 0
			var text strings.Builder
			for range random.IntN(30) {
				text.WriteByte("aaaaaaaaaa!B"[random.IntN(12)])
			}
			plain := text.Len()
			text.WriteString([]string{"", ".aaaaaaaa", "@aaaaaaaa", "$aaaaaaaa", "éaaaaaaaa"}[random.IntN(5)])

			ascii, got := table.ASCII(symbols), make([]rune, text.Len())
			n, scripts := ascii.Decode(got, text.String())
			if n != plain&^7 {
				t.Fatalf("took %d bytes of %q, want %d", n, &text, plain&^7)
			}
			want := make([]rune, n+Slack)
			_, written, wantScripts := Decode(want, text.String()[:n], table, symbols)
			if !slices.Equal(got[:n], want[:written]) || scripts != wantScripts {
				t.Fatalf("%q gave %q and %x, want %q and %x", &text, got[:n], scripts, want[:written], wantScripts)
			}
		}
	})
}
