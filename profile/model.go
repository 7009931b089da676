package profile

import (
	"slices"
	"unsafe"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
)

// A Model holds a profile for each label. It never changes, and is safe for
// concurrent use. The zero Model has no labels, and answers Und.
type Model struct {
	fileHolder
	labels  []string            // sorted
	aliases map[string][]string // other names for labels
	// directory finds labels by their other names, if they are languages.
	directory *directory
	scoring   scorer
	hints     *memo[hint]
}

type fileHolder = container.Holder

// A scorer is the part of a Model that reads text. Each method is the Model's
// of the same name, with the names of labels already resolved.
type scorer interface {
	classify(text string) Result
	classifyAll(dst []Result, texts []string) []Result
	classifyWithHint(text string, h hint) Result
	rank(dst []Result, text string, k int) []Result
	shares(dst []Share, text string) []Share
	probability(text string, labels []string) float64
	costs(dst []float32, text string) bool
	explain(text string, k int) Explanation
	similarity(a, b string) float64
	profileSimilarities() [][]float32

	candidates() []string
	only(keep func(label string) bool) scorer
	withPriors(prior func(label string) float64) scorer
	info() Info
}

func (m *Model) scorer() scorer {
	if m.scoring == nil {
		return emptyScorer()
	}
	return m.scoring
}

// A Result is a label for a text.
type Result struct {
	Label string `json:"label"`
	// Distance is the Hamming distance from the text to the label's profile. For a
	// sparse model it is masked, and covers the text that is in the label's scripts.
	// For word votes it is how far the label's gains fall short of the most that
	// the words could give, in eighths of a bit.
	Distance int `json:"distance"`
	// Confidence is the probability that the label is right.
	Confidence float64 `json:"confidence"`
}

// Classify returns the nearest label: the one with the least distance, once the
// model's offsets and priors are added. Of equals, the first in Labels wins. If text has
// nothing to encode, or is far from every profile, the label is Und and the
// confidence 0. Any bytes will do, and it does not allocate.
func (m *Model) Classify(text string) Result { return m.scorer().classify(text) }

// ClassifyBytes is Classify for a slice, which it neither copies nor keeps.
func (m *Model) ClassifyBytes(text []byte) Result {
	return m.Classify(unsafe.String(unsafe.SliceData(text), len(text)))
}

// ClassifyAll appends to dst what Classify gives for each text, and is faster:
// it takes several through each step in turn, so that none waits for memory or
// for its own last step. It allocates only if dst lacks room.
func (m *Model) ClassifyAll(dst []Result, texts []string) []Result {
	return m.scorer().classifyAll(dst, texts)
}

// ClassifySet appends to dst the labels that text has, likeliest first: each whose
// probability reaches its threshold, of which there may be none. That is for a
// model that learned from Trainer.AddSet; any other appends what Classify gives.
// It allocates only if dst lacks room.
func (m *Model) ClassifySet(dst []Result, text string) []Result {
	if m.GivesSets() {
		return m.scoring.(*bundles).classifySet(dst, text)
	}
	return append(dst, m.Classify(text))
}

// GivesSets reports whether the model gives a text several labels, or none.
func (m *Model) GivesSets() bool {
	b, ok := m.scoring.(*bundles)
	return ok && b.several
}

// Rank appends the k nearest labels to dst. The first is what Classify gives,
// and if that is for want of an answer it is the only one. Labels in none of the
// text's scripts are left out. It allocates only if dst lacks room.
func (m *Model) Rank(dst []Result, text string, k int) []Result {
	if k < 1 {
		return dst
	}
	return m.scorer().rank(dst, text, k)
}

// Probability returns how likely text is to have the given label, nearest or
// not. It takes the names that Resolve does.
func (m *Model) Probability(text, label string) (float64, error) {
	labels, err := m.lookUp(label)
	if err != nil {
		return 0, err
	}
	return min(m.scorer().probability(text, labels), 1), nil
}

// Costs sets dst[i] to how many bits less likely Labels()[i] is for text than the
// nearest label, or to +Inf if it is no candidate or in none of the text's
// scripts. It reports whether any cost is finite. Costs are for adding to other
// evidence, so they leave out the priors from class weights, and one can be a
// little under 0. dst must have an element for each label.
func (m *Model) Costs(dst []float32, text string) bool {
	return m.scorer().costs(dst[:len(m.labels)], text)
}

// CodeCosts is Costs for a model that learned from Trainer.AddCodes. It panics
// if the model's profiles are not sparse.
func (m *Model) CodeCosts(dst []float32, codes []hdc.Code) bool {
	b, ok := m.scoring.(*bundles)
	return ok && len(b.tables) > 0 && b.tables[0].Costs(dst, learn.Input{Codes: codes})
}

// Explain returns the k nearest labels, at least one, with the words and n-grams
// that pulled text toward each.
func (m *Model) Explain(text string, k int) Explanation { return m.scorer().explain(text, max(k, 1)) }

// Similarity returns the cosine of the hypervectors of two words or short texts:
// 1 if they fold to the same, and about 0 if they share no n-gram or one has none.
// It reflects spelling under the model's settings, and nothing that was learned.
func (m *Model) Similarity(a, b string) float64 { return m.scorer().similarity(a, b) }

// ProfileSimilarities returns the cosine of each two profiles, in the order of
// Labels. It is NaN for labels that share no script. Sparse profiles are compared
// by the bits that they favour more than their table's mean does, on a sample of those.
func (m *Model) ProfileSimilarities() [][]float32 { return m.scorer().profileSimilarities() }

// Labels returns the model's labels, sorted. It includes those that Only left out.
func (m *Model) Labels() []string { return slices.Clone(m.labels) }

// Info describes a model.
type Info struct {
	Dense  bool        `json:"dense"`
	NGrams []int       `json:"ngrams"`
	Words  Words       `json:"words"`
	Fold   Fold        `json:"fold"`
	Planes int         `json:"planes"`
	Seed   uint64      `json:"seed"`
	Size   int         `json:"size"` // of its file, in bytes
	Tables []TableInfo `json:"tables"`
	// Remembered is about how many words a model of word votes knows. It is 0 for any other.
	Remembered int `json:"remembered,omitempty"`
	// Priors are the class weights that the model keeps, where they are not 1.
	Priors map[string]float64 `json:"priors,omitempty"`
	// Thresholds are the probability from which ClassifySet gives each label. Only a
	// model of several labels a text has them.
	Thresholds map[string]float64 `json:"thresholds,omitempty"`
}

// TableInfo describes the profiles of labels that share scripts.
type TableInfo struct {
	Scripts []string `json:"scripts"`
	Labels  []string `json:"labels"`
	Dim     int      `json:"dim"`
}

// Info returns the model's settings and shape.
func (m *Model) Info() Info {
	info := m.scorer().info()
	info.Size = int(m.file().Size())
	return info
}
