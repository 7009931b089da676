package record

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	fastutf8 "github.com/segmentio/asm/utf8"
)

const replacement = "\uFFFD"

var errEncoding = errors.New("invalid bytes for the text's encoding: save the file as UTF-8, or name its encoding, as in --encoding windows-1252")

// A Block is a run of whole records from one file. The zero value is ready for Reader.Next.
type Block struct {
	Source *Source

	reader *Reader
	index  int
	buf    []byte
	data   string // buf, once it is valid
	line   int
	legacy bool
	parser parser // nil if records was filled directly

	record  Record   // the one being visited
	records []Record // those that are gathered before they are visited
	scratch []byte   // holds texts that differ from their spelling in buf
	cells   []cell
	tokens  []string
	tags    []string

	turn, nextTurn chan struct{}
}

func (b *Block) reset(r *Reader) {
	b.Shrink()
	b.Source, b.reader, b.index, b.parser = r.about, r, r.blocks, nil
	b.buf, b.scratch, b.records, b.tokens, b.tags = b.buf[:0], b.scratch[:0], b.records[:0], b.tokens[:0], b.tags[:0]
}

// Size returns about how many bytes of text b holds.
func (b *Block) Size() int { return len(b.buf) + len(b.scratch) }

// Shrink frees the memory of a block that grew for a long record, and so ends its records' life.
func (b *Block) Shrink() {
	if cap(b.buf)+cap(b.scratch) > 32*blockSize {
		*b = Block{}
	}
}

// Each visits the block's records in order, and stops at the first fault in them
// or error from visit.
func (b *Block) Each(visit func(*Record) error) error {
	labelled := b.reader.options.labelled()
	if b.parser != nil && !labelled {
		return b.parse(visit)
	}
	var err error
	if b.parser != nil {
		err = b.parse(b.gather)
	}
	if labelled {
		// Blocks take turns, so that the same spelling of a label wins at any thread count.
		<-b.turn
		if first := b.nameLabels(); first != nil {
			err = first
		}
		close(b.nextTurn)
	}
	for i := range b.records {
		if r := &b.records[i]; r.Kind == Data || !labelled {
			if err := visit(r); err != nil {
				return err
			}
		}
	}
	return err
}

func (b *Block) gather(r *Record) error {
	// A blank line in a label's file is no example of it.
	if r.Kind == Data && (b.Source.Format != Lines || !blank(r.Text)) {
		b.records = append(b.records, *r)
	}
	return nil
}

// nameLabels gives each record's label, or its tags, their one spelling.
func (b *Block) nameLabels() error {
	labels := b.reader.options.Labels
	labels.meet(b.records)
	for i := range b.records {
		r := &b.records[i]
		var err error
		switch {
		case r.Kind != Data:
		case b.Source.Format.HasTokens():
			for t := 0; t < len(r.Tags) && err == nil; t++ {
				r.Tags[t], err = labels.Name(r.Tags[t])
			}
		case r.Label == "" && b.Source.label != "":
			r.Label, err = labels.Name(b.Source.label)
		default:
			r.Label, err = labels.Name(r.Label)
		}
		if errors.Is(err, errTooManyLabels) {
			err = b.Source.ErrorAt(r.Line, err)
		} else if err != nil {
			err = b.reject(r, err)
		}
		if err != nil {
			b.records = b.records[:i]
			return err
		}
	}
	return nil
}

// parse validates the block and parses it, as far as it is valid.
func (b *Block) parse(visit func(*Record) error) error {
	b.data, b.record = view(b.buf), Record{}
	if fastutf8.Valid(b.buf) && (!b.legacy || !strings.Contains(b.data, replacement)) {
		return b.parser.parse(b, visit)
	}
	line, offset := b.line, 0
	for text := range strings.Lines(b.data) {
		if !utf8.ValidString(text) || b.legacy && strings.Contains(text, replacement) {
			if err := b.Fault(line, errEncoding); err != nil {
				if b.data = b.data[:b.parser.cut(b.data[:offset])]; b.data != "" {
					if earlier := b.parser.parse(b, visit); earlier != nil {
						return earlier
					}
				}
				return err
			}
		}
		line, offset = line+1, offset+len(text)
	}
	b.data = strings.ToValidUTF8(b.data, replacement)
	return b.parser.parse(b, visit)
}

// Fault returns cause as the error at a line of the block or, if reading is
// lenient, counts it and returns nil.
func (b *Block) Fault(line int, cause error) error {
	if !b.reader.options.Lenient {
		return b.Source.ErrorAt(line, fmt.Errorf("%w (--lenient goes on past such faults)", cause))
	}
	b.reader.faults.add(b.index, b.Source.ErrorAt(line, cause))
	return nil
}

// reject is Fault for a record, which it marks as Broken.
func (b *Block) reject(r *Record, cause error) error {
	r.Kind, r.Text, r.Label = Broken, "", ""
	return b.Fault(r.Line, cause)
}

// since returns what has been appended to b.scratch from start on. It stays
// valid when b.scratch grows, since the old array is left as it is.
func (b *Block) since(start int) string { return view(b.scratch[start:]) }
