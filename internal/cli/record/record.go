// Package record reads texts, with or without labels, from files and folders in
// every format that the command takes.
//
// Reading has two halves, so that it scales across cores. [Reader.Next] runs in
// one goroutine at a time and only cuts the input into blocks of whole records.
// [Block.Batches] validates and parses a block, in any goroutine, into strings
// that point into the block.
package record

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unsafe"
)

// Limits on input. Past them reading stops, whether or not it is lenient.
const (
	MaxRecord   = 64 << 20 // bytes in a record
	MaxXMLDepth = 256      // nested XML elements
	MaxParts    = 1 << 20  // tokens in a sentence, cells or JSON values in a record, attributes in a tag, XML texts before their label
)

// A Kind says what a Record stands for.
type Kind uint8

// Only Data occurs in labelled input. The rest let a table be written out again.
const (
	Data    Kind = iota
	Broken       // could not be parsed, under Options.Lenient: it has only Raw
	Header       // a table's column names
	Filler       // a title or an empty row
	dropped      // never visited
)

// A Record is one text. Its strings and slices are valid until its Block is
// filled again, but Label and the strings in Tags are valid for ever.
type Record struct {
	Text  string
	Label string
	// Several says that the record has several labels, or none. Labels returns them.
	Several bool

	// Tokens and Tags are a CoNLL sentence. Text is the tokens joined, by spaces unless CoNLL-U says otherwise.
	Tokens, Tags []string

	Raw     string // the record as written, without End
	End     string // its line end; for CoNLL, the blank lines after it
	Missing int    // cells that a table's row lacks at its end
	Line    int    // where it starts, from 1
	Kind    Kind
}

// Texts appends each record's text to dst.
func Texts(dst []string, records []Record) []string {
	for i := range records {
		dst = append(dst, records[i].Text)
	}
	return dst
}

// A Source describes the file that a Block came from.
type Source struct {
	Name         string
	Format       Format
	Document     bool // the whole file is one record
	OneOfSeveral bool // other files are read before it or after

	Separator byte     // between a table's cells
	Quoted    bool     // a table's cells may be in quotes
	BOM       bool     // the file began with a byte-order mark
	Adds      []string // Options.Adds, renamed where the file uses a name already

	label        string // given by the file's folder
	amongFolders bool   // other files have other folders, so that theirs may well be the labels
	parser       parser
	legacy       bool // see Encoding.isLegacy
}

// Options say how to read. The zero value reads unlabelled text and takes
// everything else from each file's name and first lines.
type Options struct {
	Format   Format
	Encoding Encoding
	Unit     Unit

	// TextField and LabelField name a column, a JSON field (by a dotted path) or
	// an XML element. A column may also be given by its number, from 1.
	TextField, LabelField string
	// LabelSeparator divides the labels in one cell or string; empty finds out.
	// Several labels may also be columns of 0 and 1, which LabelField then lists.
	LabelSeparator string
	// SeveralLabels says to expect records with several labels, or none.
	SeveralLabels bool
	// Header says whether a table's first row names its columns; nil finds out.
	Header *bool
	// FolderLabels takes every label from the file's folder, and none from a field.
	FolderLabels bool
	// Stream learns the layout from the first line alone, so as not to wait for more.
	Stream bool

	// Labels, if not nil, makes a label part of every record and collects them.
	Labels *Labels
	// Adds names the fields that the caller will add to each record.
	Adds []string
	// Lenient passes over broken records and replaces invalid bytes.
	Lenient bool

	// Stdin is read for the path "-", and if there are no paths.
	Stdin io.Reader
	// Note, if not nil, is told of each guess that the user may want to overrule.
	Note func(message string)
	// Claim, if not nil, sees each file first, decompressed. It reports whether
	// it has read the file itself, and must only peek otherwise.
	Claim func(*bufio.Reader) (bool, error)
}

func (o *Options) labelled() bool { return o.Labels != nil }

func (o *Options) note(message string) {
	if o.Note != nil {
		o.Note(message)
	}
}

// A placedError is one that says where in the input it is.
type placedError struct{ error }

func (e placedError) Unwrap() error { return e.error }

// ErrorAt returns err, if it is not nil, as a fault at a line of the file, or in the whole of it for line 0.
func (s *Source) ErrorAt(line int, err error) error {
	switch _, placed := errors.AsType[placedError](err); {
	case err == nil || placed:
		return err
	case line == 0:
		return placedError{fmt.Errorf("%s: %w", s.Name, err)}
	}
	return placedError{fmt.Errorf("%s:%d: %w", s.Name, line, err)}
}

var (
	errLimit        = errors.New("over the limit")
	errTooLong      = fmt.Errorf("a record is %w of %d MB", errLimit, MaxRecord>>20)
	errTooManyParts = fmt.Errorf("a record is %w of %d tokens, values, attributes or elements", errLimit, MaxParts)
)

// tooManyParts reports whether a record is past MaxParts. A parser takes many bytes for each.
func tooManyParts(record string, separator byte) bool {
	return len(record) > MaxParts && strings.Count(record, string(separator)) > MaxParts
}

// view returns b as a string, without copying.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
