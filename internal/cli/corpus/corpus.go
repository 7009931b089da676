// Package corpus feeds a trainer from files: labelled texts, shards of counts and word lists.
package corpus

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

// A Runner is pipeline.Run, with the caller's threads and whatever it shows meanwhile.
type Runner func(in *record.Reader, out io.Writer, newWork func() pipeline.Work) error

// A Corpus is what a model is trained from.
type Corpus struct {
	Paths   []string // files, folders and shards
	Words   string   // a folder of word lists, if not empty
	Options record.Options
	Run     Runner
}

// Feed adds the corpus to t. If wanted is not nil, it adds only the texts that it accepts.
func (c Corpus) Feed(t *profile.Trainer, wanted func(text string) bool) error {
	o, shards := c.Options, 0
	o.Labels = record.NewLabels(profile.MaxLabels, o.Note)
	o.Claim = func(in *bufio.Reader) (bool, error) {
		if !record.HasPrefix(in, profile.CountsMagic) {
			return false, nil
		}
		shards++
		return true, t.ReadCounts(in)
	}
	in, err := record.Open(c.Paths, o)
	if err != nil {
		return err
	}
	var texts, empty atomic.Int64
	work := func(out []byte, b *record.Block) ([]byte, error) {
		n := 0
		err := b.Each(func(r *record.Record) error {
			if b.Source.Format.HasTokens() {
				return b.Source.ErrorAt(0, errors.New("CoNLL has a tag for each token, and cannot be mixed with labelled texts"))
			}
			text := strings.TrimSpace(r.Text)
			if text == "" {
				empty.Add(1)
				return nil
			}
			if n++; wanted != nil && !wanted(text) {
				return nil
			}
			if err := t.Add(r.Label, text); err != nil {
				return b.Source.ErrorAt(r.Line, err)
			}
			return nil
		})
		texts.Add(int64(n))
		return out, err
	}
	if err := c.Run(in, nil, func() pipeline.Work { return work }); err != nil {
		return err
	}
	if n := empty.Load(); n > 0 && o.Note != nil {
		o.Note(fmt.Sprintf("records left out, as they have a label and no text: %d", n))
	}
	if texts.Load() == 0 && shards == 0 {
		return errors.New("the data holds no labelled text")
	}
	if err := o.Labels.Check(int(texts.Load())); err != nil || c.Words == "" {
		return err
	}
	return c.feedWords(t, o.Labels, shards > 0)
}

// Files lists all that Feed would read.
func (c Corpus) Files() ([]record.File, error) {
	o := c.Options
	o.Labels = record.NewLabels(0, nil)
	in, err := record.Open(c.Paths, o)
	if err != nil {
		return nil, err
	}
	lists, err := c.WordLists()
	return append(lists, in.Files()...), err
}

// CheckLabels returns an error unless a trained model's labels are worth having.
// Only shards, which are counted apart, can bring two spellings of one.
func CheckLabels(labels []string) error {
	if len(labels) == 1 {
		return fmt.Errorf("every text has the label %q, and a model needs two: write label<TAB>text, or give a folder that holds a folder for each label", labels[0])
	}
	spellings := record.NewLabels(len(labels), nil)
	for _, label := range labels {
		if first, err := spellings.Name(label); err == nil && first != label {
			return fmt.Errorf("the labels %q and %q differ only in spelling: spell them alike, and count the shard again", first, label)
		}
	}
	return nil
}
