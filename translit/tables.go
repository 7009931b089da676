package translit

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/hdlang/hdlang/profile"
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
}

// tablesVersion covers the attachment's layout and the codes of every context.
const tablesVersion = 1

// eighths is how many steps of a stored logarithm make a bit.
const eighths = 8

func appendString(b []byte, s string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(s))), s...)
}

func appendStrings(b []byte, list []string) []byte {
	b = append(b, byte(len(list)))
	for _, s := range list {
		b = appendString(b, s)
	}
	return b
}

func (t *tables) marshal() []byte {
	b := appendString([]byte{tablesVersion}, string(t.alphabet[1:]))
	for letter, pieces := range t.pieces {
		b = append(appendStrings(b, pieces), t.letterCosts[letter]...)
	}
	for _, chunks := range t.chunks {
		b = appendStrings(b, chunks)
	}
	return append(b, t.words...)
}

// A reader takes an attachment apart. Once it is broken it gives only zeros.
type reader struct {
	data   []byte
	broken bool
}

func (r *reader) take(n int) (b []byte) {
	if r.broken = r.broken || n > len(r.data); !r.broken {
		b, r.data = r.data[:n], r.data[n:]
	}
	return b
}

func (r *reader) count(most int) int {
	n, size := binary.Uvarint(r.data)
	if r.broken = r.broken || size <= 0 || n > uint64(most); r.broken {
		return 0
	}
	r.data = r.data[size:]
	return int(n)
}

// strings reads a list of strings, each of at most longest bytes from low to high.
func (r *reader) strings(most, longest, low, high int) []string {
	list := make([]string, r.count(most))
	for i := range list {
		b := r.take(r.count(longest))
		list[i], r.broken = string(b), r.broken || !within(b, low, high)
	}
	return list
}

func within(b []byte, low, high int) bool {
	return !slices.ContainsFunc(b, func(c byte) bool { return int(c) < low || int(c) > high })
}

func (t *tables) unmarshal(data []byte) error {
	r := reader{data: data}
	version := r.count(255)
	if version > tablesVersion {
		return profile.ErrNewer
	}
	t.alphabet = append(alphabet{boundary}, []rune(string(r.take(r.count(255*utf8.UTFMax))))...)
	last := len(t.alphabet) - 1
	for letter := range t.pieces {
		t.pieces[letter] = r.strings(choices, maxPiece, 1, last)
		t.letterCosts[letter] = r.take(len(t.pieces[letter]))
	}
	for range t.alphabet {
		t.chunks = append(t.chunks, r.strings(otherChunk, maxLetters, 0, letters-1))
	}
	if t.words = r.data; r.broken || version == 0 || last > 255 || !t.words.valid(last) {
		return fmt.Errorf("%w: bad tables", profile.ErrCorrupt)
	}
	return nil
}
