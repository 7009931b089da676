package record

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSplitLinesGivesWhatCutLineDoes(t *testing.T) {
	pieces := []string{"\n", "\r\n", "\r", "é", "word", strings.Repeat("a\n", batchSize), strings.Repeat("long", 1023)}
	rapid.Check(t, func(t *rapid.T) {
		data := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		var got, want []string
		splitLines(data, func(lines []string) { got = append(got, lines...) })
		for data != "" {
			var line string
			line, _, data = cutLine(data)
			want = append(want, line)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
