package translit

import (
	"slices"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/container"
)

// tables are what a transliterator has besides profiles. They are the model's
// attachment: a version, the alphabet in UTF-8, each letter's pieces, each
// symbol's chunks and, to the end, the words.
type tables struct {
	alphabet    alphabet
	pieces      [letters][]string // the symbols that each letter can stand for, commonest first
	letterCosts [letters][]byte   // for each piece, how seldom it is written with this letter
	chunks      [][]string        // the letters that each symbol can be written as, commonest first
	words       wordList
	weights     weights // in a section of their own
}

// tablesVersion covers the attachment's layout and the codes of every context.
const tablesVersion = 1

// eighths is how many steps of a stored logarithm make a bit.
const eighths = 8

// file returns a transliterator's file that lacks only its classifier.
func (t *tables) file() *container.File {
	var w, weights container.Writer
	w.Int(tablesVersion)
	w.Text(string(t.alphabet[1:]))
	for letter, pieces := range t.pieces {
		w.Texts(pieces)
		w = append(w, t.letterCosts[letter]...)
	}
	for _, chunks := range t.chunks {
		w.Texts(chunks)
	}
	weights.Floats(t.weights.search[:]...)
	weights.Floats(t.weights.final[:]...)
	f := container.NewModel(Kind, container.FirstFolding)
	f.Sections[container.Attachment] = append(w, t.words...)
	f.Sections[container.Weights] = weights
	return f
}

func (t *tables) read(f *container.File) error {
	const largestWeight = 100
	r := f.Reader(container.Attachment)
	r.Version(tablesVersion)
	characters := r.Text()
	if !r.Require(utf8.RuneCountInString(characters) <= 255, "alphabet") {
		return r.Err()
	}
	t.alphabet = append(alphabet{boundary}, []rune(characters)...)
	last := len(t.alphabet) - 1
	for letter := range t.pieces {
		t.pieces[letter] = readAnswers(r, choices, maxPiece, 1, last)
		t.letterCosts[letter] = r.Take(int64(len(t.pieces[letter])))
	}
	for range t.alphabet {
		t.chunks = append(t.chunks, readAnswers(r, otherChunk, maxLetters, 0, letters-1))
	}
	t.words = r.Take(int64(r.Len()))
	if !r.Require(t.words.valid(last), "word list") {
		return r.Err()
	}
	r = f.Reader(container.Weights)
	r.Floats(t.weights.search[:], largestWeight)
	r.Floats(t.weights.final[:], largestWeight)
	return r.Close()
}

// readAnswers reads up to most pieces or chunks, each of at most longest bytes from low to high.
func readAnswers(r *container.Reader, most, longest, low, high int) []string {
	answers := r.Texts(most)
	for _, answer := range answers {
		r.Require(len(answer) <= longest && within([]byte(answer), low, high), "piece")
	}
	return answers
}

func within(b []byte, low, high int) bool {
	return !slices.ContainsFunc(b, func(c byte) bool { return int(c) < low || int(c) > high })
}
