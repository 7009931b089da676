package learn

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
)

const (
	// MaxLabels is the most labels that a classifier can have.
	MaxLabels = 4096
	// MaxDenseDim is the most bits that a dense input can have.
	MaxDenseDim = 1 << 20
	// NoRefinement is the Options.Epochs that makes profiles by bundling or counting alone.
	NoRefinement = -1
)

// A Method is a way to learn profiles.
type Method uint8

// The methods.
const (
	// Auto is Bundling for vectors. For codes it is Margins, or Counts with NoRefinement.
	Auto Method = iota
	// Bundling makes a dense profile the majority of its label's vectors, and
	// then refines it on the examples that it gets wrong.
	Bundling
	// Counts makes sparse profiles from how often each label has each code, as
	// naive Bayes does. It takes one pass.
	Counts
	// Margins trains sparse profiles as a linear support vector machine.
	Margins
)

func (m Method) String() string {
	return [...]string{"auto", "bundling", "counts", "margin", "invalid"}[min(m, Margins+1)]
}

// Options are the settings for training. The zero value picks them all from the data.
type Options struct {
	Method Method
	// Epochs is the number of passes of refinement, or NoRefinement.
	Epochs int
	// Seed chooses the order of refinement.
	Seed uint64
	// ClassWeights multiply the cost of an error on the labels that they name,
	// for Margins. For the other methods, and with several labels an example, they are priors.
	ClassWeights map[string]float64
	// Dim is the number of bits in a profile's vector or plane. A Trainer takes a
	// dense one from its inputs.
	Dim int

	// Planes is the number of planes in a profile, which is the bits in each of its
	// weights: 1, 2, 4 or 8. It and the four options after it are for sparse profiles only.
	Planes int
	// Size is the most bytes that Marshal may return.
	Size int
	// Select keeps only this many rows, those with the highest chi-squared.
	Select int
	// NoIDF makes Margins weigh common and rare rows alike.
	NoIDF bool
	// Open makes the confidence of Margins fall on inputs that are unlike any example.
	// It takes the room of two more labels.
	Open bool

	// Threads limits the goroutines that training works on; the default is
	// GOMAXPROCS. The classifier does not depend on it.
	Threads int
	// Progress, if set, is called as training works, by one goroutine at a time.
	Progress func(done, total int)
}

// Check says what is wrong with the options, if anything.
func (o *Options) Check() error {
	dense := o.Method == Bundling
	switch {
	case o.Method > Margins:
		return errors.New("no such method")
	case o.Dim < 0 || o.Dim > hdc.MaxSparseDim:
		return fmt.Errorf("the dimension must be from 1 to %d", hdc.MaxSparseDim)
	case dense && (o.Dim%64 != 0 || o.Dim > MaxDenseDim):
		return fmt.Errorf("a dense dimension must be a multiple of 64, up to %d", MaxDenseDim)
	case dense && (o.Planes != 0 || o.Size != 0 || o.Select != 0 || o.NoIDF):
		return errors.New("planes, size, selection and IDF apply to sparse profiles only")
	case !slices.Contains([]int{0, 1, 2, 4, 8}, o.Planes):
		return errors.New("planes must be 1, 2, 4 or 8")
	case o.Epochs < NoRefinement || o.Size < 0 || o.Select < 0 || o.Threads < 0:
		return errors.New("epochs, size, selection and threads cannot be negative")
	case o.Method == Margins && o.Epochs == NoRefinement:
		return errors.New("margins need at least one epoch")
	}
	for label, weight := range o.ClassWeights {
		if !(weight > 0) || math.IsInf(weight, 0) {
			return fmt.Errorf("the weight of %q must be a number above 0", label)
		}
	}
	return nil
}

// sparseMethod returns the method for codes.
func (o *Options) sparseMethod() Method {
	switch {
	case o.Method != Auto:
		return o.Method
	case o.Epochs == NoRefinement:
		return Counts
	}
	return Margins
}
