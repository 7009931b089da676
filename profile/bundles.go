package profile

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"unicode"

	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/fold"
)

// bundles is the scorer that makes a text one bundle of its n-grams, and
// compares that with the profiles of the labels that share its script.
type bundles struct {
	encoder
	labels  []string // of all the tables, sorted
	tables  []table
	rare    []*unicode.RangeTable // the scripts that count as fold.Other; nil for all
	tableOf [fold.Scripts]int8    // -1 for a script that no table has
	// open says that texts of no label are expected, so a script that no table has
	// is evidence against them all.
	open    bool
	several bool // a text may have several labels, or none
}

// A table is the classifier of labels that share scripts. A label's number in
// its table is its column.
type table struct {
	*learn.Classifier
	scripts    uint32
	labels     []int // by column: its index in bundles.labels
	candidates []int // columns
}

var emptyScorer = sync.OnceValue(func() scorer {
	b := &bundles{encoder: newEncoder(defaultSettings[Margins])}
	b.index()
	return b
})

// checkFolding refuses a file whose texts were folded by rules that this release lacks.
func checkFolding(f *container.File) error {
	if f.Folding != container.FirstFolding && f.Folding != "" {
		return fmt.Errorf("%w: it folds text by the rules %.40q", ErrNewer, f.Folding)
	}
	return nil
}

// openBundles reads the sections of a model of bundles. A model of codes needs only its classifier.
func openBundles(f *container.File) (*bundles, error) {
	if err := checkFolding(f); err != nil {
		return nil, err
	}
	s, sets := defaultSettings[Margins], []uint32{commonScript}
	if f.Sections[container.Encoding] != nil {
		var err error
		if s, err = readSettings(f); err != nil {
			return nil, err
		}
		if sets, err = readScriptSets(f); err != nil {
			return nil, err
		}
	}
	_, rare, err := readRareScripts(f)
	if err != nil {
		return nil, err
	}
	b := &bundles{encoder: newEncoder(s), rare: rare}
	for i, scripts := range sets {
		c, err := learn.Unmarshal(f.Classifier(container.ClassifierName(i)))
		if err != nil {
			return nil, err
		}
		info := c.Info()
		if info.Dense && s.DenseDim == 0 && f.Folding == "" {
			return nil, fmt.Errorf("%w: it is a classifier of vectors, for package hdc/learn", ErrFormat)
		}
		if info.Dense != (s.DenseDim > 0) || info.Dense && info.Dim != s.DenseDim {
			return nil, fmt.Errorf("%w: its profiles do not suit its encoding", ErrCorrupt)
		}
		b.tables = append(b.tables, table{Classifier: c, scripts: scripts, candidates: c.Candidates()})
		b.labels = append(b.labels, c.Labels()...)
		b.open, b.several = info.Open, info.Several
	}
	slices.Sort(b.labels)
	if n := len(b.labels); n > MaxLabels || len(slices.Compact(b.labels)) < n {
		return nil, fmt.Errorf("%w: it repeats a label, or has too many", ErrCorrupt)
	}
	b.index()
	return b, nil
}

// index finds each script's table, and each column's label.
func (b *bundles) index() {
	for script := range b.tableOf {
		b.tableOf[script] = int8(slices.IndexFunc(b.tables, func(t table) bool { return t.scripts>>script&1 != 0 }))
	}
	for i := range b.tables {
		t := &b.tables[i]
		for _, label := range t.Labels() {
			at, _ := slices.BinarySearch(b.labels, label)
			t.labels = append(t.labels, at)
		}
	}
}

func readScriptSets(f *container.File) ([]uint32, error) {
	r := f.Reader(container.Scripts)
	sets := make([]uint32, r.Int(fold.Scripts))
	r.Require(len(sets) > 0, "count")
	for i := range sets {
		for _, name := range r.Texts(fold.Scripts) {
			sets[i] |= 1 << readScript(r, name)
		}
	}
	return sets, r.Close()
}

// bundlesFile returns a model's file that lacks only a classifier for each set of scripts.
func bundlesFile(s settings, sets []uint32) *container.File {
	f := container.NewModel("", container.FirstFolding)
	var w container.Writer
	w.Int(len(sets))
	for _, scripts := range sets {
		w.Texts(scriptNames(scripts))
	}
	f.Sections[container.Encoding], f.Sections[container.Scripts] = s.section(), w
	return f
}

func (b *bundles) candidates() []string {
	var labels []string
	for _, t := range b.tables {
		for _, column := range t.candidates {
			labels = append(labels, b.labels[t.labels[column]])
		}
	}
	slices.Sort(labels)
	return labels
}

func (b *bundles) only(keep func(label string) bool) scorer {
	return b.view(func(c *learn.Classifier) *learn.Classifier { return c.Only(keep) })
}

func (b *bundles) withPriors(prior func(label string) float64) scorer {
	return b.view(func(c *learn.Classifier) *learn.Classifier { return c.WithPriors(prior) })
}

func (b *bundles) view(change func(*learn.Classifier) *learn.Classifier) *bundles {
	view := *b
	view.tables = slices.Clone(b.tables)
	for i := range view.tables {
		t := &view.tables[i]
		t.Classifier = change(t.Classifier)
		t.candidates = t.Candidates()
	}
	return &view
}

func (b *bundles) info() Info {
	info := Info{NGrams: b.Orders.List(), Words: b.Words, Fold: b.Fold, Seed: b.Seed, Priors: map[string]float64{}}
	for _, t := range b.tables {
		shape := t.Info()
		info.Dense, info.Planes, info.Thresholds = shape.Dense, shape.Planes, shape.Thresholds
		info.Tables = append(info.Tables, TableInfo{scriptNames(t.scripts), t.Labels(), shape.Dim})
		maps.Copy(info.Priors, shape.Priors)
	}
	return info
}
