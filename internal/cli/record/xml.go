package record

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// xmlStream reads a record from each element of one name. Its label is in an
// attribute or a child element of that element or of the nearest one around it.
//
// XML cannot be cut into blocks without being parsed, so this parses as it reads.
type xmlStream struct {
	decoder     *xml.Decoder
	in          *budgetReader
	eager       bool
	text, label string // names; label is empty if none is read
	inherit     bool   // labels are attributes, so none can follow its text

	open    []xmlElement
	inText  int      // depth of the text's element, or 0
	inLabel int      // depth of the label's element, or 0
	content []byte   // of the text being read
	name    []byte   // of the label being read
	waiting []Record // texts that have no label yet
	done    bool
}

type xmlElement struct {
	name, label string
	line        int
	waiting     int // len(xmlStream.waiting) when it opened
}

// budgetReader fails after so many bytes, which bounds what the decoder buffers.
type budgetReader struct {
	io.Reader
	left   int
	equals int // signs in this token: each attribute costs twenty times its bytes
	entity int // the most bytes that an & may stand for
}

func (r *budgetReader) Read(p []byte) (int, error) {
	if r.left < 0 {
		return 0, errTooLong
	}
	if r.equals > MaxParts {
		return 0, errTooManyParts
	}
	// Short reads keep the decoder from expanding many entities between two checks.
	n, err := r.Reader.Read(p[:min(len(p), 256)])
	r.left -= n + r.entity*bytes.Count(p[:n], []byte{'&'})
	r.equals += bytes.Count(p[:n], []byte{'='})
	return n, err
}

// newXMLDecoder takes a bare & as text, and HTML's entities. Tokens are read
// raw, and their nesting checked here, since its own lax mode would guess at that.
func newXMLDecoder(in io.Reader, decoded bool, source *Source) *xml.Decoder {
	d := xml.NewDecoder(in)
	d.Strict, d.Entity = false, xml.HTMLEntity
	d.CharsetReader = func(name string, in io.Reader) (io.Reader, error) {
		var e Encoding
		// A declaration that can be read as it is was not written in UTF-16, and ASCII is part of UTF-8.
		if lower := strings.ToLower(name); decoded || strings.HasPrefix(lower, "utf") || strings.HasSuffix(lower, "ascii") {
			return in, nil
		}
		err := e.UnmarshalText([]byte(name))
		source.legacy = e.isLegacy()
		text, _ := decode(bufio.NewReader(in), e)
		return text, err
	}
	return d
}

func newXML(c *chunker, head string, source *Source, o *Options) (stream, error) {
	decoded := source.BOM || o.Encoding.name != ""
	sample := view(c.rest[:min(len(c.rest), blockSize)]) // XML may be all one line
	elements, attributes := surveyXML(newXMLDecoder(strings.NewReader(sample), decoded, source))
	in := io.Reader(bytes.NewReader(c.rest))
	if !c.ended() {
		in = io.MultiReader(in, c.in)
	}
	declaration, _, _ := strings.Cut(strings.ToLower(head), ">")
	if o.Lenient && (!strings.Contains(declaration, "encoding") || strings.Contains(declaration, "utf")) {
		in = transform.NewReader(in, unicode.UTF8.NewDecoder())
	}
	x := &xmlStream{in: &budgetReader{Reader: bufio.NewReader(in), left: MaxRecord}, eager: c.eager, text: o.TextField}
	x.decoder = newXMLDecoder(x.in, decoded, new(Source))
	switch i := findName(elements, o.TextField, textNames); {
	case i >= 0:
		x.text = elements[i]
	case o.TextField != "" && c.ended():
		return nil, fmt.Errorf("no element <%s> holds text: choose from %s", o.TextField, quoteNames(elements))
	case o.TextField == "" && len(elements) > 0:
		x.text = elements[0]
	case o.TextField == "":
		x.text = textNames[0]
	}
	if o.labelled() && (source.label == "" || o.LabelField != "") {
		names := slices.DeleteFunc(slices.Concat(attributes, elements), func(name string) bool { return name == x.text })
		i := findName(names, o.LabelField, labelNames)
		if blank(head) {
			return nil, io.EOF
		} else if i < 0 {
			return nil, errors.New("no labels here: name their attribute or element with --label-field, or put each label's files in a folder of its name")
		}
		if named := findNames(names, labelNames); o.LabelField == "" && !isName(names[i], labelNames[:2]) && names[named[len(named)-1]] != names[i] {
			return nil, fmt.Errorf("both %q and %q could be the label: choose one with --label-field", names[i], names[named[len(named)-1]])
		}
		x.label, x.inherit = names[i], !slices.Contains(elements, names[i])
	}
	if o.TextField == "" && len(elements) > 1 && !isName(x.text, textNames) {
		o.note(fmt.Sprintf("%s: the text is read from <%s>; --text-field chooses another", source.Name, x.text))
	}
	source.Document = x.label == "" && (o.Unit == FileUnit || o.Unit == AutoUnit && (strings.EqualFold(x.text, "comment") || len(elements) == 0 && c.ended()))
	return x, nil
}

