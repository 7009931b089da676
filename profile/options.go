package profile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/ngram"
)

const (
	// Und (undetermined) is the answer when no label fits. It may also be trained.
	Und = "und"
	// MaxLabels is the most labels that a model can have.
	MaxLabels = learn.MaxLabels
	// NoRefinement is the Options.Epochs that makes profiles by bundling or counting alone.
	NoRefinement = learn.NoRefinement
)

// Options are a Trainer's settings. The zero value picks them all from the data.
type Options struct {
	// Method is how profiles are learned.
	Method Method
	// Dense makes each profile one vector, and not sparse planes. It is the Method Bundling.
	Dense bool
	// Dim is the number of bits in a profile's vector or plane. A dense one is a
	// multiple of 64, and 10,240 by default.
	Dim int
	// NGrams are the orders of the character n-grams, from 1 to 16. Counted
	// profiles use 1 and 2 for Han and Hangul, unless one of those is asked for.
	NGrams []int
	// Epochs is the number of refinement passes, or NoRefinement.
	Epochs int
	// Seed chooses the character vectors and the order of refinement.
	Seed uint64
	// Fold says which characters are encoded.
	Fold Fold
	// ClassWeights multiply the cost of an error on the labels that they name, in
	// refinement by margin. For the other methods they are priors.
	ClassWeights map[string]float64
	// Languages has what a model of word votes is to keep about its labels, and so
	// chooses that method. It may have other labels too.
	Languages map[string]Language

	// Words says whether whole words and word pairs are encoded. It and the four
	// options after it are for sparse profiles only.
	Words Words
	// Planes is the number of planes in a profile: 1, 2, 4 or 8.
	Planes int
	// Size is the most bytes that the model file may have.
	Size int
	// Select keeps only this many rows, those with the highest chi-squared.
	Select int
	// NoIDF makes refinement by margin weigh common and rare rows alike.
	NoIDF bool

	// Threads limits the goroutines that Train works on; the default is
	// GOMAXPROCS. The model does not depend on it.
	Threads int
	// Progress, if set, is called as Train works, by one goroutine at a time.
	Progress func(done, total int)
}

func (o *Options) check() error {
	switch {
	case o.Fold > ASCII || o.Words > WordPairs || o.Method > Votes:
		return errors.New("no such setting for method, fold or words")
	case o.Dense && o.Method != Bundling:
		return fmt.Errorf("dense profiles are learned by bundling, and not by %s", o.Method)
	case o.Method == Votes && !o.suitsVotes():
		return errors.New("word votes encode letters and single words, and select no rows")
	case len(o.Languages) > 0 && o.Method != Votes:
		return fmt.Errorf("the names, aliases and priors of languages are for word votes, and not for the method %s", o.Method)
	case o.Method == Bundling && o.Words > NoWords:
		return errors.New("words apply to sparse profiles only")
	}
	for label, l := range o.Languages {
		if l.Prior != 0 && !positive(l.Prior) {
			return fmt.Errorf("the prior of %q must be a number above 0", label)
		}
	}
	if err := ngram.Check(o.NGrams); err != nil {
		return err
	}
	learning := o.learning(o.Method, codesFile(), 1)
	return learning.Check()
}

// learning returns the options for so many classifiers, which are to be added to a file.
func (o *Options) learning(method Method, f *container.File, classifiers int) learn.Options {
	// A classifier is two sections, each with its entry in the directory and its padding.
	const framing = 2 * (32 + container.Alignment)
	size := o.Size
	if size > 0 {
		size = max(size-int(f.Size())-classifiers*framing, 1)
	}
	return learn.Options{
		Method: learnMethods[method], Dim: cmp.Or(o.Dim, defaultSettings[method].DenseDim), Planes: o.Planes, Size: size, Epochs: o.Epochs,
		Seed: o.Seed, ClassWeights: o.ClassWeights, Select: o.Select, NoIDF: o.NoIDF, Threads: o.Threads, Progress: o.Progress,
	}
}

// defaultSettings are each method's encoding. Bundling has that of the literature.
// Counts take their features to be independent, so they do best with few orders.
// Margins weigh each feature against the rest, so they gain from all kinds.
var defaultSettings = map[Method]settings{
	Bundling: {Orders: ngram.Of(2, 3), Fold: Letters, Words: NoWords, DenseDim: 10240},
	Counts:   {Orders: ngram.Of(3, 5), Fold: Letters, Words: SingleWords, Syllabic: true},
	Margins:  {Orders: ngram.Of(1, 2, 3, 4), Fold: Symbols, Words: WordPairs},
}

