package vote

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/parallel"
)

// A Language is all that is known of one label.
type Language struct {
	// Lines are its texts in random order, since the first are held out.
	Lines []string
	Lists []List
	// Prior is how likely it is beside the others. It is above 0.
	Prior float64
	// Noise marks lines that are not language. Only the last can, and it gets no label.
	Noise bool
}

// A List is the words of one source, with their counts.
type List = iter.Seq2[string, float64]

// Options are the settings of Train. Only Size and Progress are required.
type Options struct {
	Size    int   // the most bytes that the model may take
	Dim     int   // of the profiles
	Orders  []int // of the n-grams in the profiles
	Planes  int
	Epochs  int // of refining the profiles, as in package learn
	Seed    uint64
	Threads int
	// Progress is called with the share of the work that is done.
	Progress func(done float64)
}

// A Summary says how well a model does on lines that it did not learn from.
type Summary struct {
	HeldOut  int
	Accuracy float64
}

// A WordlessError says that no example of a label has any words.
type WordlessError struct{ Label int }

func (e WordlessError) Error() string { return fmt.Sprintf("label %d has no words", e.Label) }

// A trainer is one run of Train.
type trainer struct {
	Options
	languages    []Language
	highestPrior float64
	vocabularies []*vocabulary
}

// A draft is a table in the making.
type draft struct {
	*table
	*trainer
	shape    hdc.SparseShape // of the profiles
	columns  []column
	columnOf []int16 // by label, or -1
	// hub is the column of the language that the others borrow most from, or -1.
	hub int

	entries []entry // of all the columns, sorted by code
	words   []word
	common  []uint64 // the codes of the words with full votes, and then of those with long ones
}

// A column is what training knows of a label in one table.
type column struct {
	*vocabulary
	words int
	// share is its part of the world that borrowed words come from.
	share float32
	// importance is how much its words deserve the model's room.
	importance float32
	// unlisted is the share of its language's words that its vocabulary lacks.
	unlisted float32
	// borrowing is the share of its words that are the hub's.
	borrowing float32
}

// Train learns a model whose labels are the indices of the languages.
func Train(languages []Language, options Options) (*Model, Summary, error) {
	t := &trainer{Options: options, languages: languages, vocabularies: make([]*vocabulary, len(languages))}
	for _, l := range languages {
		if !l.Noise {
			t.highestPrior = max(t.highestPrior, l.Prior)
		}
	}
	parallel.For(t.Threads, len(languages), func(_, label int) {
		_, lines := t.split(label)
		t.vocabularies[label] = newVocabulary(label, lines, languages[label].Lists, t.relativePrior(label))
	})
	t.Progress(0.2)
	drafts, err := t.drafts()
	if err != nil {
		return nil, Summary{}, err
	}
	room, err := t.layOutProfiles(drafts)
	if err != nil {
		return nil, Summary{}, err
	}
	done := 0
	for _, d := range drafts {
		d.findBorrowed()
		d.findLoans()
		if err := d.learnProfiles(); err != nil {
			return nil, Summary{}, err
		}
		d.setSpelling(t.Seed)
		d.weighWords()
		done += len(d.columns)
		t.Progress(0.2 + 0.6*min(float64(done)/float64(len(languages)), 1))
	}
	fillMemories(drafts, room)
	t.Progress(0.95)

	tables := make([]table, len(drafts))
	for i, d := range drafts {
		tables[i] = *d.table
	}
	m := &Model{labels: len(languages), seed: t.Seed}
	if languages[len(languages)-1].Noise {
		m.labels--
	}
	m.setTables(tables)
	summary := t.calibrate(m)
	t.Progress(1)
	return m, summary, nil
}

// relativePrior returns a label's prior as a share of the highest. Noise has none.
func (t *trainer) relativePrior(label int) float64 {
	if t.languages[label].Noise {
		return 0
	}
	return t.languages[label].Prior / t.highestPrior
}

// split divides a label's lines into those that are held out and the rest.
func (t *trainer) split(label int) (held, kept []string) {
	lines := t.languages[label].Lines
	const enoughEach, enoughInAll = 60, 6000
	n := min(len(lines)/10, max(enoughEach, enoughInAll/len(t.languages)))
	if t.languages[label].Noise {
		n = len(lines) / 4 // they are all that the marks are learned from
	}
	return lines[:n], lines[n:]
}

