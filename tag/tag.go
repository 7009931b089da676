// Package tag labels each word of a text that switches between languages, and
// joins the words into spans.
//
// Any model of languages, such as langid's, is a tagger as it is: a word's
// distances to the profiles are weighed against those of its neighbours. A
// [Trainer] learns from tagged sentences instead, with any set of tags.
package tag

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/profile"
)

const (
	// Other is what a model of languages gives to punctuation, numbers, addresses,
	// mentions and emoji. A word in a script that no candidate has gets profile.Und.
	Other = "other"
	// Kind is the kind of attachment that a Trainer's models have.
	Kind = "tag"
)

// A Tagger labels tokens. It is safe for concurrent use. The zero value knows no
// language, and gives profile.Und to every word.
type Tagger struct {
	labeller labeller
	neutral  map[string]bool // the tags of tokens that are in no language
}

// A labeller sets the tags of a text's tokens. They come as profile.Und if they
// are words, and as Other if not.
type labeller interface {
	label(text string, tokens []Span)
}

// New returns a Tagger for a model of languages, or for one from a Trainer. It
// respects the model's Only and WithPriors.
func New(model *profile.Model) (*Tagger, error) {
	if model == nil || len(model.Labels()) == 0 {
		return nil, errors.New("there is no model to tag with")
	}
	switch kind, _ := model.Attachment(); kind {
	case "":
		return &Tagger{newSwitcher(model, fitted), map[string]bool{Other: true}}, nil
	case Kind:
		t, err := loadTrained(model)
		if err != nil {
			return nil, err
		}
		return &Tagger{t, t.neutralTags()}, nil
	default:
		return nil, fmt.Errorf("a model of the kind %q does not tag words", kind)
	}
}

// Tag splits text into tokens and labels them, in time that grows in step with
// its length. Any bytes will do.
func (t *Tagger) Tag(text string) Result {
	var r Result
	t.TagInto(&r, text)
	return r
}

// TagInto is Tag into a Result whose memory it reuses, so as not to allocate.
func (t *Tagger) TagInto(r *Result, text string) {
	r.Tokens, r.Spans, r.Shares = r.Tokens[:0], r.Spans[:0], r.Shares[:0]
	p := t.begin(text)
	if p.appendPart(r) {
		return
	}
	// Growing by doubling would take several times the memory.
	r.Tokens = slices.Grow(r.Tokens, countTokens(text[p.next:])+marginTokens)
	for !p.appendPart(r) {
		continue
	}
}

// Parts is Tag for a text of any length, in constant memory. Each part has the next
// few thousand tokens and the spans that they close, and the last has the shares.
// A part is valid until the next one.
func (t *Tagger) Parts(text string) iter.Seq[*Result] {
	return func(yield func(*Result) bool) {
		var r Result
		p := t.begin(text)
		for {
			r.Tokens, r.Spans = r.Tokens[:0], r.Spans[:0]
			isLast := p.appendPart(&r)
			if !yield(&r) || isLast {
				return
			}
		}
	}
}

// TagTokens labels a sentence that is already split, and gives one token for
// each of those. Offsets are into the tokens joined by spaces.
func (t *Tagger) TagTokens(tokens []string) Result {
	r, text, start := Result{Tokens: make([]Span, 0, len(tokens))}, strings.Join(tokens, " "), 0
	for _, token := range tokens {
		r.addToken(text, fold.Token{Start: start, End: start + len(token), Word: fold.IsWord(token)})
		start += len(token) + 1
	}
	t.label(text, r.Tokens)
	p := t.begin(text)
	p.summarise(&r, r.Tokens)
	p.finish(&r)
	return r
}

func (t *Tagger) label(text string, tokens []Span) {
	if t.labeller != nil {
		t.labeller.label(text, tokens)
	}
}

// candidates returns the indices of the labels that the model may answer.
func candidates(model *profile.Model) []int {
	var kept []int
	labels := model.Labels()
	for _, label := range model.Candidates() {
		i, _ := slices.BinarySearch(labels, label)
		kept = append(kept, i)
	}
	return kept
}

// resize returns s with length n, and whatever was in it.
func resize[T float32 | uint8](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}
