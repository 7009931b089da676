package record

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// A Format is a way to write records in a file.
type Format uint8

// The formats. Auto goes by the file's extension.
const (
	Auto Format = iota
	Lines
	TSV
	CSV
	JSONLines
	FastText
	CoNLL
	CoNLLU
	XML
)

var formatNames = []string{"auto", "lines", "tsv", "csv", "jsonl", "fasttext", "conll", "conllu", "xml"}

var extensions = map[string]Format{
	".txt": Lines, ".text": Lines,
	".tsv": TSV, ".tab": TSV,
	".csv":   CSV,
	".jsonl": JSONLines, ".ndjson": JSONLines, ".json": JSONLines,
	".ft": FastText, ".fasttext": FastText,
	".conll": CoNLL, ".conllu": CoNLLU,
	".xml": XML,
}

// UnmarshalText sets f from its name or from one of its extensions.
func (f *Format) UnmarshalText(name []byte) error {
	*f = extensions["."+strings.ToLower(string(name))]
	if *f != Auto {
		return nil
	}
	return choose(f, formatNames, name)
}

// HasTokens reports whether the format's records are sentences of tokens.
func (f Format) HasTokens() bool { return f == CoNLL || f == CoNLLU }

// FormatOf returns the format that a file's name stands for, or Auto.
func FormatOf(path string) Format {
	_, extension := SplitName(path)
	return extensions[extension]
}

// SplitName returns a file's base name and its extension in lower case, without
// the extension of any compression: "a/En.TSV.gz" gives "En" and ".tsv".
func SplitName(path string) (stem, extension string) {
	stem = filepath.Base(path)
	for {
		extension = filepath.Ext(stem)
		stem, extension = strings.TrimSuffix(stem, extension), strings.ToLower(extension)
		if extension != ".gz" && extension != ".zst" && extension != ".zstd" {
			return stem, extension
		}
	}
}

// A Unit says how much of a file of lines, or of XML, is one text.
type Unit uint8

// With AutoUnit a file is one text if it is XML of <comment> elements with no
// labels of their own, or if it is unlabelled text found in a folder.
const (
	AutoUnit Unit = iota
	RecordUnit
	FileUnit
)

var unitNames = []string{"auto", "record", "file"}

// UnmarshalText sets u from its name.
func (u *Unit) UnmarshalText(name []byte) error { return choose(u, unitNames, name) }

func choose[T ~uint8](value *T, names []string, name []byte) error {
	i := slices.Index(names, strings.ToLower(string(name)))
	if i < 0 {
		return fmt.Errorf("choose from %s", strings.Join(names, ", "))
	}
	*value = T(i)
	return nil
}

// An Encoding is that of files with no byte-order mark. The zero value is UTF-8.
type Encoding struct {
	name  string
	codec encoding.Encoding // nil for UTF-8, which needs no decoding
}

// UnmarshalText sets e from a name in the WHATWG Encoding Standard.
func (e *Encoding) UnmarshalText(name []byte) error {
	codec, err := htmlindex.Get(string(name))
	if err != nil {
		return fmt.Errorf("unknown encoding %q: use a name such as windows-1252, utf-16le or shift_jis", name)
	}
	if codec == unicode.UTF8 {
		codec = nil
	}
	*e = Encoding{string(name), codec}
	return nil
}
