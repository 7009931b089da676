package fold

import (
	"html"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"
)

// Package html allocates its answers, and folding must not. So the answers are
// cached, up to more entities than real text has, even in Chinese.
const maxCachedEntities = 1 << 14

var (
	entityCache    sync.Map // from an entity to its rune, or to 0 if HTML has no such entity
	cachedEntities atomic.Int64
)

// unescape returns the character for the entity that s starts with, and the
// entity's length in bytes, which is 0 if there is none.
func unescape(s string) (char rune, length int) {
	const longestName = 32
	end := 1 + alnumLen(s[1:min(len(s), 1+longestName)], "#")
	if end < 3 || end == len(s) || s[end] != ';' {
		return 0, 0
	}
	char = entityChar(s[:end+1])
	if char == 0 {
		return 0, 0
	}
	return char, end + 1
}

func entityChar(entity string) rune {
	if char, ok := entityCache.Load(entity); ok {
		return char.(rune)
	}
	// An entity is one character, or a mathematical sign and its stroke. More means
	// that the name is unknown, or only starts with a known one, as "&notable;" does.
	var char rune
	text := html.UnescapeString(entity)
	if utf8.RuneCountInString(text) <= 2 {
		char, _ = utf8.DecodeRuneInString(text)
	}
	if cachedEntities.Add(1) <= maxCachedEntities {
		entityCache.Store(strings.Clone(entity), char)
	}
	return char
}
