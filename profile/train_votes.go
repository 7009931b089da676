package profile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/sample"
	"github.com/hdlang/hdlang/internal/vote"
)

// votesSize is the default for a model of votes. A small corpus does not fill it.
const votesSize = 24e6

// votesSampleBytes of each label's lines are kept, however many labels there are.
const votesSampleBytes = 8 << 20

// Copies of a line of language count once, as they are mostly boilerplate. But
// laughter has few forms, so a line of noise counts up to noiseCopies times.
const noiseCopies = 8

// suitsVotes reports whether the options are ones that word votes can honour.
func (o *Options) suitsVotes() bool {
	return o.Fold <= Letters && (o.Words == AutoWords || o.Words == SingleWords) && o.Select == 0
}

// trainVotes learns a model of votes. The label Und, if there is one, is its noise.
func (t *Trainer) trainVotes(corpora []corpus, summary *Summary) (*container.File, error) {
	if t.several.Load() {
		return nil, errors.New("word votes give a text one label: leave the method to be chosen")
	}
	var labels []string
	var languages, noise []vote.Language
	for _, c := range corpora {
		summary.Lines += int(c.lines)
		l := vote.Language{Lists: c.words.sources(), Noise: c.Label == Und}
		l.Prior = cmp.Or(t.options.Languages[c.Label].Prior, 1) * cmp.Or(t.options.ClassWeights[c.Label], 1)
		for _, item := range c.Items {
			copies := 1
			if l.Noise {
				copies = min(int(item.Times), noiseCopies)
			}
			l.Lines = append(l.Lines, slices.Repeat([]string{item.Value}, copies)...)
		}
		if l.Noise {
			noise = append(noise, l)
		} else {
			labels, languages = append(labels, c.Label), append(languages, l)
		}
	}
	if len(labels) == 0 {
		return nil, errors.New("there are no examples of any language")
	}

	f, o := votesFile(labels, t.options.Languages), &t.options
	const steps = 1000
	model, learned, err := vote.Train(slices.Concat(languages, noise), vote.Options{
		Size: cmp.Or(o.Size, votesSize) - int(f.Size()), Dim: o.Dim, Orders: o.NGrams, Planes: o.Planes, Epochs: o.Epochs,
		Seed: o.Seed, Threads: o.Threads,
		Progress: func(done float64) {
			if o.Progress != nil {
				o.Progress(int(done*steps), steps)
			}
		},
	})
	if err != nil {
		return nil, nameWordless(err, labels)
	}
	summary.Method, summary.Labels = Votes.String(), len(labels)
	summary.HeldOut, summary.Accuracy = learned.HeldOut, learned.Accuracy
	model.Write(f)
	return f, nil
}

// nameWordless puts the label's name in an error that has only its number.
func nameWordless(err error, labels []string) error {
	if wordless, ok := errors.AsType[vote.WordlessError](err); ok {
		return fmt.Errorf("no example of the label %q has any words", labels[wordless.Label])
	}
	return err
}

// withListsAlone adds the labels that have word lists and no lines.
func (t *Trainer) withListsAlone(corpora []corpus) []corpus {
	for label, c := range t.classes {
		if c.lines == 0 && c.words.entries > 0 {
			c.words.sort()
			corpora = append(corpora, corpus{c, &sample.Sample[string]{Label: label}})
		}
	}
	slices.SortFunc(corpora, func(a, b corpus) int { return cmp.Compare(a.Label, b.Label) })
	return corpora
}

// manyLanguages reports whether the labels are more languages than margins suit.
// They must be named as languages, and their texts must have few words in common:
// English by writers of forty native languages is not forty languages.
func manyLanguages(corpora []corpus) bool {
	const (
		fewLabels = 32
		// Between topics of one language, about half of the words are shared.
		mostShared = 0.15
	)
	tagged := 0
	for _, c := range corpora {
		if _, ok := parseTag(c.Label); ok {
			tagged++
		}
	}
	return len(corpora) > fewLabels && 10*tagged >= 9*len(corpora) && sharedWords(corpora) < mostShared
}

// sharedWords returns the share of the words, in a sample of each label's
// texts, that a third of the labels have.
func sharedWords(corpora []corpus) float64 {
	const sampleLines = 50
	type use struct{ times, labels, lastLabel int }
	uses := map[uint64]use{}
	var scanner fold.Scanner
	for i, c := range corpora {
		for _, item := range c.Items[:min(len(c.Items), sampleLines)] {
			scanner.Scan(item.Value)
			for _, w := range scanner.Words {
				u := uses[w.Code]
				if u.times == 0 || u.lastLabel != i {
					u.labels++
				}
				uses[w.Code] = use{u.times + 1, u.labels, i}
			}
		}
	}
	var shared, all int
	for _, u := range uses {
		all += u.times
		if 3*u.labels >= len(corpora) {
			shared += u.times
		}
	}
	return float64(shared) / float64(max(all, 1))
}
