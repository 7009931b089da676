package tag

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/ngram"
	"github.com/hdlang/hdlang/internal/parallel"
	"github.com/hdlang/hdlang/internal/sample"
	"github.com/hdlang/hdlang/profile"
)

const (
	// The CRF must learn how far to trust the profiles on sentences that they have
	// not seen. So each of these folds is measured by profiles made from the rest.
	folds = 5
	// enoughTokens is as many as the CRF has use for. It spares a large corpus some folds.
	enoughTokens = 80000
	// Under smallCorpus tokens, more passes of refinement are quick and worth it.
	smallCorpus, smallCorpusEpochs = 30000, 10
)

// learnProfiles returns the profiles of all the examples, and the sequences for the CRF.
func (t *Trainer) learnProfiles(tags []string, tokens int) (all profiles, _ []sequence, _ error) {
	sequences := make([][]sequence, min(folds, 1+enoughTokens*folds/tokens))
	errs := make([]error, 1+len(sequences))
	var mu sync.Mutex
	done := 0
	parallel.For(t.options.Threads, len(errs), func(_, job int) {
		if job == 0 {
			all, errs[0] = t.profiles(t.examples, tokens)
		} else {
			sequences[job-1], errs[job] = t.measureFold(job-1, tags, tokens)
		}
		mu.Lock()
		defer mu.Unlock()
		done++
		if t.options.Progress != nil {
			t.options.Progress(done, len(errs))
		}
	})
	return all, slices.Concat(sequences...), cmp.Or(errs...)
}

// measureFold measures the examples of fold k by the profiles of the rest.
// Copies of a sentence stay together.
func (t *Trainer) measureFold(k int, tags []string, tokens int) ([]sequence, error) {
	var held, rest []example
	for _, e := range t.examples {
		if sample.Fold(e.hash, folds) == k {
			held = append(held, e)
		} else {
			rest = append(rest, e)
		}
	}
	if len(held) == 0 || len(rest) == 0 {
		return nil, nil
	}
	partial, err := t.profiles(rest, tokens)
	if err != nil {
		return nil, err
	}
	return partial.tagger.sequences(held, tags), nil
}

func (t *Trainer) settings() settings {
	o := &t.options
	s := settings{Seed: o.Seed, Orders: ngram.Of(1, 2, 3, 4, 5), Fold: fold.Symbols, Words: o.Words != profile.NoWords}
	s.Pairs = s.Words && o.Words != profile.SingleWords
	if o.Fold != profile.AutoFold {
		s.Fold = fold.Mode(o.Fold)
	}
	if len(o.NGrams) > 0 {
		s.Orders = ngram.Of(o.NGrams...)
	}
	return s
}

// profileOptions returns the options for each set of profiles, given how many
// tokens there are in all.
func (t *Trainer) profileOptions(tokens int) (context, spelling learn.Options, err error) {
	o := &t.options
	context = learn.Options{Dim: o.Dim, Planes: o.Planes, Epochs: o.Epochs, Seed: o.Seed, Select: o.Select, NoIDF: o.NoIDF, Threads: 1}
	if o.Size == 0 && o.Dim == 0 {
		// Most of a small corpus's features are new, so it needs more rows for each token.
		n := min(tokens, 1<<17)
		context.Dim = min(max(min(64*n, 1<<17+8*n), 1<<14), 1<<20, 16e6/len(t.tags))
	}
	if context.Epochs == 0 && tokens < smallCorpus {
		context.Epochs = smallCorpusEpochs
	}
	spelling = context
	spelling.Epochs, spelling.Select = learn.NoRefinement, 0
	if o.Method == profile.Counts {
		context.Method = learn.Counts
	}
	if o.Dim == 0 {
		spelling.Dim /= 2
	}
	if o.Size > 0 {
		const framing = 640 // the most that the file adds to its sections
		room := o.Size - 4*crfWeights(len(t.tags)) - len(t.tags) - framing
		if room < 3 {
			err = fmt.Errorf("%d tags do not fit in %d bytes", len(t.tags), o.Size)
		}
		context.Size, spelling.Size = room-room/3, room/3
	}
	return context, spelling, err
}

