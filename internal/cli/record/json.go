package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/valyala/fastjson"
)

// maxJSONFields is how many fields are weighed as the text or the label.
const maxJSONFields = 256

// jsonLines is a JSON object a line.
type jsonLines struct {
	lines
	text, label jsonPath // label is nil if none is read
	adds        []jsonPath
	labelling
	flagPaths []jsonPath
}

// A jsonPath is a key of an object, and the keys or array indexes below it.
type jsonPath []string

func (path jsonPath) String() string { return strings.Join(path, ".") }

// Label Studio's export keeps a task's own fields under "data", and its label here.
var labelStudioChoice = jsonPath{"annotations", "0", "result", "0", "value", "choices"}

func newJSON(head string, source *Source, o *Options) (parser, error) {
	objects := sampleObjects(head)
	keys := keysAt(objects, nil)
	taken := keys
	for _, name := range o.Adds {
		if path := jsonPath(strings.Split(name, ".")); len(path) > 1 {
			taken = slices.Concat(taken, keysAt(objects, path[:len(path)-1]))
		}
	}
	j := new(jsonLines)
	source.Adds = freeNames(o.Adds, pathNames(taken))
	for _, name := range source.Adds {
		j.adds = append(j.adds, strings.Split(name, "."))
	}
	err := j.chooseFields(objects, keys, source, o)
	if isJSONDocument(head) {
		return jsonDocument{j}, err
	}
	return j, err
}

// sampleObjects parses the objects of head. A fault is reported when its object is read.
func sampleObjects(head string) (objects []*fastjson.Value) {
	for document := isJSONDocument(head); head != ""; {
		var item string
		if document {
			item, head, _ = cutItem(head)
		} else {
			item, _, head = cutLine(head)
		}
		if object, err := parseObject(new(fastjson.Parser), strings.TrimFunc(item, invisible)); err == nil {
			objects = append(objects, object)
		}
	}
	return objects
}

// keysAt returns the paths of the fields that any of the objects has right below parent.
func keysAt(objects []*fastjson.Value, parent jsonPath) (paths []jsonPath) {
	seen := map[string]bool{}
	for _, object := range objects {
		parent.find(object).GetObject().Visit(func(key []byte, _ *fastjson.Value) {
			if !seen[string(key)] {
				seen[string(key)] = true
				paths = append(paths, append(slices.Clip(parent), string(key)))
			}
		})
	}
	return paths
}

func pathNames(paths []jsonPath) (names []string) {
	for _, path := range paths {
		names = append(names, path.String())
	}
	return names
}

// chooseFields sets j.text and j.label. It lays the objects out as a table, so
// that the same names and the same doubts apply, but goes by no field's shape alone.
func (j *jsonLines) chooseFields(objects []*fastjson.Value, paths []jsonPath, source *Source, o *Options) error {
	l := layout{names: pathNames(paths), text: -1, label: -1}
	j.text, j.label = givenPath(l.names, o.TextField, "text"), givenPath(l.names, o.LabelField, "label")
	if findName(l.names, "", textNames) < 0 {
		for _, path := range keysAt(objects, jsonPath{"data"}) {
			if isName(path[1], textNames) {
				paths, l.names = append(paths, path), append(l.names, path[1])
			}
		}
	}
	if slices.ContainsFunc(objects, func(v *fastjson.Value) bool { return labelStudioChoice.find(v) != nil }) {
		paths, l.names = append(paths, labelStudioChoice), append(l.names, "label")
	}
	l.width = min(len(paths), maxJSONFields)
	rows := make([]sampleRow, min(len(objects), maxSampleRows))
	var scratch Block
	for i := range rows {
		for _, path := range paths[:l.width] {
			text, _ := path.read(&scratch, objects[i], "") // none if the field is missing or holds no text
			rows[i].cells = append(rows[i].cells, strings.TrimSpace(text))
		}
	}
	if err := l.chooseByName(rows, o); err != nil {
		return err
	}
	if l.text >= 0 {
		j.text = paths[l.text]
	}
	if o.labelled() {
		if err := l.givenFlags(o.LabelField); err != nil {
			return err
		}
		if l.label < 0 && o.LabelField == "" && source.label == "" {
			l.findFlags(rows, source, o)
		}
	}
	for _, i := range l.flags {
		j.flagPaths = append(j.flagPaths, paths[i])
	}
	if i := slices.Index(l.names, j.label.String()); o.labelled() && o.LabelField != "" && i >= 0 && i < l.width {
		l.label = i
	}
	if l.label >= 0 {
		j.label = paths[l.label]
	} else if !o.labelled() || o.LabelField == "" && source.label != "" {
		j.label = nil
	}
	l.names = pathNames(paths)
	err := l.confirm(rows, source, o)
	j.labelling = l.labelling
	if o.LabelSeparator != NoSeparator { // which also holds for a field that is not among the paths
		j.labelSeparator = cmp.Or(o.LabelSeparator, l.labelSeparator)
	}
	return err
}

// givenPath returns the path that the user gave, which may be one key with dots in it, or else the default.
func givenPath(keys []string, given, otherwise string) jsonPath {
	nested := strings.Contains(given, ".") && !slices.Contains(keys, given)
	if i := findName(keys, given, nil); i >= 0 && !nested {
		return jsonPath{keys[i]}
	}
	return strings.Split(cmp.Or(given, otherwise), ".")
}

