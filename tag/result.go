package tag

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/fold"
)

// A Result is a tagged text.
type Result struct {
	// Tokens are its words, numbers, punctuation, emoji and markup, in order.
	Tokens []Span `json:"tokens"`
	// Spans are the longest runs of words with one tag, in order. Tokens in no
	// language go with a neighbour, so every token is in one span.
	Spans []Span `json:"spans"`
	// Shares has each tag that some word has, the largest first.
	Shares []Share `json:"shares"`
}

// A Span is a part of a text, from byte Start up to End, with its tag.
type Span struct {
	Text  string `json:"text"`
	Tag   string `json:"tag"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

// A Share is the fraction of the characters in a text's words that have a tag.
// It counts characters since not every script has spaces between words.
type Share struct {
	Tag      string  `json:"tag"`
	Fraction float64 `json:"fraction"`
}

func (r *Result) addToken(text string, token fold.Token) {
	span := Span{Text: text[token.Start:token.End], Start: token.Start, End: token.End}
	if !token.Word {
		span.Tag = Other
	}
	r.Tokens = append(r.Tokens, span)
}

// summarise sets the spans and the shares from the tokens.
func (r *Result) summarise(text string, neutral map[string]bool) {
	r.Spans, r.Shares = r.Spans[:0], r.Shares[:0]
	if len(r.Tokens) == 0 {
		return
	}
	first, lastWord, tag := 0, -1, r.Tokens[0].Tag // of the open span
	closeSpan := func(next int) {
		start, end := r.Tokens[first].Start, r.Tokens[next-1].End
		r.Spans, first = append(r.Spans, Span{text[start:end], tag, start, end}), next
	}
	var share *Share
	var total float64
	for i := range r.Tokens {
		token := &r.Tokens[i]
		if share == nil || token.Tag != tag {
			if neutral[token.Tag] {
				continue
			}
			if share != nil {
				closeSpan(r.opening(lastWord, i))
			}
			tag, share = token.Tag, r.share(token.Tag)
		}
		n := float64(max(utf8.RuneCountInString(token.Text), 1))
		share.Fraction += n
		total, lastWord = total+n, i
	}
	closeSpan(len(r.Tokens))
	for i := range r.Shares {
		r.Shares[i].Fraction /= total
	}
	slices.SortStableFunc(r.Shares, func(a, b Share) int { return cmp.Compare(b.Fraction, a.Fraction) })
}

// opening returns the token at which the span of the word next starts: after the
// last space since the word last, so that an opening quote stays with its word.
func (r *Result) opening(last, next int) int {
	for i := next; i > last; i-- {
		if r.Tokens[i-1].End < r.Tokens[i].Start {
			return i
		}
	}
	return next
}

func (r *Result) share(tag string) *Share {
	i := slices.IndexFunc(r.Shares, func(s Share) bool { return s.Tag == tag })
	if i < 0 {
		i, r.Shares = len(r.Shares), append(r.Shares, Share{Tag: tag})
	}
	return &r.Shares[i]
}