// A label has a column in a script's table if this share of its words are in
// that script. Fewer are quotations and names.
const scriptShare = 0.2

// drafts returns a table with its columns for each script that some label is written in.
func (t *trainer) drafts() ([]*draft, error) {
	labels := map[fold.Script][]int32{}
	for label, v := range t.vocabularies {
		if len(v.scripts) == 0 && !t.languages[label].Noise {
			return nil, WordlessError{label}
		}
		var most float64
		for _, use := range v.scripts {
			most = max(most, use.frequency)
		}
		for script, use := range v.scripts {
			if use.frequency >= min(scriptShare, most) || t.languages[label].Noise && use.words >= 100 {
				labels[script] = append(labels[script], int32(label))
			}
		}
	}
	var drafts []*draft
	for _, script := range slices.Sorted(maps.Keys(labels)) {
		if len(labels[script]) > maxColumns {
			return nil, fmt.Errorf("word votes take at most %d labels in one script, and %s has %d", maxColumns, script, len(labels[script]))
		}
		if len(labels[script]) > 1 || !t.languages[labels[script][0]].Noise {
			drafts = append(drafts, t.newDraft(script, labels[script]))
		}
	}
	return drafts, nil
}

func (t *trainer) newDraft(script fold.Script, labels []int32) *draft {
	d := &draft{table: &table{script: script, noise: -1}, trainer: t, hub: -1}
	d.setColumns(len(labels))
	d.labels, d.columnOf = labels, slices.Repeat([]int16{-1}, len(t.languages))
	for c, label := range labels {
		d.columnOf[label] = int16(c)
		v := t.vocabularies[label]
		use := v.scripts[script]
		// By Heaps' law, new words come more slowly the more are known.
		unlisted := min(13/math.Sqrt(float64(use.words)), 0.9)
		d.columns = append(d.columns, column{vocabulary: v, words: use.words, unlisted: float32(unlisted)})
		d.charSizes[c] = use.charSize()
		if t.languages[label].Noise {
			d.noise = c
			d.columns[c].unlisted = 1 // it has no vocabulary to run out of
		}
	}
	d.setShares()
	return d
}

// charSize returns how many letters of an alphabet one character stands for, by
// its entropy. That comes to about 2.5 in Korean and Japanese, and 3.5 in Chinese,
// so that translations of one text are about as large in each as in English.
func (u *scriptUse) charSize() float32 {
	const alphabetBits, bitsPerLetter = 5.3, 1.7
	frequencies := slices.Sorted(maps.Values(u.chars))
	var total, bits float64
	for _, frequency := range frequencies {
		total += frequency
	}
	for _, frequency := range frequencies {
		bits -= float64(frequency / total * math.Log2(frequency/total))
	}
	return float32(1 + max(bits-alphabetBits, 0)/bitsPerLetter)
}

// setShares sets all that follows from the labels' priors.
func (d *draft) setShares() {
	const (
		// A label's words deserve room by its prior to this power, which leaves small languages a fair part.
		importancePower = 0.28
		// A hub leads its table, and has at least this share of the highest prior of all.
		hubShare = 0.5
		// noiseShare is the prior by which noise deserves room, beside the table's highest.
		noiseShare = 1e-3
	)
	var total float64
	priors := make([]float64, len(d.labels))
	for c, label := range d.labels {
		if c != d.noise {
			priors[c] = d.languages[label].Prior
			total += priors[c]
		}
	}
	highest := slices.Max(priors)
	leader := slices.Index(priors, highest)
	if highest >= hubShare*d.highestPrior && highest < total && !slices.Contains(priors[leader+1:], highest) {
		d.hub = leader
	}
	for c, prior := range priors {
		// Half of the world is the hub.
		share := prior / total
		if c == d.hub {
			share = (share + 1) / 2
		} else if d.hub >= 0 {
			share /= 2
		}
		// Noise is never an answer. Its prior only keeps its gains in the short votes.
		d.trainedPriors[c] = float32(math.Log2(cmp.Or(prior, highest/8)))
		prior = cmp.Or(prior, highest*noiseShare)
		d.columns[c].share = float32(share)
		d.columns[c].importance = float32(max(math.Pow(prior/d.highestPrior, importancePower), 1e-6))
	}
}
