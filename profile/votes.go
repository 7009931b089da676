package profile

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/vote"
)

// votes is the scorer that adds up a vote from each word. Package vote does the
// work, and knows labels only by their numbers.
type votes struct {
	*vote.Model
	labels []string // sorted
}

// labelsSection has the labels of a model of votes, as Texts.
const labelsSection = "labels"

// votesFile returns a model's file that lacks only its votes.
func votesFile(labels []string, languages map[string]Language) *container.File {
	f := container.NewModel("", vote.Folding)
	var w container.Writer
	w.Texts(labels)
	f.Sections[labelsSection] = w
	setLanguages(f, labels, languages)
	return f
}

func openVotes(f *container.File) (*votes, error) {
	r := f.Reader(labelsSection)
	labels := r.Texts(MaxLabels)
	for i, label := range labels {
		r.Require(learn.CheckLabel(label) == nil && (i == 0 || labels[i-1] < label), "label")
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	model, err := vote.Open(f, len(labels))
	if err != nil {
		return nil, err
	}
	v := &votes{model, labels}
	r.Require(len(labels) > 0 && len(model.Candidates()) == len(labels), "label without votes")
	return v, r.Err()
}

func (v *votes) label(number int) string {
	if uint(number) < uint(len(v.labels)) {
		return v.labels[number]
	}
	return Und
}

func (v *votes) result(r vote.Result) Result {
	return Result{v.label(r.Label), r.Distance, float64(r.Confidence)}
}

func (v *votes) classify(text string) Result { return v.result(v.Classify(text)) }

func (v *votes) classifyAll(dst []Result, texts []string) []Result {
	var results [64]vote.Result
	for batch := range slices.Chunk(texts, len(results)) {
		v.ClassifyAll(results[:], batch)
		dst = slices.Grow(dst, len(batch))[:len(dst)+len(batch)]
		added := dst[len(dst)-len(batch):]
		for i, r := range results[:len(added)] {
			added[i] = v.result(r)
		}
	}
	return dst
}

func (v *votes) classifyWithHint(text string, h hint) Result {
	var hinted vote.Hint
	for i, label := range h.labels[:h.n] {
		hinted.Add(label, h.bits[i])
	}
	return v.result(v.ClassifyWithHint(text, hinted))
}

func (v *votes) rank(dst []Result, text string, k int) []Result {
	v.Rank(text, k, func(r vote.Result) { dst = append(dst, v.result(r)) })
	return dst
}

func (v *votes) shares(dst []Share, text string) []Share {
	v.Shares(text, func(label int, fraction float32) { dst = append(dst, Share{v.label(label), float64(fraction)}) })
	return dst
}

func (v *votes) probability(text string, labels []string) (sum float64) {
	for _, label := range labels {
		number, _ := slices.BinarySearch(v.labels, label)
		sum += float64(v.Probability(text, number))
	}
	return sum
}

func (v *votes) costs(dst []float32, text string) bool { return v.Costs(dst, text) }

func (v *votes) candidates() []string { return v.named(v.Candidates()) }

func (v *votes) named(numbers []int) []string {
	labels := make([]string, len(numbers))
	for i, number := range numbers {
		labels[i] = v.labels[number]
	}
	return labels
}

func (v *votes) only(keep func(label string) bool) scorer {
	return &votes{v.Only(func(label int) bool { return keep(v.labels[label]) }), v.labels}
}

func (v *votes) withPriors(prior func(label string) float64) scorer {
	return &votes{v.WithPriors(func(label int) float64 { return math.Log2(prior(v.labels[label])) }), v.labels}
}

func (v *votes) info() Info {
	info := Info{Words: SingleWords, Fold: Letters, Seed: v.Seed(), Priors: map[string]float64{}}
	for _, t := range v.Tables() {
		shape := t.Profiles.Shape()
		if info.NGrams == nil {
			info.NGrams, info.Planes = t.Orders, shape.Planes
		}
		info.Remembered += t.Words
		info.Tables = append(info.Tables, TableInfo{[]string{t.Script}, v.named(t.Labels), shape.Dim})
		for column, bits := range t.Priors {
			if bits != 0 {
				info.Priors[v.labels[t.Labels[column]]] = float64(float32(math.Exp2(float64(bits))))
			}
		}
	}
	return info
}

// similarity compares spellings as counted profiles would, since a vote says nothing of those.
func (v *votes) similarity(a, b string) float64 {
	settings := defaultSettings[Counts]
	settings.Seed = v.Seed()
	e := newEncoder(settings)
	return e.similarity(a, b)
}

func (v *votes) profileSimilarities() [][]float32 {
	matrix := newSimilarities(len(v.labels))
	for _, t := range v.Tables() {
		matrix.set(t.Labels, sparseCosines(t.Profiles, len(t.Labels)))
	}
	return matrix
}
