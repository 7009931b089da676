package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// MaxLabelLength is the most bytes in a label. Anything longer is a text in the wrong column.
const MaxLabelLength = 128

const checkColumns = "check that --label-field and --text-field name the right columns"

var errEmptyLabel = errors.New("the label is empty")

// Labels gives one spelling to labels that differ only by case, surrounding
// space, a final full stop, Unicode form or a ".0" after a whole number: the commonest in the first block that
// has any. It is not safe for concurrent use, but one Reader's blocks take turns.
type Labels struct {
	// Resolve, if set, returns the label of a model that a name stands for, or "".
	Resolve func(name string) string

	limit  int
	note   func(string)
	names  map[string]string // by spelling
	folded map[string]string // by what all of a label's spellings share
	prose  int               // labels of more than three words
}

// NewLabels returns a set of at most limit labels. It tells note, if that is not
// nil, of each spelling that it merges with another in a different case.
func NewLabels(limit int, note func(string)) *Labels {
	return &Labels{limit: limit, note: note, names: map[string]string{}, folded: map[string]string{}}
}

// Know makes labels, such as a model's, the spellings to use. They are taken as
// they are, and do not count toward the limit.
func (l *Labels) Know(labels ...string) {
	for _, label := range labels {
		l.names[label], l.folded[foldLabel(label)] = label, label
	}
	l.limit += len(labels)
}

// Name returns the label that spelling stands for. It does not keep spelling.
func (l *Labels) Name(spelling string) (string, error) {
	if name, ok := l.names[spelling]; ok {
		return name, nil
	}
	name := norm.NFC.String(strings.TrimFunc(spelling, invisible))
	switch {
	case name == "":
		return "", errEmptyLabel
	case len(name) > MaxLabelLength:
		return "", fmt.Errorf("the label %.30q… is over %d bytes long: %s", name, MaxLabelLength, checkColumns)
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", fmt.Errorf("the label %q holds a control character", name)
	}
	key := foldLabel(name)
	known, ok := l.folded[key]
	if !ok && l.modelHas(name) {
		known, ok = l.Resolve(name), true
	}
	if !ok {
		if len(l.folded) == l.limit {
			return "", fmt.Errorf("too many labels: %q is one %w of %d; %s", name, errLimit, l.limit, checkColumns)
		}
		known = strings.Clone(name)
		l.folded[strings.Clone(key)] = known
		if len(strings.Fields(name)) > 3 {
			l.prose++
		}
	}
	if len(l.names) < 16*l.limit {
		if _, noted := l.names[name]; !noted && known != name && l.note != nil {
			l.note(fmt.Sprintf("the label %q is read as %q", name, known))
		}
		l.names[strings.Clone(spelling)] = known
	}
	return known, nil
}

func (l *Labels) modelHas(name string) bool { return l.Resolve != nil && l.Resolve(name) != "" }

// respell gives r's label, or its tags, their names.
func (l *Labels) respell(r *Record, source *Source) (err error) {
	if r.Several {
		labels := r.Labels()
		for i := 0; i < len(labels) && err == nil; i++ {
			labels[i], err = l.Name(labels[i])
		}
		slices.Sort(labels)
		r.setLabels(slices.Compact(labels))
	} else if !source.Format.HasTokens() {
		r.Label, err = l.Name(cmp.Or(r.Label, source.label))
	}
	for i := 0; i < len(r.Tags) && err == nil; i++ {
		r.Tags[i], err = l.Name(r.Tags[i])
	}
	return err
}

// meet names the new labels of records, the commonest spellings first.
func (l *Labels) meet(records []Record) {
	var spellings []string
	counts := map[string]int{}
	note := func(s string) {
		if s != "" && l.names[s] == "" {
			counts[s]++
			if counts[s] == 1 {
				spellings = append(spellings, s)
			}
		}
	}
	for i := range records {
		if r := &records[i]; r.Several {
			for _, s := range r.Labels() {
				note(s)
			}
		} else {
			note(r.Label)
		}
	}
	slices.SortStableFunc(spellings, func(a, b string) int { return counts[b] - counts[a] })
	for _, s := range spellings {
		_, _ = l.Name(s) // a fault is reported at its record
	}
}

// Has reports whether spelling stands for a label that l has met.
func (l *Labels) Has(spelling string) bool {
	_, ok := l.folded[foldLabel(strings.TrimFunc(spelling, invisible))]
	return ok
}

// Check returns an error if the labels of so many records look like texts.
func (l *Labels) Check(records int) error {
	if n := len(l.folded); 2*n > records && 2*l.prose > n {
		return fmt.Errorf("%d texts have %d labels, which read like sentences: %s", records, n, checkColumns)
	}
	return nil
}

// wholeNumber matches an integer as pandas writes it once its column has had a missing value.
var wholeNumber = pattern(`^(-?\d+)\.0+$`)

// foldLabel returns what all of a label's spellings share.
func foldLabel(label string) string {
	label = strings.ToLower(norm.NFKC.String(label))
	// Phones and word processors add a full stop. After a symbol it is meant, as in the tag "$.".
	word := strings.TrimSuffix(label, ".")
	if last, _ := utf8.DecodeLastRuneInString(word); unicode.IsLetter(last) {
		return word
	}
	return wholeNumber().ReplaceAllString(label, "$1")
}

func invisible(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' || r == 0 }
