// Package fold turns text into the characters that are encoded: NFKC, lower
// case, no markup, one space between words, and a stretched letter only once.
//
// Nearly all text folds a character at a time, through a table that a vector
// kernel reads. The table also marks where that is not enough: at what may be
// markup, and at characters that normalisation joins or splits. There the
// Folder steps back to the start of the word or character and goes slowly.
package fold

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hdlang/hdlang/internal/simd"
)

// A Mode says what folding keeps. Saved models depend on the numbering.
type Mode uint8

// The modes.
const (
	Letters Mode = iota + 1 // letters and their marks
	Symbols                 // also digits, punctuation, emoji and hashtags
	ASCII                   // a to z, with no other rule applied
)

// Window is about the most bytes of text that are folded, and bundled, at once.
const Window = 4096

// stops marks the table entries at which the kernel leaves off.
const stops = simd.FoldStops

// The faster tables for plain ASCII, without symbols and with them.
var asciiLetters, asciiSymbols = table.ASCII(false), table.ASCII(true)

// A Folder holds the buffers for folding. The zero value is ready.
type Folder struct {
	chars   []rune
	scripts uint32
	mode    Mode
	iter    norm.Iter
}

// Next folds the first window of text, and returns it with the text that is
// left. chars starts and ends with a space, is a lone space if there is nothing
// to encode, and is valid until the next call. scripts has a bit for each Script
// in chars, and perhaps for others.
func (f *Folder) Next(text string, mode Mode) (chars []rune, scripts uint32, rest string) {
	rest = text[f.Read(text, mode):]
	chars, scripts = f.Chars()
	return chars, scripts, rest
}

// Read is the first half of Next, and returns how many bytes it took. A caller
// with several Folders can give this one's stores time to land before Chars.
func (f *Folder) Read(text string, mode Mode) int {
	f.chars, f.scripts, f.mode = append(f.chars[:0], ' '), 0, mode
	i, limit := 0, len(text)
	if limit > Window {
		limit = Cut(text, Window)
	}
	if mode == ASCII {
		f.ascii(text[:limit])
		return limit
	}
	for i < limit {
		f.grow(limit - i + 1)
		stop := i
		if simd.ASCIIPays(limit - i) {
			stop += f.decodeASCII(text[i:limit])
		}
		n := len(f.chars)
		read, written, scripts := simd.Decode(f.chars[n:cap(f.chars)], text[stop:limit], table, mode == Symbols)
		f.chars = f.chars[:n+written]
		f.scripts |= scripts
		stop += read
		if stop == limit {
			i = limit
			break
		}
		restart := stop - f.stepBack(text[i:stop], text[stop])
		i = f.slowly(text, restart, stop, limit)
	}
	f.chars = append(f.chars, ' ')
	return i
}

// decodeASCII folds the plain ASCII that starts text, and returns how many bytes it took.
func (f *Folder) decodeASCII(text string) int {
	ascii := &asciiLetters
	if f.mode == Symbols {
		ascii = &asciiSymbols
	}
	n, scripts := ascii.Decode(f.chars[len(f.chars):cap(f.chars)], text)
	f.chars = f.chars[:len(f.chars)+n]
	f.scripts |= scripts
	return n
}

// Chars is the second half of Next.
func (f *Folder) Chars() (chars []rune, scripts uint32) {
	if f.mode == ASCII {
		return f.chars, 1 << Latin
	}
	f.grow(0)
	return simd.Squeeze(f.chars), f.scripts
}

func (f *Folder) grow(n int) {
	if cap(f.chars)-len(f.chars) < n+simd.Slack {
		f.chars = slices.Grow(f.chars, n+simd.Slack)
	}
}

// Cut returns where to divide a text that is longer than limit: at a space in
// the second half, or failing that between characters.
func Cut(text string, limit int) int {
	if i := strings.LastIndexAny(text[limit/2:limit], " \n"); i >= 0 {
		return limit/2 + i
	}
	end := limit
	for end > limit-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}

func (f *Folder) ascii(text string) {
	for i := range len(text) {
		if c := text[i]; isLetter(c) {
			f.chars = append(f.chars, rune(c|0x20))
		} else {
			f.space()
		}
	}
	f.space()
}

