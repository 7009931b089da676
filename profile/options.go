package profile

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

const (
	// Und (undetermined) is the answer when no label fits. It may also be trained.
	Und = "und"
	// MaxLabels is the most labels that a model can have.
	MaxLabels = 4096
	// NoRefinement is the Options.Epochs that makes profiles by bundling or counting alone.
	NoRefinement = -1

	maxLabelBytes = 255
	maxDenseDim   = 1 << 20
)

// Options are a Trainer's settings. The zero value picks them all from the data.
type Options struct {
	// Dense makes each profile one vector, and not sparse planes.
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
	case o.Dim < 0 || o.Dim > hdc.MaxSparseDim:
		return fmt.Errorf("the dimension must be from 1 to %d", hdc.MaxSparseDim)
	case o.Dense && (o.Dim%64 != 0 || o.Dim > maxDenseDim):
		return fmt.Errorf("a dense dimension must be a multiple of 64, up to %d", maxDenseDim)
	case o.Dense && (o.Words > NoWords || o.Planes != 0 || o.Size != 0 || o.Select != 0 || o.NoIDF):
		return errors.New("words, planes, size, selection and IDF apply to sparse profiles only")
	case slices.ContainsFunc(o.NGrams, func(n int) bool { return n < 1 || n > simd.MaxOrder }):
		return fmt.Errorf("n-gram orders must be from 1 to %d", simd.MaxOrder)
	case !slices.Contains([]int{0, 1, 2, 4, 8}, o.Planes):
		return errors.New("planes must be 1, 2, 4 or 8")
	case o.Epochs < NoRefinement || o.Size < 0 || o.Select < 0 || o.Threads < 0:
		return errors.New("epochs, size, selection and threads cannot be negative")
	case o.Fold > ASCII || o.Words > WordPairs:
		return errors.New("no such setting for fold or words")
	}
	for label, weight := range o.ClassWeights {
		if !positive(weight) {
			return fmt.Errorf("the weight of %q must be a number above 0", label)
		}
	}
	return nil
}

func positive(x float64) bool { return x > 0 && !math.IsInf(x, 0) }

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
	foldNames  = []string{"auto", "letters", "symbols", "ascii"}
	wordsNames = []string{"auto", "none", "single", "pairs"}
)

func (f Fold) String() string  { return settingName(foldNames, f) }
func (w Words) String() string { return settingName(wordsNames, w) }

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
