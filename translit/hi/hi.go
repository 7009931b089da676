// Package hi writes romanised Hindi in Devanagari. It embeds a 3 MB model.
//
// The model file is under CC BY-SA 4.0. docs/transliteration.md gives its
// accuracy and the data that it was trained on.
package hi

import (
	_ "embed"

	"github.com/hdlang/hdlang/internal/builtin"
	"github.com/hdlang/hdlang/translit"
)

// The labels that the language detectors give to what is written, and to what is read.
const (
	Language  = "hi"
	Romanised = "hi-Latn"
)

//go:embed model.hdl
var file []byte

// Transliterator returns the transliterator for Hindi.
func Transliterator() *translit.Transliterator { return open() }

var open = builtin.LazyAs(file, translit.New)
