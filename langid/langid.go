// Package langid detects the language of a text among hundreds, with nothing to
// train or download. It embeds a 24 MB model; package small has the same API in
// 1 MB.
//
// The model file is under CC BY-SA 4.0. docs/models.md lists its labels, its
// accuracy and the data that it was trained on.
package langid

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
