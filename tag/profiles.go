package tag

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/ngram"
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

// learnProfiles returns a tagger with the profiles of all the examples, and the
// sequences for its CRF.
func (t *Trainer) learnProfiles(tags []string, tokens int) (tagger *trained, _ []sequence, _ error) {
	sequences := make([][]sequence, min(folds, 1+enoughTokens*folds/tokens))
	var group errgroup.Group
	group.SetLimit(cmp.Or(t.options.Threads, runtime.GOMAXPROCS(0)))
	var mu sync.Mutex
	done := 0
	start := func(work func() error) {
		group.Go(func() error {
			err := work()
			mu.Lock()
			defer mu.Unlock()
			done++
			if t.options.Progress != nil {
				t.options.Progress(done, len(sequences)+1)
			}
			return err
		})
	}
	start(func() (err error) {
		tagger, err = t.profiles(t.examples, tokens)
		return err
	})
	for k := range sequences {
		start(func() error {
			held, rest := t.split(k)
			if len(held) == 0 || len(rest) == 0 {
				return nil
			}
			partial, err := t.profiles(rest, tokens)
			if err == nil {
				sequences[k] = partial.sequences(held, tags)
			}
			return err
		})
	}
	err := group.Wait()
	return tagger, slices.Concat(sequences...), err
}

// split returns the examples of fold k, and the rest. Copies of a sentence stay together.
func (t *Trainer) split(k int) (held, rest []example) {
	for _, e := range t.examples {
		if sample.Fold(e.hash, folds) == k {
			held = append(held, e)
		} else {
			rest = append(rest, e)
		}
	}
	return held, rest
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
func (t *Trainer) profileOptions(tokens int) (context, spelling profile.Options, err error) {
	context = t.options
	context.Threads, context.Progress, context.ClassWeights = 1, nil, nil
	if context.Size == 0 && context.Dim == 0 {
		// Most of a small corpus's features are new, so it needs more rows for each token.
		n := min(tokens, 1<<17)
		context.Dim = min(max(min(64*n, 1<<17+8*n), 1<<14), 1<<20, 16e6/len(t.tags))
	}
	if context.Epochs == 0 && tokens < smallCorpus {
		context.Epochs = smallCorpusEpochs
	}
	spelling = context
	spelling.Epochs, spelling.Select = profile.NoRefinement, 0
	if t.options.Dim == 0 {
		spelling.Dim /= 2
	}
	if t.options.Size > 0 {
		const headers = 256
		room := t.options.Size - 4*crfWeights(len(t.tags)) - len(t.tags) - headers
		if room < 3 {
			err = fmt.Errorf("%d tags do not fit in %d bytes", len(t.tags), t.options.Size)
		}
		context.Size, spelling.Size = room-room/3, room/3
	}
	return context, spelling, err
}

// profiles returns a tagger that lacks only its CRF.
func (t *Trainer) profiles(examples []example, tokens int) (*trained, error) {
	contextOptions, spellingOptions, err := t.profileOptions(tokens)
	if err != nil {
		return nil, err
	}
	context, err := profile.NewTrainer(contextOptions)
	if err != nil {
		return nil, err
	}
	spelling, err := profile.NewTrainer(spellingOptions)
	if err != nil {
		return nil, err
	}
	tagger := &trained{encoder: newEncoder(t.settings())}
	var s sentence
	// A word's spelling is counted each time that its frequency doubles: a new word
	// is more like the rare ones than the common.
	type use struct {
		word hdc.Code
		tag  string
	}
	seen := map[use]int{}
	for _, e := range examples {
		tagger.encode(&s, e.tokens)
		for i, tag := range e.tags {
			if err := context.AddCodes(tag, tagger.encoder.context(&s, i)); err != nil {
				return nil, err
			}
			u := use{s.forms[i].word, tag}
			seen[u]++
			if seen[u]&(seen[u]-1) == 0 {
				if err := spelling.AddCodes(tag, s.spelling(i)); err != nil {
					return nil, err
				}
			}
		}
	}
	if tagger.context, _, err = context.Train(); err != nil {
		return nil, err
	}
	if tagger.spelling, _, err = spelling.Train(); err != nil {
		return nil, err
	}
	tagger.tags = tagger.context.Labels()
	tagger.standardise(examples[:min(len(examples), standardSentences)])
	return tagger, nil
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
		if scale := standardLead * tokens / sum; usable(scale) {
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