// surveyXML returns the names of the elements that hold text, most text first, and of all attributes.
func surveyXML(d *xml.Decoder) (elements, attributes []string) {
	sizes := map[string]int{}
	var open []string
	for len(open) <= MaxXMLDepth {
		token, err := d.RawToken()
		if err != nil {
			if len(open) > 0 && len(elements) == 0 {
				elements = open[len(open)-1:] // its text outlasts the sample
			}
			break
		}
		switch t := token.(type) {
		case xml.StartElement:
			open = append(open, t.Name.Local)
			for _, a := range t.Attr {
				attributes = append(attributes, a.Name.Local)
			}
		case xml.EndElement:
			open = open[:max(0, len(open)-1)]
		case xml.CharData:
			if n := len(bytes.TrimSpace(t)); n > 0 && len(open) > 0 {
				name := open[len(open)-1]
				if sizes[name] == 0 {
					elements = append(elements, name)
				}
				sizes[name] += n
			}
		}
	}
	slices.SortStableFunc(elements, func(a, b string) int { return sizes[b] - sizes[a] })
	slices.Sort(attributes)
	return elements, slices.Compact(attributes)
}

func (x *xmlStream) fill(b *Block) error {
	if x.done {
		return io.EOF
	}
	document := b.Source.Document
	for !x.done && (document || len(b.records) == 0 || !x.eager && len(b.scratch)+len(b.records) < blockSize/2) {
		err := x.step(b)
		if err == nil {
			continue
		}
		x.done = true
		if errors.Is(err, io.EOF) {
			break
		}
		line, _ := x.decoder.InputPos()
		syntax, ok := errors.AsType[*xml.SyntaxError](err)
		if !ok {
			return b.Source.ErrorAt(line, err)
		}
		// There is no telling where the next record starts, so the file ends here.
		err = errors.New("broken XML: " + syntax.Msg)
		if strings.Contains(syntax.Msg, "UTF-8") {
			err = errEncoding
		}
		if err := b.Fault(line, err); err != nil {
			return err
		}
		if !b.labelled() {
			b.records = append(b.records, Record{Kind: Broken, Line: line})
		}
	}
	if document {
		b.records = append(b.records[:0], Record{Text: strings.TrimSuffix(b.since(0), "\n"), Line: 1})
	}
	return nil
}

// step reads one token, and adds to b the records that it completes.
func (x *xmlStream) step(b *Block) error {
	x.in.equals = 0
	if len(x.waiting) > MaxParts {
		return errTooManyParts
	}
	token, err := x.decoder.RawToken()
	if errors.Is(err, io.EOF) && len(x.open) > 0 {
		return &xml.SyntaxError{Msg: "the file ends inside <" + x.open[len(x.open)-1].name + ">"}
	}
	switch t := token.(type) {
	case xml.StartElement:
		return x.start(t)
	case xml.EndElement:
		return x.end(b, t.Name.Local)
	case xml.Directive:
		x.in.entity, err = declareEntities(x.decoder, string(t))
	case xml.CharData:
		switch {
		case x.inLabel > 0:
			x.name = append(x.name, t...)
		case x.inText > 0:
			x.content = append(x.content, t...)
		case len(x.open) == 0 && len(bytes.TrimSpace(t)) > 0:
			return &xml.SyntaxError{Msg: "text outside any element"}
		}
	}
	return err
}

func (x *xmlStream) start(t xml.StartElement) error {
	if len(x.open) == MaxXMLDepth {
		return fmt.Errorf("elements nest deeper than the limit of %d", MaxXMLDepth)
	}
	e := xmlElement{name: t.Name.Local, waiting: len(x.waiting)}
	e.line, _ = x.decoder.InputPos()
	if x.inherit && len(x.open) > 0 {
		e.label = x.open[len(x.open)-1].label
	}
	for _, a := range t.Attr {
		if a.Name.Local == x.label {
			e.label = a.Value
		}
	}
	x.open = append(x.open, e)
	switch {
	case e.name == x.label && x.inLabel == 0:
		x.inLabel, x.name = len(x.open), x.name[:0]
	case x.inText == 0 && strings.EqualFold(e.name, x.text):
		x.inText, x.content = len(x.open), x.content[:0]
	case x.inText > 0 && (e.name == "br" || e.name == "p"):
		x.content = append(x.content, '\n')
	}
	return nil
}

func (x *xmlStream) end(b *Block, name string) error {
	depth := len(x.open)
	if depth == 0 || x.open[depth-1].name != name {
		return &xml.SyntaxError{Msg: "</" + name + "> closes no element of that name: write a < in text as &lt;"}
	}
	e := x.open[depth-1]
	x.open = x.open[:depth-1]
	switch depth {
	case x.inLabel:
		x.inLabel = 0
		if depth > 1 {
			if x.open[depth-2].label != "" {
				return &xml.SyntaxError{Msg: "two labels in one <" + x.open[depth-2].name + ">: give each text and its label an element of their own"}
			}
			x.open[depth-2].label = string(x.name)
		}
	case x.inText:
		x.inText = 0
		x.waiting = append(x.waiting, Record{Text: string(bytes.TrimSpace(x.content)), Line: e.line})
	}
	if e.label == "" && x.label != "" && depth > 1 || e.waiting >= len(x.waiting) {
		return nil
	}
	for _, r := range x.waiting[e.waiting:] {
		if b.Source.legacy && strings.Contains(r.Text+e.label, replacement) {
			if err := b.Fault(r.Line, errEncoding); err != nil {
				return err
			}
		}
		b.scratch = append(append(b.scratch, r.Text...), '\n')
		r.Label, r.Raw = e.label, r.Text
		if !b.Source.Document {
			b.records = append(b.records, r)
		}
	}
	x.waiting = x.waiting[:e.waiting]
	if len(x.waiting) == 0 && !b.Source.Document {
		x.in.left = MaxRecord
	}
	return nil
}
