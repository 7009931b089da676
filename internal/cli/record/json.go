package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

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
	var p jsonScanner
	for line := range strings.Lines(head) {
		if p.members(trimJSON(line), func(key string, _ jsonValue) {
			if !seen[key] {
				seen[key], keys = true, append(keys, strings.Clone(key))
			}
		}) {
			objects++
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

func trimJSON(line string) string {
	if len(line) > 1 && line[0] == '{' && line[len(line)-1] == '}' {
		return line
	}
	return strings.TrimFunc(line, invisible)
}

func (j *jsonLines) parse(b *Block, visit func(*Record) error) error {
	var text, label jsonValue
	var clash string
	pick := func(key string, value jsonValue) {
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
	}
	p := &jsonScanner{decoded: b.scratch}
	defer func() { b.scratch = p.decoded }()
	return eachLine(b, visit, func(r *Record) (err error) {
		if r.Raw = trimJSON(r.Raw); r.Raw == "" {
			r.Kind = Filler
			return nil
		}
		text.raw, label.raw, clash = "", "", ""
		if !p.members(r.Raw, pick) {
			if strings.Count(r.Raw, "[")+strings.Count(r.Raw, "{") > MaxJSONDepth {
				return fmt.Errorf("the line is not one JSON object, nested at most %d deep", MaxJSONDepth)
			}
			return errors.New("the line is not one JSON object: mend it or remove it")
		}
		if clash != "" {
			return fmt.Errorf("the object has a field %q of its own, unlike the first: give the answer another name with --label-field", clash)
		}
		if r.Text, err = j.text.read(p, text, "text"); err != nil || j.label.key == "" {
			return err
		}
		if r.Label, err = j.label.read(p, label, "label"); err == nil && r.Label == "" {
			err = errors.New("the label is empty")
		} else if err == nil && strings.Contains(strings.TrimSpace(r.Label), "\n") {
			err = errors.New("the object has several labels, and a text takes one: join them, as in a+b")
		}
		return err
	})
}

// read returns the field's text, given its top-level key's value.
func (f *jsonField) read(p *jsonScanner, value jsonValue, role string) (string, error) {
	if f.below != "" {
		if value.raw = gjson.Get(value.raw, f.below).Raw; strings.HasPrefix(value.raw, `"`) {
			value.text = p.unquote(value.raw)
		}
	}
	if value.raw == "" {
		return "", fmt.Errorf("the object has no field %q: name the %s's field with --%[2]s-field", f.name, role)
	}
	switch value.raw[0] {
	case '"':
		return value.text, nil
	case 'n', 'N': // null, or a missing value from pandas
		return "", nil
	case '[':
		if document, ok := joinStrings(p, value.raw); ok {
			return document, nil
		}
		fallthrough
	case '{':
		return "", fmt.Errorf("the field %q holds no text: name one inside it, as in --%s-field %[1]s.%[2]s", f.name, role)
	}
	return value.raw, nil
}

// joinStrings returns an array of strings as a document, with a line for each.
func joinStrings(p *jsonScanner, array string) (document string, ok bool) {
	var lines []string
	p.s, ok = array, true
	p.container(0, 1, func(_ string, item jsonValue) {
		lines, ok = append(lines, item.text), ok && item.raw[0] == '"'
	})
	return strings.Join(lines, "\n"), ok
}
