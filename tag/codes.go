package tag

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/ngram"
)

// settings decide the codes of a token. A tagger's file holds them field by field.
type settings struct {
	Seed   uint64
	Orders ngram.Orders
	Fold   fold.Mode
	Words  bool
	Pairs  bool
}

// An encoder turns the tokens of a sentence into sparse codes.
type encoder struct {
	settings
	grams *hdc.SparseEncoder
}

func newEncoder(s settings) encoder {
	grams, _ := hdc.NewSparseEncoder(s.Seed, hdc.SparseFeatures{Orders: s.Orders.List()}) // any 16 bits are valid orders
	return encoder{s, grams}
}

// A role is what a code is to the token that is being tagged. It is bound to
// the code, so that a word and the same word next door set different
// bits. Saved taggers depend on the numbering.
type role uint32

const (
	asWord role = iota + 1
	asWordAgain
	asWritten
	asShape
	asShapes
	asLength
	asPrevious
	asNext
	asSecondPrevious
	asSecondNext
	asPreviousPair
	asNextPair
	asPreviousEnding
	asNextEnding
	asPreviousShape
	asNextShape
	asSkeleton
)

func bind(a, b hdc.Code) hdc.Code {
	x := (bits.RotateLeft32(a, 13) ^ b) * 0x9E3779B1
	return (x ^ x>>15) * 0x85EBCA6B
}

func (r role) of(code hdc.Code) hdc.Code { return bind(code, uint32(r)*0x27D4EB2F) }

func bindAll(code hdc.Code, chars []rune) hdc.Code {
	for _, c := range chars {
		code = bind(code, uint32(c))
	}
	return code
}

// longestToken is how many of a token's bytes are encoded.
const longestToken = 128

// A form is what is known of a token alone. The zero value stands beyond the
// ends of a sentence.
type form struct {
	word, ending, shape hdc.Code
	start, end          int // of its spelling, in the sentence's codes
}

// A sentence holds the encoded tokens.
type sentence struct {
	forms  []form
	codes  []hdc.Code
	buffer []hdc.Code
	folder fold.Folder
}

func (s *sentence) reset() { s.forms, s.codes = s.forms[:0], s.codes[:0] }

// encode sets s to the tokens.
func (e *encoder) encode(s *sentence, tokens []string) {
	s.reset()
	for _, token := range tokens {
		e.add(s, token)
	}
}

// add encodes the sentence's next token.
func (e *encoder) add(s *sentence, token string) {
	token = token[:min(len(token), longestToken)]
	chars, _, _ := s.folder.Next(token, e.Fold)
	seed := uint32(e.Seed) + 1
	f := form{word: bindAll(seed, chars), ending: bindAll(seed, chars[max(len(chars)-4, 0):]), shape: shapeOf(seed, token), start: len(s.codes)}
	s.codes = e.grams.AppendCodes(s.codes, chars)
	if e.Words {
		s.codes = append(s.codes, asWord.of(f.word), asWordAgain.of(f.word), asSkeleton.of(skeletonOf(seed, chars)))
	}
	s.codes = append(s.codes, asLength.of(uint32(min(len(chars), 14))))
	f.end = len(s.codes)
	s.forms = append(s.forms, f)
}

// skeletonOf binds a word without its inner vowels and doubled letters, which
// vary most in romanised spelling: nahi, nahii and nhi are alike.
func skeletonOf(code hdc.Code, chars []rune) hdc.Code {
	for i := 1; i < len(chars); i++ {
		if c := chars[i]; c != chars[i-1] && (i == 1 || !strings.ContainsRune("aeiou", c)) {
			code = bind(code, uint32(c))
		}
	}
	return code
}

// shapeOf binds the classes of a token's characters, each run as at most two:
// McDonald's is AaAaa'a.
func shapeOf(code hdc.Code, token string) hdc.Code {
	var last, beforeLast rune
	for _, r := range token {
		switch {
		case unicode.IsUpper(r):
			r = 'A'
		case unicode.IsLetter(r):
			r = utf8.MaxRune + rune(fold.ScriptOf(r))
		case unicode.IsDigit(r):
			r = '0'
		case unicode.IsMark(r):
			continue
		case r == '’':
			r = '\''
		case r >= utf8.RuneSelf:
			r = '*'
		}
		if r != last || r != beforeLast {
			code = bind(code, uint32(r))
		}
		last, beforeLast = r, last
	}
	return code
}

func (s *sentence) form(i int) form {
	if i < 0 || i >= len(s.forms) {
		return form{}
	}
	return s.forms[i]
}

// spelling returns the codes of token i's letters, whatever their case.
func (s *sentence) spelling(i int) []hdc.Code { return s.codes[s.forms[i].start:s.forms[i].end] }

// context returns the codes of token i as it is written and where it stands.
// They are valid until the next call.
func (e *encoder) context(s *sentence, i int) []hdc.Code {
	f, previous, next := s.forms[i], s.form(i-1), s.form(i+1)
	codes := s.buffer[:0]
	codes = append(codes, s.spelling(i)...)
	codes = append(codes,
		asShape.of(f.shape), asShapes.of(bind(bind(previous.shape, f.shape), next.shape)),
		asPreviousShape.of(bind(previous.shape, f.shape)), asNextShape.of(bind(next.shape, f.shape)),
		asPreviousEnding.of(previous.ending), asNextEnding.of(next.ending))
	if e.Words {
		codes = append(codes, asWritten.of(bind(f.word, f.shape)), asPrevious.of(previous.word), asNext.of(next.word),
			asSecondPrevious.of(s.form(i-2).word), asSecondNext.of(s.form(i+2).word))
	}
	if e.Pairs {
		codes = append(codes, asPreviousPair.of(bind(previous.word, f.word)), asNextPair.of(bind(next.word, f.word)))
	}
	s.buffer = codes
	return codes
}
