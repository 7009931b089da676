package learn

import (
	"encoding"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/atomicfile"
	"github.com/hdlang/hdlang/internal/container"
)

// The errors, for errors.Is, from Load and Unmarshal.
var (
	ErrFormat    = container.ErrFormat
	ErrTruncated = container.ErrTruncated
	ErrCorrupt   = container.ErrCorrupt
	ErrNewer     = container.ErrNewer
)

const (
	// descriptionVersion 1 lacks the fields after the misfits.
	descriptionVersion = 2
	// fileKind is that of the files that Save writes.
	fileKind = "vectors"

	// Limits on a description's numbers, which keep every cost finite.
	maxLogScale = 40
	maxFloat    = 1e9
)

// Marshal returns the classifier as two pieces, to keep in a file of the
// caller's own. The profiles are the classifier's own memory, and must not be
// changed. What Only and WithPriors did is left out.
func (c *Classifier) Marshal() (description, profiles []byte) {
	var w container.Writer
	w.Int(descriptionVersion)
	w.Texts(c.labels)
	w.Bool(c.dense != nil)
	w.Int(c.dim())
	w.Int(c.planes())
	w.Floats(c.offsets[:len(c.labels)]...)
	w.Floats(c.priors[:len(c.labels)]...)
	w.Floats(c.logScale, c.sizePower)
	w.Bool(c.open)
	w.Floats(c.logistic[:]...)
	w.Floats(c.usualMisfit, c.maxMisfit)
	w.Bool(c.referenced)
	w.Floats(c.scoreScale, c.typical)
	w.Bool(c.several)
	w.Bool(c.neverNone)
	w.Floats(c.thresholds...)
	if c.dense != nil {
		return w, container.AsBytes(c.dense.Words())
	}
	return w, c.sparse.Bytes()
}

// Unmarshal is the inverse of Marshal. It uses the profiles in place, so they
// must not change afterwards, and are fastest at a multiple of 64 bytes in memory.
func Unmarshal(description, profiles []byte) (*Classifier, error) {
	r := container.NewReader("classifier", description)
	version := r.Version(descriptionVersion)
	labels := r.Texts(MaxLabels)
	r.Require(checkLabels(labels) == nil, "labels")
	c := newClassifier(labels)
	dense, dim, planes := r.Bool(), r.Int(hdc.MaxSparseDim), r.Int(8)
	r.Floats(c.offsets[:len(labels)], maxFloat)
	r.Floats(c.priors[:len(labels)], maxPriorCost)
	copy(c.biases, c.priors[:len(labels)])
	c.logScale, c.sizePower = r.Float(maxLogScale), r.Float(1)
	c.open = r.Bool()
	r.Floats(c.logistic[:], maxFloat)
	c.usualMisfit, c.maxMisfit = r.Float(maxFloat), r.Float(maxFloat)
	if version > 1 {
		c.referenced, c.scoreScale, c.typical = r.Bool(), r.Float(maxLogScale), r.Float(1)
		c.several, c.neverNone = r.Bool(), r.Bool()
		r.Require((c.referenced || !c.several) && (!c.referenced || !dense) && c.typical > 0, "calibration")
	}
	if c.several {
		c.thresholds = make([]float32, len(labels))
		r.Floats(c.thresholds, 1)
	}

	if !dense {
		var err error
		c.sparse, err = hdc.SparseMemoryFromBytes(hdc.SparseShape{Dim: dim, Profiles: c.columns(), Planes: planes}, profiles)
		r.Require(err == nil, "shape")
	} else if r.Require(dim > 0 && dim%64 == 0 && dim <= MaxDenseDim && len(profiles) == dim/8*len(labels), "shape") {
		c.dense = hdc.MemoryFromWords(dim, container.AsNumbers[uint64](profiles))
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	return c, nil
}

// Save writes the classifier to a file, with the encoder that makes its inputs
// unless that is nil. If it fails, any old file stays whole.
func (c *Classifier) Save(path string, encoder encoding.BinaryMarshaler) error {
	if len(c.labels) == 0 {
		return errors.New("the classifier is empty: make one with a Trainer, or Load one")
	}
	f := container.NewModel(fileKind, "")
	description, profiles := c.Marshal()
	f.SetClassifier(container.ClassifierName(0), description, profiles)
	if encoder != nil {
		data, err := encoder.MarshalBinary()
		if err != nil {
			return fmt.Errorf("encoder: %w", err)
		}
		f.Sections[container.Attachment] = data
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := f.WriteTo(w)
		return err
	})
}

// Load reads a file that Save wrote, and restores the encoder unless that is nil.
func Load(path string, encoder encoding.BinaryUnmarshaler) (*Classifier, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	c, err := Read(file, encoder)
	if err != nil {
		return nil, fmt.Errorf("classifier %s: %w", path, err)
	}
	return c, nil
}

// Read is Load from a reader, which it reads to its end.
func Read(r io.Reader, encoder encoding.BinaryUnmarshaler) (*Classifier, error) {
	data, err := container.ReadAll(r, container.ModelMagic)
	if err != nil {
		return nil, err
	}
	errOtherKind := fmt.Errorf("%w: it is a model for package profile", ErrFormat)
	if version, err := container.VersionOf(data, container.ModelMagic); err == nil && version == 1 {
		return nil, errOtherKind
	}
	f, err := container.Open(data, container.ModelMagic)
	if err != nil {
		return nil, err
	}
	if f.Kind != fileKind {
		return nil, errOtherKind
	}
	if encoder != nil {
		saved, ok := f.Sections[container.Attachment]
		if !ok {
			return nil, errors.New("it was saved without an encoder")
		}
		if err := encoder.UnmarshalBinary(saved); err != nil {
			return nil, fmt.Errorf("encoder: %w", err)
		}
	}
	return Unmarshal(f.Classifier(container.ClassifierName(0)))
}
