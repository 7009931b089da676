package corpus

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
)

// Tagged reports whether the corpus is of sentences with a tag for each token.
// If its files cannot be listed, reading them will say why.
func (c Corpus) Tagged() bool {
	files, _ := c.Files()
	return slices.ContainsFunc(files, func(f record.File) bool { return f.Format.HasTokens() })
}

// Sentences reads a tagged corpus, whose tags it spells as in labels. Each worker
// visits its sentences with a function of its own, from newVisit.
func (c Corpus) Sentences(labels *record.Labels, newVisit func() func(*record.Record) error) error {
	o := c.Options
	o.Labels = labels
	in, err := record.Open(c.Paths, o)
	if err != nil {
		return err
	}
	var found atomic.Bool
	err = c.Run(in, nil, func() pipeline.Work {
		visit := newVisit()
		return func(_ []byte, b *record.Block) ([]byte, error) {
			return nil, b.Each(func(r *record.Record) error {
				if !b.Source.Format.HasTokens() {
					return b.Source.ErrorAt(0, errors.New("this has a label for each text, and a tagger needs CoNLL: token<TAB>tag, in a .conll file or with --format conll"))
				}
				if len(r.Tokens) == 0 {
					return nil
				}
				found.Store(true)
				if err := visit(r); err != nil {
					return b.Source.ErrorAt(r.Line, err)
				}
				return nil
			})
		}
	})
	if err == nil && !found.Load() {
		err = errors.New("the data holds no tagged sentence")
	}
	return err
}
