// Package translit gives romanised words their native script: "kahin" is "कहीं".
// Packages hi and kn hold models for Hindi and Kannada, and a [Trainer] makes
// others from pairs of spellings.
//
// Each roman letter stands for a piece of the native word. Sparse profiles
// choose the piece from the letter's context, and a beam search keeps the best
// runs of pieces. These are ranked by a native word list, and by how likely the
// same profiles find it that someone would romanise them as the input does.
package translit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/profile"
)

// Kind is what [profile.Model.Attachment] calls a transliterator's model.
const Kind = "translit"

// A Transliterator writes romanised text in one language's script. It never
// changes, and is safe for concurrent use. The zero value converts nothing.
type Transliterator struct {
	tables
	model    *profile.Model
	profiles *learn.Classifier
	columns  [choices]int // where the model has each label, or choices if it has not
	lexicon  func() *lexicon
}

// A Spelling is a text in the native script.
type Spelling struct {
	Text string `json:"text"`
	// Confidence is its share of the probability of all the spellings that were found.
	Confidence float64 `json:"confidence"`
}

// New returns the Transliterator in a model that a [Trainer] made. Its word list
// is indexed on first use.
func New(model *profile.Model) (*Transliterator, error) {
	if model == nil {
		return nil, errors.New("there is no model to transliterate with")
	}
	if kind, _ := model.Attachment(); kind != Kind {
		return nil, errors.New("the model is not a transliterator")
	}
	f := container.Of(model)
	profiles, err := learn.Unmarshal(f.Classifier(container.ClassifierName(0)))
	t := &Transliterator{model: model, profiles: profiles}
	if err := cmp.Or(err, t.read(f)); err != nil {
		return nil, fmt.Errorf("transliterator: %w", err)
	}
	labels := profiles.Labels()
	if profiles.Info().Dense || len(labels) > choices {
		return nil, fmt.Errorf("transliterator: %w: its profiles are of another kind", profile.ErrCorrupt)
	}
	for column := range t.columns {
		t.columns[column] = slices.Index(labels, labelOf(column))
		if t.columns[column] < 0 {
			t.columns[column] = choices
		}
	}
	t.lexicon = sync.OnceValue(func() *lexicon { return newLexicon(t.words, t.alphabet) })
	return t, nil
}

// Load reads the Transliterator in the model file at path.
func Load(path string) (*Transliterator, error) {
	model, err := profile.Load(path)
	if err != nil {
		return nil, err
	}
	t, err := New(model)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", path, err)
	}
	return t, nil
}

// Model returns the model behind t, to save or to describe.
func (t *Transliterator) Model() *profile.Model { return t.model }

// Convert returns text with each romanised word in its likeliest native spelling.
// All else stays byte for byte: spaces, punctuation, numbers, words with digits,
// URLs, mentions, hashtags, markup and other scripts. Any bytes will do.
func (t *Transliterator) Convert(text string) string {
	var out strings.Builder
	rest := t.eachWord(text, func(before string, found []candidate) {
		out.WriteString(before)
		t.alphabet.write(&out, found[0].native)
	})
	out.WriteString(rest)
	return out.String()
}

// Rank appends up to k spellings of text to dst, likeliest first. The first is
// what Convert gives. A word has at most ten, and fewer if the rest are remote.
func (t *Transliterator) Rank(dst []Spelling, text string, k int) []Spelling {
	if k < 1 {
		return dst
	}
	// A hypothesis is a spelling of the words so far, from the last back to the first.
	type hypothesis struct {
		earlier        *hypothesis
		before, native string
		cost           float64
	}
	best := []*hypothesis{{}}
	rest := t.eachWord(text, func(before string, found []candidate) {
		var longer []*hypothesis
		for i, c := range best {
			// The ith hypothesis with the jth spelling has (i+1)(j+1)-1 others ahead of it.
			for _, word := range found[:min(len(found), k/(i+1))] {
				longer = append(longer, &hypothesis{c, before, word.native, c.cost + float64(word.cost)})
			}
		}
		slices.SortStableFunc(longer, func(a, b *hypothesis) int { return cmp.Compare(a.cost, b.cost) })
		best = longer[:min(len(longer), k)]
	})
	for _, last := range best {
		var links []*hypothesis
		for c := last; c != nil; c = c.earlier {
			links = append(links, c)
		}
		var out strings.Builder
		for _, c := range slices.Backward(links) {
			out.WriteString(c.before)
			t.alphabet.write(&out, c.native)
		}
		dst = append(dst, Spelling{out.String() + rest, min(math.Exp2(-last.cost), 1)})
	}
	return dst
}

// eachWord visits the spellings of each word that has any, with the text since
// the last such word, and returns the text after them all.
func (t *Transliterator) eachWord(text string, visit func(before string, found []candidate)) (rest string) {
	if t.model == nil {
		return text
	}
	s := searches.Get().(*search)
	defer searches.Put(s)
	done := 0
	s.words(text, func(start, end int, roman string) {
		if found := s.spell(t, roman); len(found) > 0 {
			visit(text[done:start], found)
			done = end
		}
	})
	return text[done:]
}