// settings returns a method's encoding, with what the options change.
func (o *Options) settings(method Method) settings {
	s := defaultSettings[method]
	s.Seed, s.Fold, s.Words = o.Seed, cmp.Or(o.Fold, s.Fold), cmp.Or(o.Words, s.Words)
	if method == Bundling {
		s.DenseDim = cmp.Or(o.Dim, s.DenseDim)
	}
	if len(o.NGrams) > 0 {
		s.Orders = ngram.Of(o.NGrams...)
		s.Syllabic = s.Syllabic && slices.Min(o.NGrams) > 2
	}
	return s
}

// countsOnly reports whether the options leave nothing to do but count, as for a shard.
func (o *Options) countsOnly() bool {
	return o.Epochs == NoRefinement && (o.Method == AutoMethod || o.Method == Counts)
}

// usesRest reports whether the method may be one that learns from the lines outside the samples.
func (o *Options) usesRest() bool {
	if o.Method == AutoMethod {
		return o.Epochs == NoRefinement || !o.suitsVotes() // word lists then choose counts
	}
	return o.Method == Counts || o.Method == Bundling
}

// countingMethod returns the method that can use lines outside the samples.
func (o *Options) countingMethod() Method {
	if o.Method == Bundling {
		return Bundling
	}
	return Counts
}

// A Method is a way to learn profiles. Package hdc/learn describes each.
type Method uint8

// The methods.
const (
	AutoMethod Method = iota // chosen from the data and the other options
	Bundling                 // dense profiles, by majority and then refinement
	Counts                   // sparse profiles, by naive Bayes
	Margins                  // sparse profiles, as a linear support vector machine
	Votes                    // for languages: each word casts a vote, from a word memory or from sparse profiles
)

var learnMethods = map[Method]learn.Method{Bundling: learn.Bundling, Counts: learn.Counts, Margins: learn.Margins}

// A Fold says which characters of a text are encoded.
type Fold uint8

// Letters and Symbols apply NFKC, lower the case, remove markup and shorten
// stretched letters.
const (
	AutoFold Fold = iota // Symbols for refinement by margin, otherwise Letters
	Letters              // letters and their marks
	Symbols              // also digits, punctuation, emoji and hashtags
	ASCII                // a to z in lower case, as in Patel and Shah's INLI 2018 system
)

// Words says which whole words are encoded beside the character n-grams.
type Words uint8

// The settings for words.
const (
	AutoWords Words = iota // WordPairs for refinement by margin, otherwise SingleWords
	NoWords
	SingleWords
	WordPairs // single words too
)

var (
	methodNames = []string{"auto", "bundling", "counts", "margin", "votes"}
	foldNames   = []string{"auto", "letters", "symbols", "ascii"}
	wordsNames  = []string{"auto", "none", "single", "pairs"}
)

func (m Method) String() string { return settingName(methodNames, m) }
func (f Fold) String() string   { return settingName(foldNames, f) }
func (w Words) String() string  { return settingName(wordsNames, w) }

// MarshalText returns auto, bundling, counts, margin or votes.
func (m Method) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText is the inverse of MarshalText.
func (m *Method) UnmarshalText(text []byte) error { return parseSetting(methodNames, text, m) }

// MarshalText returns auto, letters, symbols or ascii.
func (f Fold) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// MarshalText returns auto, none, single or pairs.
func (w Words) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

// UnmarshalText is the inverse of MarshalText.
func (f *Fold) UnmarshalText(text []byte) error { return parseSetting(foldNames, text, f) }

// UnmarshalText is the inverse of MarshalText.
func (w *Words) UnmarshalText(text []byte) error { return parseSetting(wordsNames, text, w) }

func settingName[T ~uint8](names []string, setting T) string {
	if int(setting) >= len(names) {
		return "invalid"
	}
	return names[setting]
}

func parseSetting[T ~uint8](names []string, text []byte, setting *T) error {
	i := slices.Index(names, string(text))
	if i < 0 {
		return fmt.Errorf("%q is not one of %v", text, names)
	}
	*setting = T(i)
	return nil
}
