package translit

import (
	"slices"
	"strings"

	"github.com/hdlang/hdlang/hdc"
)

// Reading favours the spellings that were common in the pairs. Writing asks the
// opposite question, how likely a native word is to be romanised just so, and
// leaves it to the word list to say which words are common.

// otherChunk is the rank of every chunk that is not among a symbol's commonest.
const otherChunk = choices - 1

// A transcript is a cut seen from the native side: each symbol has a chunk of
// the roman word, which may be empty.
type transcript struct {
	native []byte
	chunks []string
}

// set gives each letter to the symbol of its piece that it most often stands for
// alone. A letter with no piece joins the letter before it, or else the one after.
func (t *transcript) set(c cut, pieces *[letters][]string) {
	t.native, t.chunks = t.native[:0], t.chunks[:0]
	start, owner := 0, -1 // of the chunk that is growing
	for i, rank := range c.ranks {
		known := pieces[c.roman[i]]
		if piece := known[rank]; piece != "" {
			if owner >= 0 {
				start = i
			}
			owner = len(t.native) + mainSymbol(piece, known)
			for j := range len(piece) {
				t.native, t.chunks = append(t.native, piece[j]), append(t.chunks, "")
			}
		}
		if owner >= 0 {
			t.chunks[owner] = c.roman[start : i+1]
		}
	}
}

func mainSymbol(piece string, known []string) int {
	if len(piece) > 1 {
		for _, other := range known {
			if len(other) == 1 {
				if i := strings.IndexByte(piece, other[0]); i >= 0 {
					return i
				}
			}
		}
	}
	return 0
}

var nativeWindows = []window{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 0}, {1, 1}, {1, 2}, {2, 0}, {2, 1}, {2, 2}}

// each visits the transcript's symbols, with their codes and their chunks' ranks.
func (t *transcript) each(c *context, chunks [][]string, visit func(codes []hdc.Code, symbol byte, rank int)) {
	var behind, ranks run
	for i, symbol := range t.native {
		var ahead run
		for j := min(len(t.native)-1, i+3); j > i; j-- {
			ahead = ahead.push(t.native[j])
		}
		c.reset(writing, symbol)
		c.addWindows(0, nativeWindows, behind, ahead)
		c.add(12, behind.nearest(1), ranks.nearest(1))
		c.add(13, behind.nearest(2), ranks.nearest(2))
		c.add(14, behind.nearest(1)<<8|ahead.nearest(1), ranks.nearest(1))
		c.add(15, run(min(i, 3)), run(min(len(t.native)-i, 5)))
		c.add(16, (ahead >> 8).nearest(1), 0)
		// People keep to one way of writing within a word.
		for s, r := behind.nearest(6), ranks; s != 0; s, r = s>>8, r>>8 {
			c.add(17, s.nearest(1), r.nearest(1))
		}
		rank := slices.Index(chunks[symbol], t.chunks[i])
		if rank < 0 {
			rank = otherChunk
		}
		visit(c.codes, symbol, rank)
		behind, ranks = behind.push(symbol), ranks.push(byte(rank))
	}
}