var (
	// Python writes Infinity, which JSON lacks, and which fastjson knows as Inf.
	stringOrInfinity = pattern(`("(?:[^"\\]|\\.)*")|(Inf)inity`)
	// fastjson leaves half of a surrogate pair, as at the end of a cut tweet, as it is spelt.
	loneSurrogate = pattern(`\\u[dD][89a-fA-F][[:xdigit:]]{2}`)
)

// parseObject returns the object that line is, which is valid until p's next use.
func parseObject(p *fastjson.Parser, line string) (*fastjson.Value, error) {
	if tooManyParts(line, ',') {
		return nil, errTooManyParts
	}
	v, err := p.Parse(line)
	if err != nil && strings.Contains(line, "Infinity") {
		v, err = p.Parse(stringOrInfinity().ReplaceAllString(line, "$1$2"))
	}
	if err != nil || v.Type() != fastjson.TypeObject {
		return nil, fmt.Errorf("the record is not one JSON object, nested at most %d deep: mend it or remove it", fastjson.MaxDepth)
	}
	return v, nil
}

func (j *jsonLines) next(b *Block, r *Record) error {
	r.Raw, r.End = b.takeLine()
	if !strings.HasPrefix(r.Raw, "{") || !strings.HasSuffix(r.Raw, "}") {
		r.Raw = strings.TrimFunc(r.Raw, invisible)
	}
	return j.read(b, r)
}

// read completes r from r.Raw.
func (j *jsonLines) read(b *Block, r *Record) error {
	if r.Raw == "" {
		r.Kind = dropped
		return nil
	}
	line := r.Raw
	if strings.Contains(line, `\u`) {
		b.unescaped = appendUnescaped(b.unescaped[:0], line)
		line = view(b.unescaped)
	}
	object, err := parseObject(&b.json, line)
	if err != nil {
		return err
	}
	r.Text, err = j.text.read(b, object, "text")
	for _, path := range j.adds {
		if path.taken(object) {
			return fmt.Errorf("the object has something of its own at %q, unlike the first: give the answer another name with --label-field or --confidence-field", path)
		}
	}
	if err != nil || j.label == nil {
		return err
	}
	return j.readLabels(b, r, object)
}

// readLabels takes them from fields of 0 and 1, an object of those, an array or a string.
func (j *jsonLines) readLabels(b *Block, r *Record, object *fastjson.Value) error {
	if j.flags != nil {
		return fromFlags(r, j.flagNames, func(i int) string { return scalar(j.flagPaths[i].find(object)) })
	}
	v := j.label.find(object)
	var names, values []string
	v.GetObject().Visit(func(key []byte, value *fastjson.Value) {
		names, values = append(names, string(key)), append(values, scalar(value))
	})
	if len(names) > 1 && !slices.ContainsFunc(values, notFlag) {
		return fromFlags(r, names, func(i int) string { return values[i] })
	}
	if v != nil && v.Type() == fastjson.TypeArray && !slices.ContainsFunc(v.GetArray(), isNested) {
		var labels []string
		for _, item := range v.GetArray() {
			labels = append(labels, scalar(item))
		}
		return r.setListed(labels)
	}
	cell, err := j.label.read(b, object, "label")
	if err != nil {
		return err
	}
	return j.fromCell(r, cell)
}

func isNested(v *fastjson.Value) bool {
	return v.Type() == fastjson.TypeArray || v.Type() == fastjson.TypeObject
}

// scalar returns a string's text, any other value as it is written, and "" for null or nothing.
func scalar(v *fastjson.Value) string {
	switch {
	case v == nil || v.Type() == fastjson.TypeNull:
		return ""
	case v.Type() == fastjson.TypeString:
		return string(v.GetStringBytes())
	}
	return v.String()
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

// taken reports whether adding a field at the path would hide or change one of the object's own.
func (path jsonPath) taken(object *fastjson.Value) bool {
	for n := 1; n < len(path); n++ {
		if v := path[:n].find(object); v != nil && v.Type() != fastjson.TypeObject && v.Type() != fastjson.TypeNull {
			return true
		}
	}
	return object.Exists(path...)
}

// read returns the value at the path as text. An array of strings has a line for each.
func (path jsonPath) read(b *Block, object *fastjson.Value, role string) (string, error) {
	v, start := path.find(object), len(b.scratch)
	switch {
	case v == nil:
		return "", fmt.Errorf("the object has no field %q: name the %s's field with --%[2]s-field", path, role)
	case v.Type() == fastjson.TypeString:
		b.scratch = append(b.scratch, v.GetStringBytes()...)
	case v.Type() == fastjson.TypeObject, slices.ContainsFunc(v.GetArray(), notString):
		return "", fmt.Errorf("the field %q holds no text: name one inside it, as in --%s-field %[1]s.%[2]s", path, role)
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
		text = loneSurrogate().ReplaceAllString(text, replacement)
	}
	return text, nil
}

func notString(v *fastjson.Value) bool { return v.Type() != fastjson.TypeString }
