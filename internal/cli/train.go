package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hdlang/hdlang/internal/atomicfile"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/tag"
	"github.com/hdlang/hdlang/translit"
)

// A learner makes a model from those texts of the data that are wanted, and says what it learned.
type learner func(wanted func(text string) bool) (*profile.Model, summary, error)

// A summary is what train says of a model, in parts of sentences.
type summary struct{ learned, method, remark string }

func everything(string) bool { return true }

// Train learns a classifier or, from CoNLL, a tagger, and saves it.
func (c *Call) Train() error {
	if c.tagged() {
		return c.save(c.learnTags)
	}
	return c.save(c.learnLabels)
}

// TrainTransliterator learns from pairs of spellings, and saves the model.
func (c *Call) TrainTransliterator() error { return c.save(c.learnSpellings) }

func (c *Call) save(learn learner) error {
	if err := cmp.Or(c.checkOutput(c.Output, modelFile), c.needArgs("name the data to learn from")); err != nil {
		return err
	}
	model, s, err := learn(everything)
	if err != nil {
		return err
	}
	if err := c.write(c.Output, modelFile, func() error { return model.Save(c.Output) }); err != nil {
		return err
	}
	size := terminal.Size(int64(model.Info().Size))
	c.Say(strings.TrimSpace(fmt.Sprintf("learned %s\nwrote %s: %s, %s\n%s", s.learned, c.Output, size, s.method, s.remark)))
	return nil
}

// Count saves the data's counts as a shard.
func (c *Call) Count() error {
	c.Words, c.Languages, c.Training.Epochs = "", "", profile.NoRefinement
	if err := cmp.Or(c.checkOutput(c.Output, shardFile), c.needArgs("name the data to count")); err != nil {
		return err
	}
	options, _ := c.trainerOptions()
	trainer, err := c.feed(&options, everything)
	if err != nil {
		return err
	}
	if err := c.write(c.Output, shardFile, func() error { return atomicfile.Write(c.Output, trainer.WriteCounts) }); err != nil {
		return err
	}
	c.Say("wrote " + c.Output)
	return nil
}

// trainerOptions also returns a function that shows the trainer's progress until stop is called.
func (c *Call) trainerOptions() (o profile.Options, showProgress func() (stop func())) {
	var done, total atomic.Int64
	o = c.Training
	o.Threads = c.Threads
	o.Progress = func(d, t int) {
		done.Store(int64(d))
		total.Store(int64(t))
	}
	return o, func() func() {
		return terminal.Progress(c.Stderr, "learning", func() (int64, int64) { return done.Load(), total.Load() })
	}
}

// ballast makes the heap look larger than it is, so that a small one is not
// collected dozens of times. Its pages are never touched, and take no memory.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 128<<20) })

// feed returns a trainer that has read the wanted texts, the shards and the
// word lists. It completes the options with the languages.
func (c *Call) feed(options *profile.Options, wanted func(string) bool) (*profile.Trainer, error) {
	// A trainer's heap is large and has few pointers, so collecting often is cheap.
	debug.SetGCPercent(30)
	ballast()
	if c.Threads > 1 && c.Threads < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(c.Threads) // the reader's goroutines and the trainer's share the threads
	}
	if c.Words != "" && (options.Dense || options.Method == profile.Bundling || options.Method == profile.Margins) {
		return nil, WrongCall("--words is for the methods votes and counts, and cannot go with dense profiles or margins")
	}
	labels := record.NewLabels(profile.MaxLabels, c.Note)
	var err error
	options.Languages, err = c.readLanguages(labels)
	if err != nil {
		return nil, err
	}
	trainer, err := profile.NewTrainer(*options)
	if err != nil {
		return nil, blameCall(err)
	}
	var all, empty atomic.Int64
	readShard := func(in *bufio.Reader) error { return trainer.ReadCounts(in) }
	err = c.texts(labels, readShard, func(source *record.Source, records []record.Record) error {
		all.Add(int64(len(records)))
		kept := records[:0]
		for _, r := range records {
			r.Text = strings.TrimSpace(r.Text)
			if r.Text == "" {
				empty.Add(1)
			} else if wanted(r.Text) {
				kept = append(kept, r)
			}
		}
		return addRecords(trainer, source, kept)
	})
	if errors.Is(err, errNoTexts) && c.Words != "" {
		err = nil // the lists will do
	}
	if empty.Load() > 0 {
		c.Note(fmt.Sprintf("records left out, as they have a label and no text: %d", empty.Load()))
	}
	if err := cmp.Or(err, labels.Check(int(all.Load()))); err != nil {
		return nil, err
	}
	return trainer, c.feedWords(trainer, labels)
}

