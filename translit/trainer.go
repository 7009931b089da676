package translit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/profile"
)

// Options are a Trainer's settings. The zero value suits tens of thousands of pairs.
type Options struct {
	// Size is the most bytes that the model file may have, 3 MB by default. The
	// word list may take a third, and loses its rarest words to fit.
	Size int
	// The rest are as in [learn.Options], but Planes is 4 by default.
	Planes   int
	Epochs   int
	Seed     uint64
	Threads  int
	Progress func(done, total int)
}

const (
	defaultSize   = 3e6
	defaultPlanes = 4
	// A pair counts once more each time that its word's share of running text
	// doubles from repeatShare, so that the commonest words come out right.
	repeatShare = 1e-4
)

// A Summary says what a Transliterator learned from.
type Summary struct {
	Pairs int // of words, that it learned from
	// Skipped are the pairs that do not match letter for letter, such as
	// translations, numbers and a header.
	Skipped int
	Words   int // in its word list, which has the pairs' native words too
	Listed  int // those of them that came from AddWord
}

// A Trainer gathers pairs of spellings and native words, all in memory, and makes
// a Transliterator of them. The Add methods are safe for concurrent use, and the
// result depends on neither their order nor the number of threads. The zero value
// has the default options.
type Trainer struct {
	options Options

	mu sync.Mutex
	scanner
	pairs   []pair // with the native word still in UTF-8
	skipped int
	words   []entry
}

type entry struct {
	word  string
	count float64
}

// NewTrainer returns a Trainer, or says what is wrong with the options.
func NewTrainer(o Options) (*Trainer, error) {
	learning := o.learning()
	if err := learning.Check(); err != nil {
		return nil, err
	}
	return &Trainer{options: o}, nil
}

func (o *Options) learning() learn.Options {
	return learn.Options{
		Size: cmp.Or(o.Size, defaultSize), Planes: cmp.Or(o.Planes, defaultPlanes), Epochs: o.Epochs, Seed: o.Seed, Threads: o.Threads, Progress: o.Progress,
	}
}

func isLatin(r rune) bool { return unicode.Is(unicode.Latin, r) }

func isNative(r rune) bool { return unicode.IsLetter(r) && !isLatin(r) }

// Add gives the Trainer a word, or a phrase, in both scripts. Add each way that
// people romanise it, and a common way more than once.
func (t *Trainer) Add(roman, native string) error {
	switch {
	case !utf8.ValidString(roman) || !utf8.ValidString(native):
		return errors.New("a pair is not valid UTF-8")
	case !strings.ContainsFunc(roman, isLatin) && strings.ContainsFunc(roman, isNative) && strings.ContainsFunc(native, isLatin):
		return fmt.Errorf("the pair %.40q and %.40q is the wrong way round: the roman spelling comes first", roman, native)
	}
	natives := strings.FieldsFunc(Normalise(native), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.Cf) && r != '\'' && r != '’'
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	var romans []string
	t.scanner.words(roman, func(_, _ int, letters string) { romans = append(romans, letters) })
	if len(romans) == 0 || len(romans) != len(natives) {
		t.skipped++
		return nil
	}
	for i, word := range natives {
		word = trimInvisible(word)
		if strings.ContainsFunc(word, isLatin) || strings.ContainsFunc(word, unicode.IsNumber) {
			t.skipped++
		} else {
			t.pairs = append(t.pairs, pair{romans[i], strings.Clone(word)})
		}
	}
	return nil
}

// trimInvisible drops byte-order and direction marks, and keeps the joiners,
// which are part of the spelling in some scripts.
func trimInvisible(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r) {
			return -1
		}
		return r
	}, word)
}

// AddWord gives the Trainer an entry of a native word-frequency list. A word
// with a character that no pair has is ignored.
func (t *Trainer) AddWord(word string, count float64) error {
	if !(count > 0) || math.IsInf(count, 0) {
		return fmt.Errorf("the count of %.40q is %v, and not a positive number", word, count)
	}
	e := entry{strings.Clone(Normalise(word)), count}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.words = append(t.words, e)
	return nil
}

// Train makes a Transliterator of all that has been added.
func (t *Trainer) Train() (*Transliterator, Summary, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	a, pairs, err := t.spelt()
	if err != nil {
		return nil, Summary{}, err
	}
	shares := t.shares(a)
	listed := len(shares)
	if len(t.words) > 0 && listed == 0 && len(pairs) > 0 {
		return nil, Summary{}, errors.New("no word of the word list is in the script of the pairs")
	}
	tables := &tables{alphabet: a, weights: fitted}
	var cuts []cut
	tables.pieces, cuts = align(pairs, func(p pair) int { return 1 + int(math.Log2(1+shares[p.native]/repeatShare)) })
	summary := Summary{Pairs: len(cuts), Skipped: t.skipped + len(t.pairs) - len(cuts)}
	if len(cuts) == 0 {
		return nil, summary, errors.New("there are no pairs to learn from: each is a word in Latin letters, and the same word in another script")
	}
	tables.measureLetterCosts(cuts)
	tables.chooseChunks(cuts)
	for _, p := range pairs {
		shares[p.native] += 0
	}
	options := t.options.learning()
	tables.words, summary.Words = commonestWords(shares, options.Size/3)
	summary.Listed = min(listed, summary.Words)
	result, err := tables.transliterator(cuts, options)
	return result, summary, err
}

