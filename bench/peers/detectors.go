package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/bench/internal/lab"
	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/langid/small"
)

// A detector is a process that answers each line of its input with a language.
type detector struct {
	name      string
	command   lab.Command
	languages []string

	answers           []string
	busy, startUp     []float64 // seconds for each run: of CPU on all lines, and in all on one
	spent             float64
	startUpMB, peakMB float64
}

func builtIn() []*detector {
	return []*detector{
		{name: "hdlang", command: lab.Hdlang(1, "classify"), languages: langid.Model().Labels()},
		{name: "hdlang small", command: lab.Hdlang(1, "classify", "-m", lab.Built("small.hdl")), languages: small.Model().Labels()},
	}
}

func others() []*detector {
	peers := []*detector{filter("CLD2", "cld2"), filter("lingua-go", "lingua"), filter("whatlanggo", "whatlang")}
	if *ftz != "" {
		peers = append(peers, fastText(*ftz))
	}
	for name := range strings.FieldsSeq(strings.ReplaceAll(*skip, ",", " ")) {
		i := slices.IndexFunc(peers, func(d *detector) bool { return strings.EqualFold(d.name, name) })
		if i < 0 {
			lab.Check(fmt.Errorf("-skip: %q is not among the peers", name))
		}
		peers = slices.Delete(peers, i, i+1)
	}
	return peers
}

func filter(name, program string) *detector {
	path := lab.Built(program)
	return peer(name, lab.Command{Args: []string{path, "-list"}}.Lines(), path)
}

func fastText(model string) *detector {
	var codes []string
	for _, entry := range (lab.Command{Args: []string{"fasttext", "dump", model, "dict"}}).Lines() {
		if label, ok := strings.CutPrefix(entry, lab.FastTextPrefix); ok {
			codes = append(codes, strings.Fields(label)[0])
		}
	}
	return peer("fastText", codes, "fasttext", "predict", model, "-")
}

func peer(name string, codes []string, args ...string) *detector {
	for i, code := range codes {
		codes[i] = language(code)
	}
	slices.Sort(codes)
	// CLD2 lists these too: unknown, a script with no language, and Pig Latin.
	codes = slices.DeleteFunc(slices.Compact(codes), func(code string) bool { return code == "un" || code == "xx" || code == "zzp" })
	return &detector{name: name, command: lab.Command{Args: args, Env: []string{"GOMAXPROCS=1"}}, languages: codes}
}

// has reports whether a peer has a label's language. None is held to a romanised form.
func (d *detector) has(label string) bool {
	_, found := slices.BinarySearch(d.languages, language(label))
	return found && !strings.HasSuffix(label, "-Latn")
}

// synonyms has the codes that detectors spell differently.
var synonyms = map[string]string{"fil": "tl", "iw": "he", "jw": "jv", "no": "nb", "pes": "fa", "ydd": "yi"}

// language returns a code without its script or region, which most peers do not name.
func language(code string) string {
	code, _, _ = strings.Cut(strings.ToLower(code), "-")
	return cmp.Or(synonyms[code], code)
}

func sameLanguage(a, b string) bool { return language(a) == language(b) }
