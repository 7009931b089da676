package record

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	fastutf8 "github.com/segmentio/asm/utf8"
	"github.com/valyala/fastjson"
)

const (
	replacement = "\uFFFD"
	// batchSize is how many records a model is given at once, which is faster than one by one.
	batchSize = 64
)

var errEncoding = errors.New("invalid bytes for the text's encoding: save the file as UTF-8, or name its encoding, as in --encoding windows-1252")

// A parser reads one of the formats that are made of lines. All of a file's
// blocks share it, so it keeps its state in the block.
type parser interface {
	// cut returns how much of data, which starts with a record, is whole records.
	cut(data string) int
	// next takes the first record of b.data into r. An error means that the record is broken.
	next(b *Block, r *Record) error
}

// A Block is a run of whole records from one file. The zero value is ready for Reader.Next.
type Block struct {
	Source *Source

	reader *Reader
	index  int
	buf    []byte
	data   string // the part of buf that is still to be parsed
	line   int    // on which data starts

	records      []Record // the batch in hand
	scratch      []byte   // holds the texts that differ from their spelling in buf
	tokens, tags []string
	splitter     splitter
	json         fastjson.Parser
	unescaped    []byte // the JSON record in hand

	turn, nextTurn chan struct{} // see nameLabels
}

func (b *Block) reset(r *Reader) {
	b.Shrink()
	b.Source, b.reader, b.index = r.source, r, r.blocks
	b.buf, b.scratch, b.records = b.buf[:0], b.scratch[:0], b.records[:0]
	b.tokens, b.tags = b.tokens[:0], b.tags[:0]
}

// Size returns about how many bytes of text b holds.
func (b *Block) Size() int { return len(b.buf) + len(b.scratch) }

// Shrink frees the memory of a block that grew for a long record, and so ends its records' life.
func (b *Block) Shrink() {
	if cap(b.buf)+cap(b.scratch) > 32*blockSize {
		*b = Block{}
	}
}

func (b *Block) labelled() bool { return b.reader.options.labelled() }

// Batches visits the block's records in order, several at a time. It stops at
// the first fault in them, or error from visit.
func (b *Block) Batches(visit func([]Record) error) error {
	invalid := b.validate()
	for {
		fault := b.parseBatch()
		if b.labelled() {
			fault = cmp.Or(b.nameLabels(), fault)
		}
		err := cmp.Or(visit(b.records), fault)
		if err != nil || b.data == "" {
			return cmp.Or(err, invalid)
		}
		b.records = b.records[:0]
	}
}

// Each is Batches, a record at a time.
func (b *Block) Each(visit func(*Record) error) error {
	return b.Batches(func(records []Record) (err error) {
		for i := 0; i < len(records) && err == nil; i++ {
			err = visit(&records[i])
		}
		return err
	})
}

// Lines is Batches for a block of plain lines. It gives only their texts, as
// making a Record takes a good part of the time that a model needs for a word.
func (b *Block) Lines(visit func(texts []string)) error {
	invalid := b.validate()
	splitLines(b.data, visit)
	return invalid
}

// parseBatch fills b.records. Labelled records make one batch, as they are named together.
func (b *Block) parseBatch() error {
	for b.data != "" && (len(b.records) < batchSize || b.labelled()) {
		last := len(b.records)
		b.records = append(b.records, Record{Line: b.line})
		r := &b.records[last]
		err := b.Source.parser.next(b, r)
		if err != nil {
			r.Kind, r.Text, r.Label, r.Several = Broken, "", "", false
			err = b.Fault(r.Line, err)
		}
		if err != nil || r.Kind == dropped || r.Kind != Data && b.labelled() {
			b.records = b.records[:last]
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// validate sets b.data. If the block has invalid bytes, that is the records
// before them or, in lenient reading, all with those bytes replaced.
func (b *Block) validate() error {
	b.data = view(b.buf)
	undecodable := func(text string) bool { return b.Source.legacy && strings.Contains(text, replacement) }
	if fastutf8.Valid(b.buf) && !undecodable(b.data) {
		return nil
	}
	line, offset := b.line, 0
	for text := range strings.Lines(b.data) {
		if !utf8.ValidString(text) || undecodable(text) {
			if err := b.Fault(line, errEncoding); err != nil {
				b.data = b.data[:b.Source.parser.cut(b.data[:offset])]
				return err
			}
		}
		line, offset = line+1, offset+len(text)
	}
	b.data = strings.ToValidUTF8(b.data, replacement)
	return nil
}

// nameLabels gives each record's label, or its tags, their one spelling. Blocks
// take turns at it, so that the same spelling wins on any number of threads.
func (b *Block) nameLabels() error {
	<-b.turn
	defer close(b.nextTurn)
	labels, records := b.reader.options.Labels, b.records
	labels.meet(records)
	b.records = records[:0]
	for _, r := range records {
		err := labels.respell(&r, b.Source)
		if err == nil {
			b.records = append(b.records, r)
		} else if err := b.Fault(r.Line, err); err != nil {
			return err
		}
	}
	return nil
}

// Fault returns cause, if it is not nil, as the error at a line of the block or, if reading is
// lenient and cause is not a limit, counts it and returns nil.
func (b *Block) Fault(line int, cause error) error {
	if _, placed := errors.AsType[placedError](cause); placed || cause == nil || errors.Is(cause, errLimit) {
		return b.Source.ErrorAt(line, cause)
	}
	if !b.reader.options.Lenient {
		return b.Source.ErrorAt(line, fmt.Errorf("%w (--lenient goes on past such faults)", cause))
	}
	b.reader.faults.add(b.index, b.Source.ErrorAt(line, cause))
	return nil
}

// takeLine removes the first line of b.data.
func (b *Block) takeLine() (line, end string) {
	line, end, b.data = cutLine(b.data)
	b.line++
	return line, end
}

// since returns what has been appended to b.scratch from start on. It stays
// valid when b.scratch grows, since the old array is left as it is.
func (b *Block) since(start int) string { return view(b.scratch[start:]) }
