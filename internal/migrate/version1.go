package migrate

import (
	"math"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/container"
)

// version1 reads the body of a version 1 file into sections. Each method takes
// the fields in the order that version 1 wrote them.
type version1 struct {
	*container.Reader
	end  int // the body's offset in the file
	file *container.File

	dense          bool
	planes, labels int
}

const (
	sectionVersion = 1
	maxLabels      = 4096
)

// scripts are the names of version 1's script numbers.
var scripts = strings.Fields(`Common Latin Han Hangul Cyrillic Greek Armenian Georgian Hebrew Arabic Syriac Thaana
	Ethiopic Tifinagh Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala Thai Lao
	Tibetan Myanmar Khmer Mongolian Cherokee Other`)

// scriptSet reads a set of scripts, and returns it with their names.
func (v *version1) scriptSet() (set uint64, names []string) {
	set = v.Uint(math.MaxUint32)
	for script, name := range scripts {
		if set>>script&1 != 0 {
			names = append(names, name)
		}
	}
	return set, names
}

func (v *version1) settings() {
	var w container.Writer
	w.Int(sectionVersion)
	w.Uint(v.Fixed(8)) // the seed
	w.Uint(v.Fixed(4)) // the dense dimension
	w.Uint(v.Fixed(2)) // the orders
	v.dense = v.Bool()
	w.Uint(v.Fixed(1)) // the fold
	w.Uint(v.Fixed(1)) // the words
	v.Fixed(1)         // the codes for each word, which follow from that
	v.planes = v.Int(8)
	w.Bool(v.Bool()) // syllabic
	w.Bool(v.dense)  // fixed ties
	v.file.Sections[container.Encoding] = w
}

// A calibration is the bytes of one, which all of a model's tables shared.
type calibration struct{ scale, logistic, maxMisfit, open []byte }

func (v *version1) model() {
	shared := calibration{v.Take(2 * 4), v.Take(6 * 4), v.Take(4), v.Take(1)}
	labels := v.Texts(maxLabels)
	v.labels = len(labels)
	v.file.Kind = v.Text()
	if attachment := v.Bytes(); len(attachment) > 0 {
		v.file.Sections[container.Attachment] = attachment
	}
	var sets container.Writer
	tables := v.Int(len(scripts))
	sets.Int(tables)
	for i := range tables {
		_, names := v.scriptSet()
		sets.Texts(names)
		description, profiles := v.table(labels, shared)
		v.file.SetClassifier(container.ClassifierName(i), description, profiles)
	}
	v.file.Sections[container.Scripts] = sets
	v.addLanguages(labels)
}

func (v *version1) table(all []string, shared calibration) (description, profiles []byte) {
	dim := v.Int(hdc.MaxSparseDim)
	labels := make([]string, v.Int(len(all)))
	for i := range labels {
		labels[i] = all[v.Int(len(all)-1)]
	}
	offsetsAndPriors, usualMisfit := v.Take(int64(2*4*len(labels))), v.Take(4)
	offset := v.end - v.Len()
	v.Take(int64(-offset & (container.Alignment - 1)))
	size := int64(len(labels)) * int64(dim/8)
	if !v.dense && v.Require(len(labels) > 0 && v.planes > 0, "table") {
		size = hdc.SparseShape{Dim: dim, Profiles: len(labels), Planes: v.planes}.Bytes()
	}
	var w container.Writer
	w.Int(sectionVersion)
	w.Texts(labels)
	w.Bool(v.dense)
	w.Int(dim)
	w.Int(v.planes)
	return slices.Concat(w, offsetsAndPriors, shared.scale, shared.open, shared.logistic, usualMisfit, shared.maxMisfit), v.Take(size)
}

// addLanguages writes down what version 1's code assumed of every model's labels.
func (v *version1) addLanguages(labels []string) {
	aliases := map[string][]string{}
	aliasOf := map[string]string{"zh-Hans": "zh", "zh-Hant": "zh", "nb": "no", "nn": "no", "he": "iw", "tl": "fil"}
	for _, label := range labels {
		if alias, ok := aliasOf[label]; ok {
			aliases[alias] = append(aliases[alias], label)
		}
	}
	v.file.SetLists(container.Aliases, aliases)
}

func (v *version1) shard() {
	var w container.Writer
	number := func() uint64 {
		x := v.Uint(math.MaxUint64)
		w.Uint(x)
		return x
	}
	w.Int(sectionVersion)
	number() // the slots
	for range min(number(), maxLabels) {
		w.Bytes(v.Bytes()) // the label
		number()           // its lines
		number()           // their bytes
		set, names := v.scriptSet()
		w.Texts(names)
		for script := range scripts { // the lines by main script
			if set>>script&1 != 0 {
				number()
			} else {
				v.Uint(0)
			}
		}
		number() // where the sample is cut
		for range min(number(), uint64(v.Len())) {
			number()           // the line's hash
			w.Bytes(v.Bytes()) // its text
			number()           // how often it occurred
		}
		for number() > 0 { // a slot's count
			number() // and the gap before it
		}
	}
	v.file.Sections[container.Counts] = w
}
