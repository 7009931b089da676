package record

// fastjson reads values and does not say where they are. This file finds their
// places in the text: to cut an array into records, and to add a nested field
// to an object while leaving every other byte as it came.

import (
	"encoding/json"
	"errors"
	"strings"
)

const jsonSpace = " \t\r\n"

// valueLength returns the length of the JSON value that starts text, or -1 if text ends inside it.
func valueLength(text string) int {
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{' || c == '[':
			depth++
		case depth > 0 && (c == '}' || c == ']'):
			depth--
		case depth == 0 && i > 0 && strings.IndexByte(",]}"+jsonSpace, c) >= 0:
			return i // a number or a word
		default:
			continue
		}
		if depth == 0 && !inString {
			return i + 1
		}
	}
	return -1
}

// isJSONDocument reports whether head starts an array, or an object that is indented over several lines.
func isJSONDocument(head string) bool {
	head = strings.TrimLeft(head, jsonSpace)
	first, _, _ := cutLine(head)
	return strings.HasPrefix(head, "[") || strings.TrimSpace(first) == "{"
}

// jsonDocument is an array of objects, or objects one after another, on any number of lines.
type jsonDocument struct{ *jsonLines }

// cutItem splits off data's first object, without the punctuation of an array before it.
// If data ends inside the object, item is all of that.
func cutItem(data string) (item, rest string, whole bool) {
	data = strings.TrimLeft(data, "[,]"+jsonSpace)
	n := valueLength(data)
	if n < 0 {
		return data, "", false
	}
	return data[:n], data[n:], true
}

func (jsonDocument) cut(data string) (length int) {
	for {
		_, rest, whole := cutItem(data[length:])
		if !whole {
			return length
		}
		length = len(data) - len(rest)
	}
}

var indentation = pattern(`\r?\n[ \t]*`)

func (j jsonDocument) next(b *Block, r *Record) error {
	item, rest, whole := cutItem(b.data)
	b.line += strings.Count(b.data[:len(b.data)-len(rest)], "\n")
	r.Line, r.Raw, b.data = b.line-strings.Count(item, "\n"), item, rest
	if r.Line < b.line {
		r.Raw = indentation().ReplaceAllString(item, "")
	}
	if item != "" && !whole {
		return errors.New("the file ends inside a JSON value: it is cut short, or lacks a quote or a brace")
	}
	return j.read(b, r)
}

// AddField returns a valid JSON object with value, which is JSON too, added at a
// dotted path. It makes any object on the way that is missing or null.
func AddField(object, path, value string) string {
	key, below, nested := strings.Cut(path, ".")
	start, end := findMember(object, key)
	if nested && start >= 0 {
		inner := object[start:end]
		if inner[0] != '{' {
			inner = "{}"
		}
		return object[:start] + AddField(inner, below, value) + object[end:]
	}
	if nested {
		value = AddField("{}", below, value)
	}
	quoted, _ := json.Marshal(key) // a string cannot fail
	open := object[:len(object)-1]
	if !blank(open[1:]) {
		open += ","
	}
	return open + string(quoted) + ":" + value + "}"
}

// findMember returns where the last value with this key is in a valid object, or -1.
func findMember(object, key string) (start, end int) {
	start = -1
	for rest := strings.TrimLeft(object[1:], jsonSpace); rest[0] == '"'; {
		var name string
		n := valueLength(rest)
		_ = json.Unmarshal([]byte(rest[:n]), &name) // a key that cannot be read is not the one
		rest = strings.TrimLeft(rest[n:], ":"+jsonSpace)
		n = valueLength(rest)
		if name == key {
			start, end = len(object)-len(rest), len(object)-len(rest)+n
		}
		rest = strings.TrimLeft(rest[n:], ","+jsonSpace)
	}
	return start, end
}