// transliterator learns profiles that fit in the size that the tables leave.
func (t *tables) transliterator(cuts []cut, options learn.Options) (*Transliterator, error) {
	const framing, leastProfiles = 200, 1024 // bytes: what the file adds to a classifier, and the classifier
	f, size := t.file(), options.Size
	options.Size -= int(f.Size()) + framing
	if options.Size < leastProfiles {
		return nil, fmt.Errorf("a transliterator does not fit in %d bytes", size)
	}
	classifier, err := t.learn(cuts, options)
	if err != nil {
		return nil, err
	}
	description, profiles := classifier.Marshal()
	f.SetClassifier(container.ClassifierName(0), description, profiles)
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	model, err := profile.FromBytes(data)
	if err != nil {
		return nil, err
	}
	return New(model)
}

// spelt returns the alphabet of the pairs, and the pairs in its symbols, sorted.
func (t *Trainer) spelt() (alphabet, []pair, error) {
	used := map[rune]bool{}
	for _, p := range t.pairs {
		for _, r := range p.native {
			used[r] = true
		}
	}
	a, err := newAlphabet(used)
	if err != nil {
		return nil, nil, err
	}
	var pairs []pair
	for _, p := range t.pairs {
		p.native = a.symbols(p.native)
		if p.native != "" {
			pairs = append(pairs, p)
		}
	}
	slices.SortFunc(pairs, func(x, y pair) int { return cmp.Or(cmp.Compare(x.native, y.native), cmp.Compare(x.roman, y.roman)) })
	return a, pairs, nil
}

// shares returns each listed word's share of running text.
func (t *Trainer) shares(a alphabet) map[string]float64 {
	// Sums of floats depend on their order.
	slices.SortFunc(t.words, func(x, y entry) int { return cmp.Compare(x.count, y.count) })
	shares, total := map[string]float64{}, 0.0
	for _, e := range t.words {
		if native := a.symbols(e.word); native != "" {
			count := e.count / t.words[len(t.words)-1].count // so that no sum overflows
			shares[native] += count
			total += count
		}
	}
	for word := range shares {
		shares[word] /= max(total, math.SmallestNonzeroFloat64)
	}
	return shares
}

// commonestWords returns the list that fits in room bytes, and its number of
// words. It deletes the others from shares.
func commonestWords(shares map[string]float64, room int) (list wordList, words int) {
	order := slices.SortedFunc(maps.Keys(shares), func(x, y string) int {
		return cmp.Or(cmp.Compare(shares[y], shares[x]), cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
	})
	for {
		list = newWordList(shares)
		if len(list) <= room {
			return list, len(order)
		}
		fit := int(int64(len(order)) * int64(room) / int64(len(list)))
		for _, word := range order[fit:] {
			delete(shares, word)
		}
		order = order[:fit]
	}
}

// measureLetterCosts notes how seldom each piece is written with each of its letters.
func (t *tables) measureLetterCosts(cuts []cut) {
	var uses [letters][choices]float64
	totals := map[string]float64{}
	for _, c := range cuts {
		for i, rank := range c.ranks {
			uses[c.roman[i]][rank] += float64(c.times)
			totals[t.pieces[c.roman[i]][rank]] += float64(c.times)
		}
	}
	for letter, pieces := range t.pieces {
		for rank, piece := range pieces {
			cost := math.Log2((totals[piece] + 5) / (uses[letter][rank] + 0.5))
			t.letterCosts[letter] = append(t.letterCosts[letter], byte(min(math.Round(eighths*cost), math.MaxUint8)))
		}
	}
}

// chooseChunks notes the commonest ways to write each symbol.
func (t *tables) chooseChunks(cuts []cut) {
	uses := map[link]float64{}
	var script transcript
	for _, c := range cuts {
		script.set(c, &t.pieces)
		for i, symbol := range script.native {
			uses[link{symbol, script.chunks[i]}] += float64(c.times)
		}
	}
	t.chunks = make([][]string, len(t.alphabet))
	commonest(t.chunks, uses, otherChunk)
}

// learn trains profiles to read each letter of the cuts, and to write each symbol.
func (t *tables) learn(cuts []cut, options learn.Options) (*learn.Classifier, error) {
	trainer, err := learn.NewTrainer(options)
	var c cut
	add := func(codes []hdc.Code, subject byte, rank int) {
		for i := 0; i < c.times && err == nil; i++ {
			err = trainer.Add(labelOf(column(subject, rank)), learn.Input{Codes: codes})
		}
	}
	var s search
	for _, c = range cuts {
		var h history
		for i, rank := range c.ranks {
			s.reading.moveTo(c.roman, i)
			add(s.reading.after(h), c.roman[i], int(rank))
			h = h.then(int(rank), t.pieces[c.roman[i]][rank])
		}
		s.transcript.set(c, &t.pieces)
		s.transcript.each(&s.writing, t.chunks, add)
	}
	if err != nil {
		return nil, err
	}
	classifier, _, err := trainer.Train()
	return classifier, err
}
