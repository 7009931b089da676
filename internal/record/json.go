package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// maxJSONDepth keeps the validator, which recurses, from a stack of gigabytes.
const maxJSONDepth = 1000

// jsonLines is a JSON object a line.
type jsonLines struct {
	lines
	text, label jsonField // label.key is empty if none is read
	adds        []string
}

// A jsonField is a top-level key, and the keys or array indexes below it.
type jsonField struct {
	name, key string
	below     string // a gjson path
}

func newJSONLines(head string, about *Source, o *Options) (parser, error) {
	var keys []string
	seen := map[string]bool{}
	objects := 0
	for line := range strings.Lines(head) {
		if line = trimJSON(line); isObject(line) {
			objects++
			object(line).ForEachRaw(func(key, _ string) bool {
				if !seen[key] {
					seen[key], keys = true, append(keys, strings.Clone(key))
				}
				return true
			})
		}
	}
	if first, _, _ := cutLine(strings.TrimSpace(head)); strings.HasPrefix(first, "[") && (objects == 0 || blank(first[1:])) {
		return nil, errors.New("it is one JSON array, not an object a line: convert it with jq -c '.[]'")
	} else if trimJSON(first) == "{" {
		return nil, errors.New("it is indented JSON, not an object a line: convert it with jq -c '.'")
	}
	about.Adds = freeNames(o.Adds, keys)
	j := &jsonLines{text: findField(keys, o.TextField, textNames), adds: about.Adds}
	if o.labelled() && (about.label == "" || o.LabelField != "" || findName(keys, "", labelNames) >= 0) {
		j.label = findField(keys, o.LabelField, labelNames)
	}
	return j, nil
}

func findField(keys []string, wanted string, usual []string) jsonField {
	nested := strings.Contains(wanted, ".") && !slices.Contains(keys, wanted)
	if i := findName(keys, wanted, usual); i >= 0 && !nested {
		return jsonField{name: keys[i], key: keys[i]}
	}
	name := cmp.Or(wanted, usual[0])
	path := strings.Split(name, ".")
	for i := 1; i < len(path); i++ {
		path[i] = gjson.Escape(path[i])
	}
	return jsonField{name, path[0], strings.Join(path[1:], ".")}
}

func object(valid string) gjson.Result { return gjson.Result{Type: gjson.JSON, Raw: valid} }

func isObject(line string) bool {
	return line != "" && line[0] == '{' && (len(line) <= maxJSONDepth || shallow(line)) && gjson.Valid(line)
}

// shallow reports whether line nests no deeper than maxJSONDepth.
func shallow(line string) bool {
	if strings.Count(line, "{")+strings.Count(line, "[") <= maxJSONDepth {
		return true
	}
	depth, inString := 0, false
	for i := 0; i < len(line) && depth <= maxJSONDepth; i++ {
		switch c := line[i]; {
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case inString:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	return depth <= maxJSONDepth
}

func trimJSON(line string) string {
	if len(line) > 1 && line[0] == '{' && line[len(line)-1] == '}' {
		return line
	}
	return strings.TrimFunc(line, invisible)
}

func (j *jsonLines) parse(b *Block, visit func(*Record) error) error {
	var text, label, clash string
	pick := func(key, value string) bool {
		if key == j.text.key {
			text = value
		}
		if key == j.label.key {
			label = value
		}
		for _, name := range j.adds {
			if key == name {
				clash = name
			}
		}
		return true
	}
	return eachLine(b, visit, func(r *Record) (err error) {
		if r.Raw = trimJSON(r.Raw); r.Raw == "" {
			r.Kind = Filler
			return nil
		}
		if !isObject(r.Raw) {
			return fmt.Errorf("not a JSON object on one line, nested at most %d deep", maxJSONDepth)
		}
		text, label, clash = "", "", ""
		object(r.Raw).ForEachRaw(pick)
		if clash != "" {
			return fmt.Errorf("the object has a field %q of its own, unlike the first: give the answer another name with --label-field", clash)
		}
		if r.Text, err = j.text.read(b, text, "text"); err != nil || j.label.key == "" {
			return err
		}
		if r.Label, err = j.label.read(b, label, "label"); err == nil && r.Label == "" {
			err = errors.New("the label is empty")
		} else if err == nil && strings.Contains(strings.TrimSpace(r.Label), "\n") {
			err = errors.New("the object has several labels, and a text takes one: join them, as in a+b")
		}
		return err
	})
}

// read returns the field's text, given the JSON of its top-level key's value.
// An array of strings is a document, with a line for each.
func (f *jsonField) read(b *Block, value, role string) (string, error) {
	if f.below != "" {
		value = gjson.Get(value, f.below).Raw
	}
	if value == "" {
		return "", fmt.Errorf("the object has no field %q: name the %s's field with --%[2]s-field", f.name, role)
	}
	start := len(b.scratch)
	switch value[0] {
	case '"':
		if value = value[1 : len(value)-1]; strings.IndexByte(value, '\\') < 0 {
			return value, nil
		}
		b.scratch = appendUnescaped(b.scratch, value)
		return b.since(start), nil
	case 'n':
		return "", nil
	case '[', '{':
		flat := value[0] == '['
		object(value).ForEachRaw(func(_, item string) bool {
			if flat = flat && (item == "" || item[0] == '"'); flat && item != "" {
				b.scratch = append(appendUnescaped(b.scratch, item[1:len(item)-1]), '\n')
			}
			return flat
		})
		if !flat {
			return "", fmt.Errorf("the field %q holds no text: name one inside it, as in --%s-field %[1]s.%[2]s", f.name, role)
		}
		return strings.TrimSuffix(b.since(start), "\n"), nil
	}
	return value, nil
}

// appendUnescaped appends what the inside of a valid JSON string stands for.
// gjson would allocate for it, and Python's json escapes all that is not ASCII.
func appendUnescaped(dst []byte, s string) []byte {
	for s != "" {
		if s[0] != '\\' {
			n := strings.IndexByte(s, '\\')
			if n < 0 {
				return append(dst, s...)
			}
			dst, s = append(dst, s[:n]...), s[n:]
		}
		if s[1] != 'u' {
			c := s[1]
			if i := strings.IndexByte("nrtbf", c); i >= 0 {
				c = "\n\r\t\b\f"[i]
			}
			dst, s = append(dst, c), s[2:]
			continue
		}
		r := hex4(s[2:6])
		if s = s[6:]; utf16.IsSurrogate(r) && strings.HasPrefix(s, `\u`) {
			if pair := utf16.DecodeRune(r, hex4(s[2:6])); pair != utf8.RuneError {
				r, s = pair, s[6:]
			}
		}
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}

// hex4 reads four hexadecimal digits at once: a letter's bit 6 adds 9 to its low half.
func hex4(s string) rune {
	x := uint32(s[3]) | uint32(s[2])<<8 | uint32(s[1])<<16 | uint32(s[0])<<24
	x = x&0x0f0f0f0f + x>>6&0x01010101*9
	x = (x | x>>4) & 0x00ff00ff
	return rune(uint16(x | x>>8))
}
