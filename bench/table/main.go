// Command table times every job beside its fastest peer, or else a baseline, and
// prints the ratios as Markdown.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/bench/internal/lab"
	"github.com/hdlang/hdlang/internal/simd"
)

var (
	sentencesPath = flag.String("sentences", "", "label<TAB>text `file` of sentences in many languages and scripts")
	pairsPath     = flag.String("pairs", "", "label<TAB>text `file` of word pairs")
	wordsPath     = flag.String("words", "", "label<TAB>text `file` of single words")
	commentsPath  = flag.String("comments", "", "label<TAB>text `file` of comments as people write them")
	documentPath  = flag.String("document", "", "`file` of plain text in one language, whose first megabyte is used")
	densePath     = flag.String("dense", "", "label<TAB>text `file` for a dense model to learn and classify")
	trainPath     = flag.String("train", "", "label<TAB>text `file` for hdlang and fastText to learn")
	testPath      = flag.String("test", "", "label<TAB>text `file` to test what they learned")
	conllPath     = flag.String("conll", "", "token<TAB>tag `file` of code-switched sentences")
	conllOnly     = flag.String("conll-languages", "en,es", "the ISO 639-1 `codes` of the languages in -conll")

	only   = flag.String("sections", "", "print only these `sections`, such as library,trained")
	corpus = flag.Int("corpus", 10e6, "the `bytes` of a usual corpus; a smaller file is repeated")
	rounds = flag.Int("rounds", 7, "rounds of a row to take the median of")
	limit  = flag.Float64("limit", 1.2, "start no more rounds of a row after so many `seconds`")
)

// A section is one table.
type section struct {
	name, heading string
	needs         string // the flags of its files
	print         func()
}

var sections = []section{
	{"library", "Detection through the library", "sentences pairs words comments document", library},
	{"command", "Detection through the command", "sentences pairs words comments document", command},
	{"features", "Subsets, hints, shares and several labels", "sentences pairs words comments document train test", features},
	{"kernels", "Kernels", "sentences dense", kernels},
	{"scaling", "Two cores, and ten times the input", "sentences document train", scaling},
	{"trained", "A trained sparse model", "train test", trained},
	{"counting", "Counting and dense profiles", "sentences dense", counting},
	{"words", "Tagging and explaining", "sentences conll", words},
	{"python", "The Python package", "sentences python ftz", python},
	{"loading", "Loading", "", loading},
	{"hdc", "The algebra, at 10,240 bits", "sentences", algebra},
}

func main() {
	if flag.Parse(); flag.NArg() > 0 || *rounds < 1 || *corpus < 1000 {
		flag.Usage()
		os.Exit(2)
	}
	defer lab.Start()()
	chosen := sections
	if *only != "" {
		chosen = nil
		for name := range strings.SplitSeq(*only, ",") {
			i := slices.IndexFunc(sections, func(s section) bool { return s.name == name })
			if i < 0 {
				lab.Check(fmt.Errorf("-sections: there is no %q", name))
			}
			chosen = append(chosen, sections[i])
		}
	}
	for _, s := range chosen {
		for name := range strings.FieldsSeq(s.needs) {
			path := flag.Lookup(name).Value.String()
			if _, err := os.Stat(path); err != nil {
				lab.Check(fmt.Errorf("the %s section needs -%s FILE: %w", s.name, name, err))
			}
		}
	}
	fmt.Println(lab.Machine(), "One core, unless a row says otherwise. A ratio above 1 is in hdlang's favour.")
	kernel := lab.Must(simd.Active())
	for _, s := range chosen {
		heading := fmt.Sprintf("%s (%s, unless a row names another kernel)", s.heading, kernel)
		lab.Table(heading, "job", "input", "hdlang", "beside", "its figure", "ratio")
		s.print()
	}
}
