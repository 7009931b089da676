package builtin

import (
	"golang.org/x/text/language"

	"github.com/hdlang/hdlang/profile"
)

// Name returns the English name of a detector's answer, or "".
func Name(detector *profile.Model, label string) string {
	if label == profile.Und {
		return "Undetermined"
	}
	return detector.Name(label)
}

// Tag returns a label as a language tag, or language.Und if any part of it is not one.
func Tag(label string) language.Tag {
	tag, err := language.Raw.Parse(label)
	if err != nil {
		return language.Und
	}
	return tag
}
