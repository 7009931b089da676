package tag

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/fold"
)

// A long text is labelled a part at a time, with a margin on each side for context.
// Both are whole sentences to a trained tagger, whose answers so stay the same.
const (
	partTokens   = 32 * sentenceTokens
	marginTokens = sentenceTokens
)

// A pass goes through one text, and joins its tokens into spans as it goes.
type pass struct {
	*Tagger
	text   string
	next   int // the byte at which the next part's left margin starts
	margin int // the tokens in that margin

	open   Span // the span so far, but for its Text; it has no Tag before the first token
	gap    gap  // the last space since the last word
	share  int  // the open span's place in shares, or -1 before the first word
	shares []Share
}

// A gap is the space between two tokens. The zero value is none.
type gap struct{ start, end int }

func (t *Tagger) begin(text string) pass { return pass{Tagger: t, text: text, share: -1} }

// appendPart adds the next part of the text to r, and reports whether it was the last.
func (p *pass) appendPart(r *Result) (isLast bool) {
	first, end := len(r.Tokens), p.margin+partTokens
	token := fold.NextToken(p.text, p.next)
	for token.Start < token.End && len(r.Tokens)-first < end+marginTokens {
		r.addToken(p.text, token)
		token = fold.NextToken(p.text, token.End)
	}
	tokens := r.Tokens[first:]
	p.label(p.text, tokens)
	isLast = len(tokens) <= end
	if !isLast {
		p.next = tokens[end-marginTokens].Start
	}
	r.Tokens = append(r.Tokens[:first], tokens[p.margin:min(end, len(tokens))]...)
	p.margin = marginTokens
	p.summarise(r, r.Tokens[first:])
	if isLast {
		p.finish(r)
	}
	return isLast
}

func countTokens(text string) (n int) {
	for token := fold.NextToken(text, 0); token.Start < token.End; token = fold.NextToken(text, token.End) {
		n++
	}
	return n
}

// summarise counts the next tokens toward the shares, and adds to r the spans that they close.
func (p *pass) summarise(r *Result, tokens []Span) {
	if p.shares == nil {
		p.shares = r.Shares[:0]
	}
	for i := range tokens {
		token := &tokens[i]
		if p.open.Tag == "" {
			p.open = *token
		} else if p.open.End < token.Start {
			p.gap = gap{p.open.End, token.Start}
		}
		continues := p.share >= 0 && token.Tag == p.open.Tag
		if continues || !p.neutral[token.Tag] {
			if !continues {
				p.switchTo(r, token)
			}
			p.shares[p.share].Fraction += float64(max(utf8.RuneCountInString(token.Text), 1))
			p.gap = gap{}
		}
		p.open.End = token.End
	}
}

// switchTo gives the open span to a word's tag. If it has words already, it is
// closed at the last space, so that an opening quote stays with its word.
func (p *pass) switchTo(r *Result, word *Span) {
	if p.share >= 0 {
		cut := cmp.Or(p.gap, gap{word.Start, word.Start})
		p.closeSpan(r, cut.start)
		p.open.Start = cut.end
	}
	p.open.Tag = word.Tag
	p.share = slices.IndexFunc(p.shares, func(s Share) bool { return s.Tag == word.Tag })
	if p.share < 0 {
		p.share = len(p.shares)
		p.shares = append(p.shares, Share{Tag: word.Tag})
	}
}

func (p *pass) closeSpan(r *Result, end int) {
	r.Spans = append(r.Spans, Span{p.text[p.open.Start:end], p.open.Tag, p.open.Start, end})
}

// finish gives r the last span, and the shares.
func (p *pass) finish(r *Result) {
	if p.open.Tag != "" {
		p.closeSpan(r, p.open.End)
	}
	var total float64
	for _, share := range p.shares {
		total += share.Fraction
	}
	for i := range p.shares {
		p.shares[i].Fraction /= total
	}
	slices.SortStableFunc(p.shares, func(a, b Share) int { return cmp.Compare(b.Fraction, a.Fraction) })
	r.Shares = p.shares
}
