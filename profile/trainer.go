package profile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
)

const (
	// sampleBytes is the text kept for refinement, shared equally among the labels.
	sampleBytes = 384 << 20
	// calibrationBytes is the text kept for each label when there is no refinement.
	calibrationBytes = 64 << 10
	// maxLineBytes divides a long document, so that no one line crowds out a sample.
	maxLineBytes = 32 << 10
)

// A Trainer gathers labelled texts and makes a Model of them. Its memory is
// bounded: it keeps a sample of each label's lines and only counts the rest.
// The Add methods are safe for concurrent use, and the model depends on neither
// their order nor the number of threads.
type Trainer struct {
	options Options
	counter encoder // for lines outside the samples

	mu      sync.RWMutex
	classes map[string]*class
	coded   bool // the lines are codes, from AddCodes
}

// A class is all that is known of one label.
type class struct {
	name string

	mu sync.Mutex
	census
	sample sample
	tally  *tally  // of the lines outside the sample, for sparse profiles
	sums   []int64 // the same, for dense ones: each bit's ones less its zeros
	words  wordList
}

// A census describes all of a label's lines.
type census struct {
	lines, bytes int64
	scripts      uint32              // that occur at all
	dominant     [fold.Scripts]int64 // how many lines have each as their main one
}

func (c *census) add(other *census) {
	c.lines += other.lines
	c.bytes += other.bytes
	c.scripts |= other.scripts
	for script, n := range other.dominant {
		c.dominant[script] += n
	}
}

// NewTrainer returns a Trainer, or says what is wrong with the options.
func NewTrainer(options Options) (*Trainer, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	options.NGrams, options.ClassWeights = slices.Clone(options.NGrams), maps.Clone(options.ClassWeights)
	return &Trainer{options: options, counter: newEncoder(options.settings(false)), classes: map[string]*class{}}, nil
}

var errTooManyLabels = fmt.Errorf("a model cannot have more than %d labels", MaxLabels)

func checkLabel(label string) error {
	if label == "" || len(label) > maxLabelBytes || !utf8.ValidString(label) || strings.ContainsFunc(label, unicode.IsControl) {
		return fmt.Errorf("label %.40q is not 1 to %d bytes of text without control characters", label, maxLabelBytes)
	}
	return nil
}

// class returns the label's class, and the most bytes that its sample may have.
func (t *Trainer) class(label string, coded bool) (*class, int, error) {
	t.mu.RLock()
	c, limit, same := t.classes[label], t.sampleLimit(), t.coded == coded
	t.mu.RUnlock()
	if c != nil && same {
		return c, limit, nil
	}
	if err := checkLabel(label); err != nil {
		return nil, 0, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.classes) > 0 && t.coded != coded {
		return nil, 0, errors.New("one model cannot learn from both texts and codes")
	}
	if c = t.classes[label]; c == nil {
		if len(t.classes) == MaxLabels {
			return nil, 0, errTooManyLabels
		}
		c = &class{name: strings.Clone(label), sample: newSample()}
		if t.classes[c.name] = c; t.coded != coded { // only for the first, as it is read without the lock
			t.coded = coded
		}
		for _, other := range t.classes {
			t.shrink(other, t.sampleLimit())
		}
	}
	return c, t.sampleLimit(), nil
}

// sampleLimit needs t.mu.
func (t *Trainer) sampleLimit() int {
	if t.options.Epochs == NoRefinement {
		return calibrationBytes
	}
	return sampleBytes / max(len(t.classes), 4)
}

// Add gives the Trainer a text, or a document of several, with its label.
func (t *Trainer) Add(label, text string) error {
	c, limit, err := t.class(label, false)
	if err != nil {
		return err
	}
	s := borrow()
	defer s.release()
	for len(text) > maxLineBytes {
		end := fold.Cut(text, maxLineBytes)
		t.add(s, c, text[:end], limit)
		text = text[end:]
	}
	t.add(s, c, text, limit)
	return nil
}

// AddCodes is Add for an example that the caller has encoded, with an
// hdc.SparseEncoder or any well-mixed hash. The model is for Model.CodeCosts.
func (t *Trainer) AddCodes(label string, codes []hdc.Code) error {
	if t.options.Dense || len(codes) > maxLineBytes/4 {
		return fmt.Errorf("codes need sparse profiles, and at most %d to an example", maxLineBytes/4)
	}
	c, limit, err := t.class(label, true)
	if err != nil {
		return err
	}
	s := borrow()
	defer s.release()
	s.codes = append(s.codes[:0], codes...)
	slices.Sort(s.codes) // their order may depend on the kernel
	t.add(s, c, string(appendFixed(nil, s.codes)), limit)
	return nil
}

func (t *Trainer) add(s *scratch, c *class, text string, limit int) {
	script, scripts := fold.Common, uint32(commonScript)
	// The hash is of the folded text, so that two spellings of a line are held out together.
	var hash uint64
	if !t.coded {
		t.counter.windows(s, text, func(w window) {
			script, scripts, hash = w.dominant(), scripts|w.scripts, hashOn(hash, w.chars)
		})
	}
	if hash == 0 {
		hash = hashOn(0, unsafe.Slice(unsafe.StringData(text), len(text)))
	}
	l := line{hash, text, 1}
	c.mu.Lock()
	c.lines++
	c.bytes += int64(len(text))
	c.scripts |= scripts
	c.dominant[script]++
	sampled := l.hash < c.sample.cut
	if sampled {
		l.text = strings.Clone(text)
		c.sample.keep(l)
	}
	c.mu.Unlock()
	if sampled {
		t.shrink(c, limit)
	} else {
		t.count(s, c, l)
	}
}

// shrink trims a sample once it is well over the limit, so as to sort seldom.
func (t *Trainer) shrink(c *class, limit int) { t.trim(c, limit, limit/4) }

func (t *Trainer) trim(c *class, limit, slack int) {
	var dropped []line
	c.mu.Lock()
	if slack == 0 || c.sample.bytes > limit+slack {
		dropped = c.sample.trim(limit)
	}
	c.mu.Unlock()
	if len(dropped) == 0 {
		return
	}
	s := borrow()
	defer s.release()
	for _, l := range dropped {
		t.count(s, c, l)
	}
}

// count adds a line to its label's tally or sums.
func (t *Trainer) count(s *scratch, c *class, l line) {
	if t.options.Dense {
		t.counter.windows(s, l.text, func(w window) {
			weight := int64(isqrt(t.counter.encodeDense(s, w))) * l.times
			c.mu.Lock()
			defer c.mu.Unlock()
			c.sums = addSigned(c.sums, s.vector, weight)
		})
		return
	}
	t.eachCodes(s, &t.counter, l.text, anyScript, func(codes []hdc.Code) {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.tally == nil {
			c.tally = newTally(hdc.SparseSlots(t.options.Dim))
		}
		c.tally.add(codes, l.times)
	})
}

const anyScript = 1<<fold.Scripts - 1

// eachCodes visits the codes of each window of a line, in the given scripts.
func (t *Trainer) eachCodes(s *scratch, e *encoder, text string, scripts uint32, visit func([]hdc.Code)) {
	if !t.coded {
		e.windows(s, text, func(w window) { visit(e.codes(s, w.only(s, scripts))) })
		return
	}
	s.codes = s.codes[:0]
	for ; len(text) >= 4; text = text[4:] {
		s.codes = append(s.codes, le.Uint32([]byte(text[:4])))
	}
	visit(s.codes)
}
