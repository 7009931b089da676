package record

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/valyala/fastjson"
)

// jsonLines is a JSON object a line.
type jsonLines struct {
	lines
	text, label jsonPath // label is nil if none is read
	adds        []string
}

// A jsonPath is a key of an object, and the keys or array indexes below it.
type jsonPath []string

func newJSONLines(head string, source *Source, o *Options) (parser, error) {
	var keys []string
	seen := map[string]bool{}
	var p fastjson.Parser
	for line := range strings.Lines(head) {
		object, _ := parseObject(&p, strings.TrimFunc(line, invisible)) // a fault is reported when the line is read
		object.GetObject().Visit(func(key []byte, _ *fastjson.Value) {
			if !seen[string(key)] {
				seen[string(key)] = true
				keys = append(keys, string(key))
			}
		})
	}
	first, _, _ := cutLine(strings.TrimSpace(head))
	if strings.HasPrefix(first, "[") && (keys == nil || blank(first[1:])) {
		return nil, errors.New("it is one JSON array, not an object a line: convert it with jq -c '.[]'")
	}
	if strings.TrimSpace(first) == "{" {
		return nil, errors.New("it is indented JSON, not an object a line: convert it with jq -c '.'")
	}
	source.Adds = freeNames(o.Adds, keys)
	j := &jsonLines{text: findPath(keys, o.TextField, textNames), adds: source.Adds}
	if o.labelled() && (source.label == "" || o.LabelField != "" || findName(keys, "", labelNames) >= 0) {
		j.label = findPath(keys, o.LabelField, labelNames)
	}
	return j, nil
}

func findPath(keys []string, wanted string, usual []string) jsonPath {
	nested := strings.Contains(wanted, ".") && !slices.Contains(keys, wanted)
	if i := findName(keys, wanted, usual); i >= 0 && !nested {
		return jsonPath{keys[i]}
	}
	return strings.Split(cmp.Or(wanted, usual[0]), ".")
}

var (
	// Python writes Infinity, which JSON lacks, and which fastjson knows as Inf.
	stringOrInfinity = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|(Inf)inity`)
	// fastjson leaves half of a surrogate pair, as at the end of a cut tweet, as it is spelt.
	loneSurrogate = regexp.MustCompile(`\\u[dD][89a-fA-F][[:xdigit:]]{2}`)
)

// parseObject returns the object that line is, which is valid until p's next use.
func parseObject(p *fastjson.Parser, line string) (*fastjson.Value, error) {
	if tooManyParts(line, ',') {
		return nil, errTooManyParts
	}
	v, err := p.Parse(line)
	if err != nil && strings.Contains(line, "Infinity") {
		v, err = p.Parse(stringOrInfinity.ReplaceAllString(line, "$1$2"))
	}
	if err != nil || v.Type() != fastjson.TypeObject {
		return nil, fmt.Errorf("the line is not one JSON object, nested at most %d deep: mend it or remove it", fastjson.MaxDepth)
	}
	return v, nil
}

func (j *jsonLines) next(b *Block, r *Record) error {
	r.Raw, r.End = b.takeLine()
	if !strings.HasPrefix(r.Raw, "{") || !strings.HasSuffix(r.Raw, "}") {
		r.Raw = strings.TrimFunc(r.Raw, invisible)
	}
	if r.Raw == "" {
		r.Kind = dropped
		return nil
	}
	object, err := parseObject(&b.json, r.Raw)
	if err != nil {
		return err
	}
	r.Text, err = j.text.read(b, object, "text")
	for _, name := range j.adds {
		if object.Exists(name) {
			return fmt.Errorf("the object has a field %q of its own, unlike the first: give the answer another name with --label-field", name)
		}
	}
	if err != nil || j.label == nil {
		return err
	}
	r.Label, err = j.label.read(b, object, "label")
	switch {
	case err != nil:
		return err
	case r.Label == "":
		return errEmptyLabel
	case strings.Contains(strings.TrimSpace(r.Label), "\n"):
		return errors.New("the object has several labels, and a text takes one: join them, as in a+b")
	}
	return nil
}

// find returns the value at the path, or nil. Of repeated keys the last counts, as in Python and jq.
func (path jsonPath) find(v *fastjson.Value) *fastjson.Value {
	for _, step := range path {
		object := v.GetObject()
		if object == nil {
			v = v.Get(step)
			continue
		}
		v = nil
		object.Visit(func(key []byte, value *fastjson.Value) {
			if string(key) == step {
				v = value
			}
		})
	}
	return v
}

// read returns the value at the path as text. An array of strings has a line for each.
func (path jsonPath) read(b *Block, object *fastjson.Value, role string) (string, error) {
	v, start := path.find(object), len(b.scratch)
	switch {
	case v == nil:
		return "", fmt.Errorf("the object has no field %q: name the %s's field with --%[2]s-field", strings.Join(path, "."), role)
	case v.Type() == fastjson.TypeString:
		b.scratch = append(b.scratch, v.GetStringBytes()...)
	case v.Type() == fastjson.TypeObject, slices.ContainsFunc(v.GetArray(), notString):
		return "", fmt.Errorf("the field %q holds no text: name one inside it, as in --%s-field %[1]s.%[2]s", strings.Join(path, "."), role)
	case v.Type() == fastjson.TypeArray:
		for _, item := range v.GetArray() {
			b.scratch = append(append(b.scratch, item.GetStringBytes()...), '\n')
		}
		b.scratch = b.scratch[:max(start, len(b.scratch)-1)]
	case v.Type() != fastjson.TypeNull && v.String() != "NaN": // pandas writes a missing value as NaN
		b.scratch = v.MarshalTo(b.scratch)
	}
	text := b.since(start)
	if strings.Contains(text, `\u`) {
		text = loneSurrogate.ReplaceAllString(text, replacement)
	}
	return text, nil
}

func notString(v *fastjson.Value) bool { return v.Type() != fastjson.TypeString }
