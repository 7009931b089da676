package tag

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/profile"
)

// MaxTags is the most tags that a Trainer can learn.
const MaxTags = 256

// A Trainer gathers tagged sentences, in memory, and makes a tagger's model of
// them. Add is safe for concurrent use, and the model depends on neither the
// order of the sentences nor the number of threads. The zero value has the default options.
type Trainer struct {
	options profile.Options

	mu       sync.Mutex
	examples []example
	tags     map[string]string // each to a copy of itself
}

// An example is a tagged sentence.
type example struct {
	hash         uint64 // of its tokens
	tokens, tags []string
}

// A Summary says what a tagger learned from, and how well.
type Summary struct {
	Tags, Sentences, Tokens int
	// Accuracy, from 0 to 1, is on HeldOut tokens, by profiles that had not seen
	// their sentences. It means nothing if there were too few to hold any out.
	HeldOut  int
	Accuracy float64
}

// NewTrainer returns a Trainer, or says what is wrong with the options. They mean
// what they do for a classifier, but a tagger's profiles cannot be dense.
func NewTrainer(options profile.Options) (*Trainer, error) {
	if options.Dense || options.Method == profile.Bundling {
		return nil, errors.New("a tagger's profiles cannot be dense")
	}
	if _, err := profile.NewTrainer(options); err != nil {
		return nil, err
	}
	options.NGrams, options.ClassWeights = slices.Clone(options.NGrams), maps.Clone(options.ClassWeights)
	return &Trainer{options: options}, nil
}

// Add gives the Trainer a sentence, with a tag for each token. It copies both.
func (t *Trainer) Add(tokens, tags []string) error {
	if len(tokens) != len(tags) {
		return fmt.Errorf("a sentence has %d tokens and %d tags", len(tokens), len(tags))
	}
	if i := slices.Index(tags, ""); i >= 0 {
		return fmt.Errorf("the token %.40q has no tag", tokens[i])
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	tokens, tags = slices.Clone(tokens), slices.Clone(tags)
	added := map[string]string{}
	for i, tag := range tags {
		tags[i] = cmp.Or(t.tags[tag], added[tag])
		if tags[i] == "" {
			tags[i] = strings.Clone(tag)
			added[tags[i]] = tags[i]
		}
		tokens[i] = strings.Clone(tokens[i])
	}
	if len(t.tags)+len(added) > MaxTags {
		return fmt.Errorf("a tagger cannot have more than %d tags", MaxTags)
	}
	if t.tags == nil {
		t.tags = map[string]string{}
	}
	maps.Copy(t.tags, added)
	for start := 0; start < len(tokens); start += sentenceTokens {
		end, hash := min(start+sentenceTokens, len(tokens)), fnv.New64a()
		hash.Write([]byte(strings.Join(tokens[start:end], " ")))
		t.examples = append(t.examples, example{hash.Sum64() * 0x9E3779B97F4A7C15, tokens[start:end], tags[start:end]})
	}
	return nil
}

// Train makes a model, for New and for saving, of all that has been added. More
// can be added afterwards, but not meanwhile.
func (t *Trainer) Train() (*profile.Model, Summary, error) {
	slices.SortFunc(t.examples, func(a, b example) int {
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		return cmp.Or(slices.Compare(a.tokens, b.tokens), slices.Compare(a.tags, b.tags))
	})
	summary := Summary{Tags: len(t.tags), Sentences: len(t.examples)}
	for _, e := range t.examples {
		summary.Tokens += len(e.tokens)
	}
	if summary.Tokens == 0 {
		return nil, summary, errors.New("there are no tagged sentences to learn from")
	}
	tags := slices.Sorted(maps.Keys(t.tags))
	for _, tag := range slices.Sorted(maps.Keys(t.options.ClassWeights)) {
		if t.tags[tag] == "" {
			return nil, summary, fmt.Errorf("class weights: no token has the tag %q", tag)
		}
	}
	all, sequences, err := t.learnProfiles(tags, summary.Tokens)
	if err != nil {
		return nil, summary, err
	}
	tagger := all.tagger
	tagger.crf, tagger.neutral = newCRF(len(tags)), t.neutral(tags)
	tagger.crf.fit(sequences, t.options.Seed)
	for i, tag := range tags {
		tagger.crf.own(i)[bias] += float32(math.Log2(cmp.Or(t.options.ClassWeights[tag], 1)))
	}
	summary.HeldOut, summary.Accuracy = tagger.crf.accuracy(sequences, all.context.Candidates())
	model, err := tagger.model(all.context)
	return model, summary, err
}

// neutral reports, for each tag, whether most of its tokens are not words.
func (t *Trainer) neutral(tags []string) []bool {
	lead := map[string]int{}
	for _, e := range t.examples {
		for i, token := range e.tokens {
			if fold.IsWord(token) {
				lead[e.tags[i]]--
			} else {
				lead[e.tags[i]]++
			}
		}
	}
	neutral := make([]bool, len(tags))
	for i, tag := range tags {
		neutral[i] = lead[tag] > 0
	}
	return neutral
}
