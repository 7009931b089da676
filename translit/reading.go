package translit

import "github.com/hdlang/hdlang/hdc"

// A readingContext is a letter with the letters on both sides of it, and the
// pieces that were chosen before it.
type readingContext struct {
	context
	behind, ahead run
	fixed         int // how many codes do not depend on those pieces
}

// A history is the pieces chosen so far.
type history struct{ ranks, symbols run }

func (h history) then(rank int, piece string) history {
	h.ranks = h.ranks.push(byte(rank))
	for i := range len(piece) {
		h.symbols = h.symbols.push(piece[i])
	}
	return h
}

var (
	letterWindows = []window{
		{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}, {1, 0}, {1, 1}, {1, 2}, {1, 3},
		{2, 0}, {2, 1}, {2, 2}, {2, 3}, {3, 0}, {3, 1}, {4, 1},
	}
	pieceWindows  = []window{{1, 0}, {1, 1}, {1, 2}, {2, 0}, {2, 1}, {3, 0}, {4, 0}}
	symbolWindows = []window{{1, 0}, {1, 1}, {2, 0}, {2, 1}, {3, 0}, {4, 0}}
)

func isVowel(letter byte) bool {
	const vowels = 1 | 1<<('e'-'a') | 1<<('i'-'a') | 1<<('o'-'a') | 1<<('u'-'a')
	return vowels>>letter&1 != 0
}

// A side is the letters to one side of another. The coarser views of them carry
// over to words that were never seen.
type side struct {
	letters    run // from 1, so that 0 is beyond the word
	consonants run
	vowels     run // with all consonants alike
	shape      run // with all vowels alike too
}

func (s *side) push(letter byte) {
	s.letters = s.letters.push(letter + 1)
	if isVowel(letter) {
		s.vowels, s.shape = s.vowels.push(letter+1), s.shape.push(1)
	} else {
		s.consonants, s.vowels, s.shape = s.consonants.push(letter+1), s.vowels.push(0xff), s.shape.push(2)
	}
}

// habits tell, from the letters away from roman[i], a writer who doubles long
// vowels or marks dentals from one who does not, and an English loan from a native word.
func habits(roman string, i int) (set run) {
	for j := 1; j < len(roman); j++ {
		a, b, vowels := roman[j-1]+'a', roman[j]+'a', isVowel(roman[j-1]) && isVowel(roman[j])
		switch {
		case j == i || j == i+1:
		case a == 'a' && b == 'a':
			set |= 1
		case vowels && a == b:
			set |= 2
		case a == 't' && b == 'h':
			set |= 4
		case a == 'c' && b != 'h', a == 'f', a == 'x', vowels && a != 'a':
			set |= 8
		}
	}
	return set
}

// moveTo encodes the letters round roman[i].
func (c *readingContext) moveTo(roman string, i int) {
	var behind, ahead side
	var end run
	for j := range len(roman) {
		end = end.push(roman[j] + 1)
		if j < i {
			behind.push(roman[j])
		}
		if k := len(roman) - 1 - j; k > i {
			ahead.push(roman[k])
		}
	}
	c.reset(reading, roman[i])
	c.behind, c.ahead = behind.letters, ahead.letters
	c.addWindows(0, letterWindows, c.behind, c.ahead)
	c.add(20, behind.shape.nearest(3), ahead.shape.nearest(3))
	c.add(21, behind.shape.nearest(1), ahead.vowels.nearest(4))
	c.add(22, behind.vowels.nearest(3), ahead.vowels.nearest(2))
	c.add(23, run(min(i, 5)), run(min(len(roman)-1-i, 7)))
	c.add(24, behind.consonants.nearest(1), ahead.consonants.nearest(1))
	c.add(25, behind.consonants.nearest(2), c.ahead.nearest(1))
	c.add(26, c.behind.nearest(1), ahead.consonants.nearest(2))
	c.add(27, behind.consonants.nearest(1), ahead.consonants.nearest(3))
	style := habits(roman, i)
	c.add(30, style, 0)
	c.add(31, style, c.ahead.nearest(1))
	c.add(32, end.nearest(1), c.ahead.nearest(1))
	c.add(33, end.nearest(2), 0)
	c.fixed = len(c.codes)
}

// after returns the letter's codes, given the pieces before it.
func (c *readingContext) after(h history) []hdc.Code {
	c.codes = c.codes[:c.fixed]
	for i, w := range pieceWindows {
		c.add(40+i, c.behind.nearest(w.behind)<<16|c.ahead.nearest(w.ahead), h.ranks.nearest(w.behind))
	}
	c.addWindows(50, symbolWindows, h.symbols, c.ahead)
	for earlier := h.symbols >> 8; earlier != 0; earlier >>= 8 {
		c.add(60, earlier.nearest(1), 0)
	}
	return c.codes
}
