package learn

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/parallel"
)

// rowDim is the default dimension for rows. A third of it is three times as fast,
// and loses about a tenth of a point.
const rowDim = 32768

// A RowClassifier labels rows of numbers: it is a Classifier with the Projection
// that encodes its inputs. It is safe for concurrent use.
type RowClassifier struct {
	Projection *hdc.Projection
	Classifier *Classifier
	vectors    sync.Pool
}

// TrainRows learns that rows[i] has labels[i]. Options.Dim and Options.Seed are
// also the projection's.
func TrainRows(labels []string, rows [][]float64, options Options) (*RowClassifier, error) {
	if len(labels) != len(rows) {
		return nil, fmt.Errorf("there are %d labels for %d rows", len(labels), len(rows))
	}
	if options.Method != Auto && options.Method != Bundling {
		return nil, errors.New("rows are learned by bundling")
	}
	options.Method, options.Dim = Bundling, cmp.Or(options.Dim, rowDim)
	trainer, err := NewTrainer(options)
	if err != nil {
		return nil, err
	}
	c := new(RowClassifier)
	c.Projection, err = hdc.FitProjection(options.Dim, options.Seed, rows)
	if err != nil {
		return nil, err
	}
	errs := make([]error, len(rows))
	parallel.For(options.Threads, len(rows), func(_, i int) {
		v := c.encode(rows[i])
		errs[i] = trainer.Add(labels[i], Input{Vector: *v})
		c.vectors.Put(v)
	})
	for i, err := range errs {
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", i+1, err)
		}
	}
	c.Classifier, _, err = trainer.Train()
	if err != nil {
		return nil, err
	}
	return c, nil
}

// encode returns a row's vector, which the caller gives back to c.vectors.
func (c *RowClassifier) encode(row []float64) *hdc.Vector {
	v, ok := c.vectors.Get().(*hdc.Vector)
	if !ok {
		v = new(hdc.New(c.Projection.Dim()))
	}
	c.Projection.Encode(*v, row)
	return v
}

// Classify returns a row's label, without allocating. It panics unless the row
// has Projection.Features numbers.
func (c *RowClassifier) Classify(row []float64) Result {
	v := c.encode(row)
	defer c.vectors.Put(v)
	return c.Classifier.Classify(Input{Vector: *v})
}

// Save writes the classifier and its projection to one file.
func (c *RowClassifier) Save(path string) error { return c.Classifier.Save(path, c.Projection) }

// LoadRows reads a file that RowClassifier.Save wrote.
func LoadRows(path string) (*RowClassifier, error) {
	projection := new(hdc.Projection)
	classifier, err := Load(path, projection)
	if err != nil {
		return nil, err
	}
	if classifier.dense == nil || classifier.dense.Dim() != projection.Dim() {
		return nil, fmt.Errorf("classifier %s: %w: its profiles do not suit its projection", path, ErrCorrupt)
	}
	return &RowClassifier{Projection: projection, Classifier: classifier}, nil
}
