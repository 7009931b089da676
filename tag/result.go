package tag

import (
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/profile"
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
	// The span is filled in place: copying it just after its fields were set would stall.
	r.Tokens = append(r.Tokens, Span{})
	span := &r.Tokens[len(r.Tokens)-1]
	span.Text, span.Tag = text[token.Start:token.End], profile.Und
	span.Start, span.End = token.Start, token.End
	if !token.Word {
		span.Tag = Other
	}
}
