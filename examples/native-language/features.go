package main

import (
	"hash/crc32"
	"strings"
	"unicode"

	"github.com/hdlang/hdlang/hdc"
)

// The kinds of feature. Each has a classifier of its own in the ensemble.
var kinds = []string{"character n-grams", "word n-grams", "parts of speech", "words that English lacks"}

// features returns a text's codes of each kind.
func (e *english) features(text string) [][]hdc.Code {
	var words, parts, lacking []string
	for _, token := range e.tagger.Tag(text).Tokens {
		word := strings.ToLower(strings.ReplaceAll(token.Text, "’", "'"))
		words, parts = append(words, word), append(parts, token.Tag)
		if !e.words[word] && strings.ContainsFunc(word, unicode.IsLetter) {
			lacking = append(lacking, word)
		}
	}
	return [][]hdc.Code{
		ngrams(strings.Split(text, ""), 5),
		ngrams(words, 2),
		ngrams(parts, 3),
		ngrams(lacking, 1),
	}
}

// ngrams returns a code for each run of up to longest items.
func ngrams(items []string, longest int) []hdc.Code {
	hashes := make([]hdc.Code, len(items))
	for i, item := range items {
		hashes[i] = crc32.ChecksumIEEE([]byte(item))
	}
	var codes []hdc.Code
	for first := range hashes {
		var code hdc.Code
		for _, hash := range hashes[first:min(first+longest, len(hashes))] {
			code = (code ^ code>>15 ^ hash) * 0x9e3779b1
			codes = append(codes, code)
		}
	}
	return codes
}
