// Package kn writes romanised Kannada in the Kannada script. It embeds a 3 MB model.
//
// The model file is under CC BY-SA 4.0. docs/transliteration.md gives its
// accuracy and the data that it was trained on.
package kn

import (
	_ "embed"

	"github.com/hdlang/hdlang/internal/builtin"
	"github.com/hdlang/hdlang/translit"
)

// The labels that the language detectors give to what is written, and to what is read.
const (
	Language  = "kn"
	Romanised = "kn-Latn"
)

//go:embed model.hdl
var file []byte

// Transliterator returns the transliterator for Kannada.
func Transliterator() *translit.Transliterator { return open() }

var open = builtin.LazyAs(file, translit.New)
