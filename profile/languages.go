package profile

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"github.com/hdlang/hdlang/internal/container"
)

// A Language is what a model of votes keeps about a label, beside its words.
type Language struct {
	// Name is what Model.Name gives.
	Name string
	// Aliases are other names that Resolve takes for it. Several labels may share one.
	Aliases []string
	// Prior is how likely it is beside the others; 0 is 1. A class weight multiplies it.
	Prior float64
}

// namesSection has each label's name, as Lists.
const namesSection = "names"

func setLanguages(f *container.File, labels []string, languages map[string]Language) {
	names, aliases := map[string][]string{}, map[string][]string{}
	for _, label := range labels {
		l := languages[label]
		if l.Name != "" {
			names[label] = []string{l.Name}
		}
		for _, alias := range l.Aliases {
			aliases[alias] = append(aliases[alias], label)
		}
	}
	f.SetLists(namesSection, names)
	f.SetLists(container.Aliases, aliases)
}

// A directory finds the labels of a model of languages by the names that other
// programs use: BCP 47 in any case and with a region, ISO 639-3, and the like.
// Its tables are made on first use, since most programs need none of them.
type directory struct {
	names   func() map[string][]string
	tags    func() map[language.Base][]taggedLabel
	answers memo[[]string] // the labels of each name
}

type taggedLabel struct {
	label    string
	script   language.Script // stated, or else the one that it was learned in, or else the usual one
	isStated bool
}

// scriptCodes has ISO 15924's names for the scripts that many small languages are written in.
var scriptCodes = map[string]string{
	"Arabic": "Arab", "Armenian": "Armn", "Bengali": "Beng", "Canadian_Aboriginal": "Cans", "Cyrillic": "Cyrl",
	"Devanagari": "Deva", "Ethiopic": "Ethi", "Greek": "Grek", "Hebrew": "Hebr", "Latin": "Latn", "Meetei_Mayek": "Mtei",
	"Myanmar": "Mymr", "Ol_Chiki": "Olck", "Syloti_Nagri": "Sylo", "Syriac": "Syrc", "Tibetan": "Tibt", "Tifinagh": "Tfng",
}

func newDirectory(f *container.File, v *votes) *directory {
	return &directory{
		names: sync.OnceValue(func() map[string][]string { return f.Reader(namesSection).Lists() }),
		tags:  sync.OnceValue(v.taggedLabels),
	}
}

// taggedLabels returns the labels that are language tags, by language.
func (v *votes) taggedLabels() map[language.Base][]taggedLabel {
	learnedIn := map[string][]string{}
	for _, t := range v.Tables() {
		for _, label := range v.named(t.Labels) {
			learnedIn[label] = append(learnedIn[label], scriptCodes[t.Script])
		}
	}
	tags := map[language.Base][]taggedLabel{}
	for _, label := range v.labels {
		tag, ok := parseTag(label)
		if !ok {
			continue
		}
		base, _ := tag.Base()
		script, confidence := tag.Script()
		isStated := confidence == language.Exact
		// For a small language the usual script is often unknown, or another than the corpus's.
		if codes := learnedIn[label]; !isStated && len(codes) == 1 && codes[0] != "" {
			script = language.MustParseScript(codes[0])
		}
		tags[base] = append(tags[base], taggedLabel{label, script, isStated})
	}
	return tags
}

// parseTag returns the canonical tag of a language, so that two names for one
// are equal. A tag with a private part is its author's own label.
func parseTag(name string) (language.Tag, bool) {
	tag, err := (language.Deprecated | language.Legacy | language.Macro | language.CLDR).Parse(name)
	_, isPrivate := tag.Extension('x')
	_, confidence := tag.Base()
	return tag, err == nil && !isPrivate && confidence == language.Exact
}

// fullTag returns a name's canonical tag with its script stated, or "" if it is no tag.
func fullTag(name string) string {
	tag, ok := parseTag(name)
	if !ok {
		return ""
	}
	script, _ := tag.Script()
	full, _ := language.Compose(tag, script) // of parts that have parsed
	return full.String()
}

// find returns the labels that a name stands for, if any. They are not to be changed.
func (d *directory) find(name string, aliases map[string][]string) []string {
	const longest = 35 // that BCP 47 asks a program to handle
	if len(name) > longest {
		return nil
	}
	return d.answers.get(name, func(name string) []string { return d.match(name, aliases) })
}

func (d *directory) match(name string, aliases map[string][]string) []string {
	tag, ok := parseTag(name)
	if !ok {
		return nil
	}
	written, _ := language.Raw.Make(name).Base()
	base, _ := tag.Base()
	script, confidence := tag.Script()
	_, _, region := tag.Raw()
	isPlain := confidence != language.Exact && region == language.Region{}
	candidates := d.tags()[base]
	if aliased := aliases[written.String()]; aliased != nil && (isPlain || len(candidates) == 0 || written.String() != base.String()) {
		return aliased
	}

	unmarked := slices.IndexFunc(candidates, func(c taggedLabel) bool { return !c.isStated })
	usual, _ := language.Make(base.String()).Script()
	if unmarked >= 0 && confidence != language.Exact && script == usual {
		return []string{candidates[unmarked].label}
	}

	// The script decides, whether it is stated or follows from the region.
	var all, matching []string
	for _, c := range candidates {
		all = append(all, c.label)
		if includes(c.script, script) && (!isPlain || !c.isStated) {
			matching = append(matching, c.label)
		}
	}
	if matching != nil || confidence == language.Exact {
		return matching
	}
	if unmarked >= 0 {
		return all[unmarked : unmarked+1]
	}
	return all
}

// includes reports whether a label's script is another, or is a mixture that has it.
func includes(own, other language.Script) bool {
	mixtures := map[string]string{"Kore": "Hang Hani", "Jpan": "Hira Kana Hrkt Hani", "Hans": "Hani", "Hant": "Hani"} // by ISO 15924
	return own == other || strings.Contains(mixtures[own.String()], other.String())
}

// Name returns the name of a label's language, or "" if the model has none for it.
func (m *Model) Name(label string) string {
	labels := m.find(label)
	if m.directory == nil || len(labels) != 1 {
		return ""
	}
	if names := m.directory.names()[labels[0]]; len(names) > 0 {
		return names[0]
	}
	return ""
}