func (f *Folder) space() {
	if f.chars[len(f.chars)-1] != ' ' {
		f.chars = append(f.chars, ' ')
	}
}

// isGraphic reports whether c is a visible ASCII character.
func isGraphic(c byte) bool { return c > ' ' && c < utf8.RuneSelf }

// stepBack undoes the end of what the kernel did, as far as the next byte may
// change it, and returns that many bytes.
func (f *Folder) stepBack(done string, next byte) int {
	if done == "" {
		return 0
	}
	if next >= utf8.RuneSelf {
		r, size := utf8.DecodeLastRuneInString(done)
		if entry(r)&simd.FoldRune != 0 {
			f.chars = f.chars[:len(f.chars)-1]
		}
		return size
	}
	n := 0
	for n < len(done) && isGraphic(done[len(done)-1-n]) {
		n++
	}
	f.chars = f.chars[:len(f.chars)-n]
	return n
}

// slowly folds text from i, past stop and on to where the kernel can take over,
// and returns that place. Only markup takes it much past limit.
func (f *Folder) slowly(text string, i, stop, limit int) int {
	for i < limit {
		c := text[i]
		if i > stop && kernelResumes(text[i-1], c) {
			break
		}
		if isGraphic(c) {
			kind, n := Markup(text, i)
			if f.replaces(kind) {
				f.replace(kind, text[i:i+n])
				i += n
				continue
			}
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		e := entry(r)
		isInvalid := size == 1 && c >= utf8.RuneSelf
		isPlainSymbol := e&simd.FoldSymbol != 0 && (e&stops == 0 || isGraphic(c))
		if isInvalid || isPlainSymbol || e&stops == 0 && !mayJoin(text[i+size:]) {
			f.put(e)
			i += size
		} else {
			i += f.normalise(text[i:])
		}
	}
	return i
}

// kernelResumes reports whether the kernel can start at the byte next. It cannot
// within what may be markup, nor at a character of four bytes.
func kernelResumes(previous, next byte) bool {
	return next < 0xF0 && (!isGraphic(next) || !isGraphic(previous))
}

// mayJoin reports whether normalisation may join the start of s to what precedes it.
func mayJoin(s string) bool {
	if s == "" || s[0] < utf8.RuneSelf {
		return false
	}
	r, _ := utf8.DecodeRuneInString(s)
	return entry(r)&(stops|simd.FoldCloses) != 0
}

// normalise folds the first character of s with those that join it, and
// returns their length.
func (f *Folder) normalise(s string) int {
	_, n := utf8.DecodeRuneInString(s)
	for n < lookahead && mayJoin(s[n:]) && !norm.NFKC.PropertiesString(s[n:]).BoundaryBefore() {
		_, size := utf8.DecodeRuneInString(s[n:])
		n += size
	}
	f.iter.InitString(norm.NFKC, s[:n])
	for !f.iter.Done() {
		segment := f.iter.Next()
		for len(segment) > 0 {
			r, size := utf8.DecodeRune(segment)
			f.put(entry(r))
			segment = segment[size:]
		}
	}
	f.iter.InitString(norm.NFKC, "") // keep no hold on the caller's text
	return n
}

// replaces reports whether the mode treats a kind as markup, and not as text.
func (f *Folder) replaces(kind Kind) bool {
	switch kind {
	case Plain:
		return false
	case Hashtag, Shortcode, Identifier:
		return f.mode == Letters
	}
	return true
}

// replace writes what stands for a piece of markup.
func (f *Folder) replace(kind Kind, markup string) {
	switch {
	case kind == Entity:
		r, _ := unescape(markup)
		f.put(entry(r))
	case kind == Tag || f.mode == Letters:
		f.space()
	case kind == Mention:
		f.chars = append(f.chars, ' ', '@', ' ')
	case kind == Address:
		f.chars = append(f.chars, ' ', ':', '/', '/', ' ')
	}
}

// put writes the character of a table entry.
func (f *Folder) put(entry uint32) {
	f.scripts |= 1 << (entry >> simd.FoldScript % Scripts)
	if entry&simd.FoldSymbol != 0 && f.mode == Letters {
		f.chars = append(f.chars, ' ')
	} else if r := rune(entry & simd.FoldRune); r != 0 {
		f.chars = append(f.chars, r)
	}
}