// profiles are a tagger that lacks only its CRF, and the classifier behind its context.
type profiles struct {
	tagger  *trained
	context *learn.Classifier
}

func (t *Trainer) profiles(examples []example, tokens int) (profiles, error) {
	contextOptions, spellingOptions, sizeErr := t.profileOptions(tokens)
	context, contextErr := learn.NewTrainer(contextOptions)
	spelling, spellingErr := learn.NewTrainer(spellingOptions)
	if err := cmp.Or(sizeErr, contextErr, spellingErr); err != nil {
		return profiles{}, err
	}
	tagger := &trained{encoder: newEncoder(t.settings())}
	if err := tagger.addExamples(examples, context, spelling); err != nil {
		return profiles{}, err
	}
	contextProfiles, _, contextErr := context.Train()
	spellingProfiles, _, spellingErr := spelling.Train()
	if err := cmp.Or(contextErr, spellingErr); err != nil {
		return profiles{}, err
	}
	tagger.tags, tagger.spelling = contextProfiles.Labels(), spellingProfiles
	tagger.context = func(costs []float32, codes []hdc.Code) bool {
		return contextProfiles.Costs(costs, learn.Input{Codes: codes})
	}
	tagger.standardise(examples[:min(len(examples), standardSentences)])
	return profiles{tagger, contextProfiles}, nil
}

// addExamples gives each token to the trainers of the two sets of profiles.
func (e *encoder) addExamples(examples []example, context, spelling *learn.Trainer) error {
	var s sentence
	// A word's spelling is counted each time that its frequency doubles: a new word
	// is more like the rare ones than the common.
	type use struct {
		word hdc.Code
		tag  string
	}
	seen := map[use]uint{}
	for _, example := range examples {
		e.encode(&s, example.tokens)
		for i, tag := range example.tags {
			err := context.Add(tag, learn.Input{Codes: e.context(&s, i)})
			u := use{s.forms[i].word, tag}
			seen[u]++
			if err == nil && bits.OnesCount(seen[u]) == 1 {
				err = spelling.Add(tag, learn.Input{Codes: s.spelling(i)})
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

const (
	standardSentences = 300
	standardLead      = 8 // bits
)

// standardise sets the scales so that the nearest tag's mean lead is standardLead.
// Each set of profiles is calibrated on a few tokens of its own, and the CRF
// needs a cost to mean the same in every fold as in the finished tagger.
func (t *trained) standardise(examples []example) {
	t.scales = scales{1, 1}
	var w workspace
	var context, spelling, tokens float32
	leads := func(costs []float32) (sum float32) {
		for row := range slices.Chunk(costs, len(t.tags)) {
			slices.Sort(row)
			sum += row[min(1, len(row)-1)]
		}
		return sum
	}
	for _, e := range examples {
		t.encode(&w.sentence, e.tokens)
		t.measure(&w)
		context, spelling, tokens = context+leads(w.context), spelling+leads(w.spelling), tokens+float32(len(e.tokens))
	}
	scale := func(sum float32) float32 {
		if scale := standardLead * tokens / sum; scale > 0 && scale <= math.MaxFloat32 {
			return scale
		}
		return 1
	}
	t.scales = scales{scale(context), scale(spelling)}
}

// sequences measures the examples. A fold's profiles may lack some of all the tags.
func (t *trained) sequences(examples []example, all []string) []sequence {
	index := func(tag string) int {
		i, _ := slices.BinarySearch(all, tag)
		return i
	}
	var columns []int
	for _, tag := range t.tags {
		columns = append(columns, index(tag))
	}
	widen := func(costs []float32) []float32 {
		wide := slices.Repeat([]float32{float32(math.Inf(1))}, len(costs)/len(columns)*len(all))
		for i, cost := range costs {
			wide[i/len(columns)*len(all)+columns[i%len(columns)]] = cost
		}
		return wide
	}
	var w workspace
	sequences := make([]sequence, len(examples))
	for i, e := range examples {
		t.encode(&w.sentence, e.tokens)
		t.measure(&w)
		sequences[i] = sequence{context: widen(w.context), spelling: widen(w.spelling)}
		for _, tag := range e.tags {
			sequences[i].tags = append(sequences[i].tags, uint8(index(tag)))
		}
	}
	return sequences
}
