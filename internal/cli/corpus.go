package cli

import (
	"bufio"
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/profile"
)

// files lists the labelled data and the word lists. If that fails, reading them will say why.
func (c *Call) files() []record.File {
	files, _ := c.wordLists()
	if in, err := record.Open(c.Args, record.Options{Format: c.Input.Format, Labels: new(record.Labels)}); err == nil {
		files = append(files, in.Files()...)
	}
	return files
}

// tagged reports whether the data is sentences with a tag for each token.
func (c *Call) tagged() bool {
	return slices.ContainsFunc(c.files(), func(f record.File) bool { return f.Format.HasTokens() })
}

// expectLabelsOf prepares to read data for a model. If that gives sets, a cell may
// list labels, unless the model's own hold a separator.
func (c *Call) expectLabelsOf(model *profile.Model) {
	separators := strings.ContainsAny(strings.Join(model.Labels(), ""), record.LabelSeparators)
	c.Input.SeveralLabels = model.GivesSets() && !separators
	if separators && !model.GivesSets() {
		c.Input.LabelSeparator = cmp.Or(c.Input.LabelSeparator, record.NoSeparator)
	}
}

// labelsOf returns a set that spells labels as the model does.
func (c *Call) labelsOf(model *profile.Model) *record.Labels {
	labels := record.NewLabels(profile.MaxLabels, c.Note)
	labels.Know(model.Labels()...)
	labels.Resolve = func(name string) string { return soleLabel(model, name) }
	return labels
}

// soleLabel returns the model's label for a name such as deu_Latn, or "" if it has none or several.
func soleLabel(model *profile.Model, name string) string {
	if labels, _ := model.Resolve(name); len(labels) == 1 {
		return labels[0]
	}
	return ""
}

var errNoTexts = errors.New("the data holds no labelled text")

func refuseShard(*bufio.Reader) error {
	return errors.New("a shard holds counts, and no texts to score")
}

// shardsTo returns a record.Options.Claim that gives each shard to read.
func shardsTo(read func(*bufio.Reader) error) func(*bufio.Reader) (bool, error) {
	return func(in *bufio.Reader) (bool, error) {
		if !record.HasPrefix(in, container.ShardMagic) {
			return false, nil
		}
		return true, read(in)
	}
}

// texts reads labelled texts, and gives each shard among them to readShard. It calls visit from several goroutines.
func (c *Call) texts(labels *record.Labels, readShard func(*bufio.Reader) error, visit func(*record.Source, []record.Record) error) error {
	var records, shards atomic.Int64
	o := c.Input
	o.Labels = labels
	o.Claim = shardsTo(func(in *bufio.Reader) error {
		shards.Add(1)
		return readShard(in)
	})
	err := c.scan(c.Args, o, func(b *record.Block) error {
		return b.Batches(func(batch []record.Record) error {
			if b.Source.Format.HasTokens() {
				return b.Source.ErrorAt(0, errors.New("CoNLL has a tag for each token, and cannot be mixed with labelled texts"))
			}
			records.Add(int64(len(batch)))
			return visit(b.Source, batch)
		})
	})
	if err == nil && records.Load()+shards.Load() == 0 {
		return errNoTexts
	}
	return err
}

// sentences reads tagged sentences. It calls visit from several goroutines.
func (c *Call) sentences(labels *record.Labels, visit func(*record.Record) error) error {
	var found atomic.Bool
	o := c.Input
	o.Labels = labels
	err := c.scan(c.Args, o, func(b *record.Block) error {
		return b.Each(func(r *record.Record) error {
			if !b.Source.Format.HasTokens() {
				return b.Source.ErrorAt(0, errors.New("this has a label for each text, and a tagger needs CoNLL: token<TAB>tag, in a .conll file or with --format conll"))
			}
			found.Store(true)
			return b.Source.ErrorAt(r.Line, visit(r))
		})
	})
	if err == nil && !found.Load() {
		return errors.New("the data holds no tagged sentence")
	}
	return err
}

// plainLines returns the options for files that are read a line at a time, whatever the data's format.
func (c *Call) plainLines() record.Options {
	return record.Options{Format: record.Lines, Unit: record.RecordUnit, Encoding: c.Input.Encoding, Lenient: c.Input.Lenient}
}

// lines reads the files at paths a line at a time. An error from visit is a fault of that line.
func (c *Call) lines(paths []string, visit func(*record.Source, *record.Record) error) error {
	return c.scan(paths, c.plainLines(), func(b *record.Block) error {
		return b.Each(func(r *record.Record) error { return b.Fault(r.Line, visit(b.Source, r)) })
	})
}
