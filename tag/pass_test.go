package tag

import (
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/internal/race"
	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/profile"
)

func TestPartsJoinUpToTheWhole(t *testing.T) {
	const sentence = "The children are playing outside , nous avons mangé avec nos voisins . "
	for _, tagger := range []*Tagger{taggerOf(t, langid.Model(), "en", "fr"), taggerOf(t, sampleModel(t, profile.Options{}))} {
		for _, n := range []int{1, partTokens, partTokens + 1, partTokens + marginTokens + 1, 3 * partTokens} {
			tokens := strings.Fields(strings.Repeat(sentence, n/13+1))[:n]
			text := strings.Join(tokens, " ")
			var joined Result
			for part := range tagger.Parts(text) {
				joined.Tokens = append(joined.Tokens, part.Tokens...)
				joined.Spans = append(joined.Spans, part.Spans...)
				joined.Shares = append(joined.Shares, part.Shares...)
			}
			if whole := tagger.TagTokens(tokens); !reflect.DeepEqual(joined, whole) || !reflect.DeepEqual(tagger.Tag(text), whole) {
				t.Errorf("%d tokens: the parts differ from the whole", n)
			}
		}
	}
}

func allocated(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func TestLongTextTakesLittleMemory(t *testing.T) {
	tagger := taggerOf(t, langid.Model(), "en", "ru")
	const tokens = 400000
	text := strings.Repeat("a я ", tokens/2)
	spans := 0
	used := allocated(func() {
		for part := range tagger.Parts(text) {
			spans += len(part.Spans)
		}
	})
	if spans != tokens {
		t.Errorf("Parts gave %d spans, want %d", spans, tokens)
	}
	if race.Enabled() {
		t.Skip("under the race detector, pools drop their workers and slices.Grow allocates twice")
	}
	if used > 8<<20 {
		t.Errorf("Parts took %d bytes", used)
	}
	text = strings.Repeat("house ", tokens)
	if used := allocated(func() { tagger.Tag(text) }); used > 10*len(text) {
		t.Errorf("Tag took %d bytes for %d", used, len(text))
	}
}
