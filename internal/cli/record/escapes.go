package record

import (
	"encoding/hex"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// appendUnescaped appends JSON with its \u escapes written as UTF-8, except those of
// ASCII and surrogates, so that it means the same. Python escapes all other
// letters by default, and fastjson takes longer over them than a model does.
func appendUnescaped(dst []byte, json string) []byte {
	const escapeBytes = len(`\u0000`)
	for json != "" {
		if json[0] != '\\' {
			plain, _, _ := strings.Cut(json, `\`)
			dst, json = append(dst, plain...), json[len(plain):]
			continue
		}
		var r rune
		var code [2]byte
		if len(json) >= escapeBytes && json[1] == 'u' {
			if _, err := hex.Decode(code[:], []byte(json[2:escapeBytes])); err == nil {
				r = rune(code[0])<<8 | rune(code[1])
			}
		}
		if r >= utf8.RuneSelf && !utf16.IsSurrogate(r) {
			dst, json = utf8.AppendRune(dst, r), json[escapeBytes:]
		} else {
			n := min(len(json), 2) // the second may be a backslash too
			dst, json = append(dst, json[:n]...), json[n:]
		}
	}
	return dst
}