// addRecords gives a trainer the records. Those of one label go together, which is faster.
func addRecords(trainer *profile.Trainer, source *record.Source, records []record.Record) error {
	// Each label's records are a chain, from its first.
	next := make([]int, len(records)) // 0 at the end of a chain
	follows := make([]bool, len(records))
	last := map[string]int{}
	for i := range records {
		r := &records[i]
		if r.Several {
			continue
		}
		if before, met := last[r.Label]; met {
			next[before], follows[i] = i, true
		}
		last[r.Label] = i
	}
	texts := make([]string, 0, len(records))
	for i := range records {
		var err error
		r := &records[i]
		if r.Several {
			err = trainer.AddSet(r.Labels(), r.Text)
		} else if !follows[i] {
			texts = append(texts[:0], r.Text)
			for k := next[i]; k != 0; k = next[k] {
				texts = append(texts, records[k].Text)
			}
			err = trainer.AddAll(r.Label, texts)
		}
		if err != nil {
			return source.ErrorAt(r.Line, err)
		}
	}
	return nil
}

func (c *Call) learnLabels(wanted func(string) bool) (*profile.Model, summary, error) {
	options, showProgress := c.trainerOptions()
	trainer, err := c.feed(&options, wanted)
	if err != nil {
		return nil, summary{}, err
	}
	defer showProgress()()
	model, s, err := trainer.Train()
	if err != nil {
		return nil, summary{}, err
	}
	c.noteUnusedLanguages(options.Languages, model.Labels())
	learned := fmt.Sprintf("%s from %s (%s)", terminal.Plural(s.Labels, "label"), terminal.Plural(s.Lines, "text"), terminal.Size(s.Bytes))
	if s.Words > 0 {
		learned += " and " + terminal.Plural(s.Words, "listed word")
	}
	learned += "\nlabels: " + listLabels(model.Labels())
	if s.Several {
		return model, summary{learned, s.Method + ", several labels a text", estimate("micro F1", s.Accuracy, s.HeldOut, "text")}, nil
	}
	return model, summary{learned, fmt.Sprint(s.Method), estimate("accuracy", s.Accuracy, s.HeldOut, "text")}, checkLabels(model.Labels())
}

// checkLabels returns an error unless a trained model's labels are worth having.
// Only shards, which are counted apart, can bring two spellings of one.
func checkLabels(labels []string) error {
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

// listLabels lets a reader see at once if the wrong field was read as the label.
func listLabels(labels []string) string {
	const most = 30
	if len(labels) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(labels[:most], ", "), len(labels)-most)
	}
	return strings.Join(labels, ", ")
}

func estimate(measure string, score float64, heldOut int, noun string) string {
	if heldOut == 0 {
		return "too few " + noun + "s to hold any out for an estimate of " + measure
	}
	return fmt.Sprintf("%s is about %.1f%%, on %s", measure, 100*score, terminal.Plural(heldOut, "held-out "+noun))
}

func (c *Call) learnTags(wanted func(string) bool) (*profile.Model, summary, error) {
	if c.Words != "" || c.Languages != "" || c.Training.Method == profile.Votes {
		return nil, summary{}, WrongCall("--words, --languages and --method votes are for labelled texts, and cannot go with CoNLL")
	}
	options, showProgress := c.trainerOptions()
	trainer, err := tag.NewTrainer(options)
	if err != nil {
		return nil, summary{}, blameCall(err)
	}
	err = c.sentences(record.NewLabels(tag.MaxTags, c.Note), func(r *record.Record) error {
		if !wanted(r.Text) {
			return nil
		}
		return trainer.Add(r.Tokens, r.Tags)
	})
	if err != nil {
		return nil, summary{}, err
	}
	defer showProgress()()
	model, s, err := trainer.Train()
	if err != nil {
		return nil, summary{}, err
	}
	if s.Tags == 1 {
		err = fmt.Errorf("every token has the tag %q, and a tagger needs two: check that --label-field names the right column", model.Labels()[0])
	}
	learned := terminal.Plural(s.Tags, "tag") + " from " + terminal.Plural(s.Tokens, "token") + " in " + terminal.Plural(s.Sentences, "sentence")
	learned += "\ntags: " + listLabels(model.Labels())
	return model, summary{learned, "a tagger", estimate("accuracy", s.Accuracy, s.HeldOut, "token")}, err
}

func (c *Call) learnSpellings(func(string) bool) (*profile.Model, summary, error) {
	o, showProgress := c.trainerOptions()
	trainer, err := translit.NewTrainer(translit.Options{
		Size: o.Size, Planes: o.Planes, Epochs: o.Epochs, Seed: o.Seed, Threads: o.Threads, Progress: o.Progress,
	})
	if err != nil {
		return nil, summary{}, blameCall(err)
	}
	if err := cmp.Or(c.oneWordList(trainer.AddWord), c.pairs(trainer.Add)); err != nil {
		return nil, summary{}, err
	}
	defer showProgress()()
	t, s, err := trainer.Train()
	if err != nil {
		return nil, summary{}, err
	}
	result := summary{learned: "from " + terminal.Plural(s.Pairs, "pair") + " and " + terminal.Plural(s.Listed, "listed word"), method: "a transliterator"}
	if s.Skipped > 0 {
		result.remark = "left out " + terminal.Plural(s.Skipped, "pair") + " with no likely match of letters"
	}
	return t.Model(), result, nil
}
