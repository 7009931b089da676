package fold

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind is a sort of markup: text that is in no language.
type Kind uint8

// The kinds of markup.
const (
	Plain      Kind = iota // no markup
	Address                // a URL, host name, e-mail address or file path
	Mention                // @name
	Hashtag                // #topic
	Tag                    // <b>, or a whole script or style element
	Entity                 // &amp;
	Shortcode              // :smile: or :D
	Identifier             // 7C41E09B or snake_case
)

// lookahead bounds the scans that may fail, to keep folding linear.
const lookahead = 128

// Markup returns the kind and length in bytes of the markup that starts at
// text[i], if any does. Only tags and entities can start within a word.
func Markup(text string, i int) (Kind, int) {
	s := text[i:]
	kind, n := Plain, 0
	switch c := s[0]; {
	case c == '<':
		kind, n = Tag, tagLen(s)
	case c == '&':
		_, n = unescape(s)
		kind = Entity
	case c == ':' || c == ';':
		kind, n = Shortcode, shortcodeLen(s)
	case i > 0 && isAlnum(text[i-1]): // within a word
	case c == '@':
		kind, n = Mention, nameLen(s)
	case c == '#':
		kind, n = Hashtag, nameLen(s)
	case isAddress(s) || isBareHost(s):
		kind, n = Address, addressLen(s)
	case isAlnum(c):
		kind, n = Identifier, identifierLen(s)
	}
	if n == 0 {
		return Plain, 0
	}
	return kind, n
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }
func isDigit(c byte) bool  { return c-'0' < 10 }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }

// alnumLen returns how many bytes at the start of s are letters, digits or in extra.
func alnumLen(s, extra string) int {
	for i := range len(s) {
		if !isAlnum(s[i]) && (s[i] == ' ' || strings.IndexByte(extra, s[i]) < 0) {
			return i
		}
	}
	return len(s)
}

// ahead returns as much of s as a scan that may fail is allowed to read.
func ahead(s string) string { return s[:min(len(s), lookahead)] }

// nameLen measures @name or #name. Chinese and Japanese put no space after one,
// so a name that starts in another script ends where theirs begins, and one
// that would take in a whole clause is no name.
func nameLen(s string) int {
	const longestHan = 12
	end, han := 1, 0
	for end < len(s) {
		r, size := utf8.DecodeRuneInString(s[end:])
		isHan := ScriptOf(r) == Han
		if isHan && han == 0 && end > 1 {
			break
		}
		joinsHandle := s[0] == '@' && end > 1 && strings.ContainsRune(".-@", r) && end+1 < len(s) && isAlnum(s[end+1])
		if !isNameChar(r) && !joinsHandle {
			break
		}
		if isHan {
			han++
		}
		if han > longestHan {
			return 0
		}
		end += size
	}
	if end == 1 {
		return 0
	}
	return end
}

// isNameChar reports whether r is a letter, a digit, an underscore, or a mark that folding drops.
func isNameChar(r rune) bool {
	return ScriptOf(r) != Common || r == '_' || r >= '0' && r <= '9' || entry(r)&^stops == 0
}

// tagLen measures an HTML tag. That of a script or a style takes its content along.
func tagLen(s string) int {
	end := 1 + strings.IndexAny(s[1:], "<>")
	if end < 2 || s[end] != '>' {
		return 0
	}
	if s[1] == '!' || s[1] == '?' {
		return end + 1
	}
	inside := strings.TrimPrefix(s[1:end], "/")
	name := inside[:alnumLen(inside, "-:")]
	if name == "" || !isLetter(name[0]) {
		return 0
	}
	attributes := strings.Trim(inside[len(name):], " /")
	if attributes != "" && !strings.Contains(ahead(attributes), "=") {
		return 0 // prose, as in "a <b and c> d"
	}
	if s[1] != '/' && (strings.EqualFold(name, "script") || strings.EqualFold(name, "style")) {
		return end + 1 + contentLen(s[end+1:], name)
	}
	return end + 1
}

