package profile

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/fold"
)

// A Share is the fraction of a text that has a label.
type Share struct {
	Label    string  `json:"label"`
	Fraction float64 `json:"fraction"`
}

// Shares appends to dst each language of text with its share, the largest
// first. They add up to 1, and a text with no label has none. Text in a language
// that is no candidate counts as Und. It allocates only if dst lacks room.
//
// A model of word votes finds the change of language at any word, and gives a
// few names or borrowed words no share. Any other model classifies each sentence.
func (m *Model) Shares(dst []Share, text string) []Share { return m.scorer().shares(dst, text) }

func (b *bundles) shares(dst []Share, text string) []Share {
	first, total := len(dst), 0.0
	for text != "" {
		sentence := text[:sentenceLen(text)]
		text = text[len(sentence):]
		label := b.classify(sentence).Label
		if label == Und {
			continue
		}
		i := slices.IndexFunc(dst[first:], func(s Share) bool { return s.Label == label })
		if i < 0 {
			i, dst = len(dst)-first, append(dst, Share{Label: label})
		}
		size := float64(utf8.RuneCountInString(sentence))
		dst[first+i].Fraction += size
		total += size
	}
	for i := range dst[first:] {
		dst[first+i].Fraction /= total
	}
	slices.SortStableFunc(dst[first:], func(x, y Share) int { return cmp.Compare(y.Fraction, x.Fraction) })
	return dst
}

// sentenceLen returns the length of a first piece of text that is enough to classify.
func sentenceLen(text string) int {
	const shortest, longest = 30, 400
	if len(text) < 2*shortest {
		return len(text)
	}
	if i := strings.IndexAny(text[shortest:min(len(text)-shortest, longest)], ".!?\n。"); i >= 0 {
		_, size := utf8.DecodeRuneInString(text[shortest+i:])
		return shortest + i + size
	}
	if len(text) > longest {
		return fold.Cut(text, longest)
	}
	return len(text)
}
