// Package small is package langid with a 1 MB model. It has about half of the
// labels, and is nearly as accurate on sentences, but less so on a word or two.
//
// The model file is under CC BY-SA 4.0; see docs/models.md.
package small

import (
	_ "embed"

	"golang.org/x/text/language"

	"github.com/hdlang/hdlang/internal/builtin"
	"github.com/hdlang/hdlang/profile"
)

//go:embed model.hdl
var file []byte

var model = builtin.Lazy(file)

// Detect returns the language of text as a BCP 47 label, with the probability
// that it is right. The label is "und" if text is in no language that fits.
func Detect(text string) profile.Result { return model().Classify(text) }

// Model returns the model behind Detect, to rank languages, restrict them, give
// them priors or ask about one.
func Model() *profile.Model { return model() }

// Name returns the English name of a label, or "" if the model has no such label.
func Name(label string) string { return builtin.Name(model(), label) }

// Tag returns a label as a language tag, or language.Und if it is not one.
func Tag(label string) language.Tag { return builtin.Tag(label) }
