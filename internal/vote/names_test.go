package vote

import (
	"slices"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/internal/simd"
)

// Only the last words of a window have bits in its census, so names are tried at every distance from its end.
func TestNamesAreWeighedAnywhereInAWindow(t *testing.T) {
	m := &Model{calibration: untrained()}
	m.setTables(nil)
	for text, want := range map[string][]uint16{
		"we met Ada there with Alan": {4, 4, 2, 4, 4, 2},
		"we met Ada Lovelace there":  {4, 4, 1, 1, 4},
		"the Bank of England said":   {4, 1, 1, 1, 4},
		"ask Ada, Alan, Grace, Ken":  {4, 1, 1, 0, 0},
	} {
		for after := range simd.WindowWords - len(want) {
			b := newBallot()
			m.readWindow(b, text+strings.Repeat(" and so", after/2)+strings.Repeat(" on", after%2))
			var got []uint16
			for _, v := range b.votes[:len(want)] {
				got = append(got, v.Weight)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%q, with %d words after it, has the weights %v, want %v", text, after, got, want)
			}
		}
	}
}
