// Command whatlang is whatlanggo as a filter.
package main

import (
	"cmp"

	"github.com/abadojack/whatlanggo"

	"github.com/hdlang/hdlang/bench/internal/filter"
)

func main() {
	var codes []string
	codeOf := map[whatlanggo.Lang]string{} // Iso6391 builds a map on every call
	for language := range whatlanggo.Langs {
		codeOf[language] = cmp.Or(language.Iso6391(), language.Iso6393())
		codes = append(codes, codeOf[language])
	}
	filter.Main(codes, func(text string) string { return cmp.Or(codeOf[whatlanggo.DetectLang(text)], "und") })
}
