// Command lingua is lingua-go as a filter, with its defaults: high accuracy, and
// each model loaded when it is first needed.
package main

import (
	"strings"

	"github.com/pemistahl/lingua-go"

	"github.com/hdlang/hdlang/bench/internal/filter"
)

func code(language lingua.Language) string { return strings.ToLower(language.IsoCode639_1().String()) }

func main() {
	var codes []string
	for _, language := range lingua.AllLanguages() {
		codes = append(codes, code(language))
	}
	detector := lingua.NewLanguageDetectorBuilder().FromAllLanguages().Build()
	filter.Main(codes, func(text string) string {
		if language, ok := detector.DetectLanguageOf(text); ok {
			return code(language)
		}
		return "und"
	})
}