// contentLen measures s up to the closing tag of the element name, or gives 0
// if the element opens again first or never closes.
func contentLen(s, name string) int {
	for i := 0; ; i++ {
		next := strings.IndexByte(s[i:], '<')
		if next < 0 {
			return 0
		}
		i += next
		rest, closes := strings.CutPrefix(s[i+1:], "/")
		if len(rest) >= len(name) && strings.EqualFold(rest[:len(name)], name) {
			if closes {
				return i
			}
			return 0
		}
	}
}

// shortcodeLen measures :smile:, or a smiley whose mouth is a letter, such as :-D.
func shortcodeLen(s string) int {
	end := 1 + alnumLen(ahead(s[1:]), "_+-")
	if end > 2 && end < len(s) && s[0] == ':' && s[end] == ':' && strings.ContainsFunc(s[1:end], unicode.IsLetter) {
		return end + 1
	}
	mouth := strings.TrimPrefix(s[1:end], "-")
	isMouth := mouth != "" && strings.ContainsAny(mouth[:1], "DPpOoSsvV") && strings.Trim(mouth, mouth[:1]) == ""
	if isMouth && (end == len(s) || s[end] <= ' ') {
		return end
	}
	return 0
}

// isAddress is wary of bare host names, as people leave out the space after a
// full stop: "ok.no" and "ciao.it" are words unless a path follows.
func isAddress(s string) bool {
	s = ahead(s)
	if s[0] == '/' || s[0] == '\\' {
		first := 1 + alnumLen(s[1:], "_.-")
		return first > 1 && first+1 < len(s) && s[first] == s[0] && isAlnum(s[first+1])
	}
	if !isAlnum(s[0]) {
		return false
	}
	end := alnumLen(s, "._+-")
	host, rest := strings.TrimRight(s[:end], "."), s[end:]
	switch {
	case strings.HasPrefix(rest, "://") || len(host) == 1 && strings.HasPrefix(rest, `:\`):
		return true
	case strings.HasPrefix(rest, "@"):
		return strings.Contains(strings.TrimRight(rest[1:1+alnumLen(rest[1:], ".-")], "."), ".")
	case len(host) > 4 && strings.EqualFold(host[:4], "www."):
		return true
	}
	dot := strings.LastIndexByte(host, '.')
	if dot < 0 || host[dot-1] == '.' || !isLetter(host[dot+1]) {
		return false
	}
	return len(rest) > 1 && rest[0] == '/' && len(host)-dot > 2
}

// isBareHost reports whether s starts with a name that has one of the commonest
// endings of hosts and files. It is part of a Folder's rules, which saved models
// depend on. A Scanner leaves such names to what a model learns of marks.
func isBareHost(s string) bool {
	host := strings.TrimRight(s[:alnumLen(ahead(s), "._+-")], ".")
	dot := strings.LastIndexByte(host, '.')
	if !isAlnum(s[0]) || dot < 0 || host[dot-1] == '.' {
		return false
	}
	switch host[dot+1:] {
	case "com", "org", "net", "edu", "gov", "info", "io", "uk", "ru", "html", "php", "pdf", "jpg", "png", "gif", "txt", "exe":
		return true
	}
	return false
}

// addressLen measures an address, less the punctuation that follows it in a sentence.
func addressLen(s string) int {
	if end := strings.IndexFunc(s, endsAddress); end >= 0 {
		s = s[:end]
	}
	return len(strings.TrimRight(s, ".,!?)"))
}

func endsAddress(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == '<' || r == '>' || r == '"'
	}
	script := ScriptOf(r)
	return script == Common || script == Han || script == Hangul
}

// identifierLen measures a word that is joined by underscores, or that has a
// digit and switches among digits, capitals and small letters three times or
// more. The second kind may have hyphens, as a UUID does.
func identifierLen(s string) int {
	if word := strings.TrimRight(s[:alnumLen(s, "_")], "_"); strings.Contains(word, "_") {
		return len(word)
	}
	switches, digits := 0, false
	for i, end := 1, alnumLen(ahead(s), "-"); i < end; i++ {
		switch a, b := s[i-1], s[i]; {
		case a == '-' || b == '-':
		case isDigit(a) != isDigit(b):
			digits = true
			switches++
		case a >= 'a' && b <= 'Z':
			switches++
		}
	}
	if digits && switches >= 3 {
		return alnumLen(s, "-")
	}
	return 0
}
