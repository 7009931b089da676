// Package metrics scores answers against the right labels. Every score is a
// fraction from 0 to 1, and is 0 where it would divide by zero.
package metrics

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hdlang/hdlang/profile"
)

var (
	// lengthStarts are the shortest texts, in characters, of each band of lengths.
	lengthStarts = [...]int{0, 10, 20, 40, 80, 160, 320, 640}
	thresholds   = [...]float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99}
)

// An Outcome is one answer.
type Outcome struct {
	Gold, Answer string
	Length       int     // of the text, in characters
	Confidence   float64 // of the answer
	Probability  float64 // of Tally.Target, if there is one
}

// Score returns the answer's confidence and whether it is right or, given a
// target, that label's probability and whether the text has it.
func (o Outcome) Score(target string) (score float64, hit bool) {
	if target != "" {
		return o.Probability, o.Gold == target
	}
	return o.Confidence, o.Gold == o.Answer
}

type count struct{ all, hits int }

func (c *count) add(hit bool) {
	c.all++
	if hit {
		c.hits++
	}
}

func (c *count) merge(other count) {
	c.all += other.all
	c.hits += other.hits
}

// A Tally counts outcomes, in memory that does not grow with their number. The zero value is ready.
type Tally struct {
	// Target, if set, makes the threshold table that of finding this one label.
	Target string
	// Precision, if set, is what each label's threshold is to be found for.
	Precision float64

	sets      bool // some text had, or could be given, several labels or none
	labels    map[string]*labelCounts
	confusion map[string]map[string]int
	sentences count
	byLength  [len(lengthStarts)]count
	byScore   [len(thresholds)]count
}

type labelCounts struct {
	gold    int // texts that have the label
	answers count
	byStep  map[int]count // of its confidence
}

func (t *Tally) label(name string) *labelCounts {
	if counts := t.labels[name]; counts != nil {
		return counts
	}
	if t.labels == nil {
		t.labels = map[string]*labelCounts{}
	}
	t.labels[name] = &labelCounts{byStep: map[int]count{}}
	return t.labels[name]
}

// Add counts an outcome, and keeps its labels.
func (t *Tally) Add(o Outcome) {
	right := o.Gold == o.Answer
	t.label(o.Gold).gold++
	t.label(o.Answer).answers.add(right)
	t.confuse(o.Gold, o.Answer)
	t.byLength[band(lengthStarts[:], o.Length)].add(right)
	score, hit := o.Score(t.Target)
	t.score(cmp.Or(t.Target, o.Answer), score, hit)
}

func (t *Tally) confuse(gold, answer string) {
	if t.confusion == nil {
		t.confusion = map[string]map[string]int{}
	}
	if t.confusion[gold] == nil {
		t.confusion[gold] = map[string]int{}
	}
	t.confusion[gold][answer]++
}

// score counts a label's confidence, and whether the text has the label.
func (t *Tally) score(label string, confidence float64, hit bool) {
	t.byScore[band(thresholds[:], confidence)].add(hit)
	if t.Precision > 0 {
		byStep, step := t.label(label).byStep, int(confidence*steps)
		c := byStep[step]
		c.add(hit)
		byStep[step] = c
	}
}

func band[T int | float64](starts []T, value T) int {
	i := len(starts) - 1
	for i > 0 && value < starts[i] {
		i--
	}
	return i
}

// A Report holds the scores of a Tally.
type Report struct {
	Texts int `json:"texts"`
	// Accuracy is the fraction of texts whose answer, or whole set of answers, is right.
	Accuracy float64 `json:"accuracy"`
	// Sets says that a text may have several labels, or none. Only then is there
	// MicroF1, which counts every label of every text alike.
	Sets    bool     `json:"several_labels,omitempty"`
	MicroF1 *float64 `json:"micro_f1,omitempty"`
	// MacroF1 and WeightedF1 are means over the labels that some text has.
	MacroF1    float64      `json:"macro_f1"`
	WeightedF1 float64      `json:"weighted_f1"`
	Labels     []LabelScore `json:"labels"`
	// Confusion[gold][answer] counts texts, and leaves out zeros.
	Confusion   map[string]map[string]int `json:"confusion"`
	ByLength    []LengthScore             `json:"by_length"`
	Target      string                    `json:"threshold_label,omitempty"`
	ByThreshold []ThresholdScore          `json:"by_threshold"`
	// AtPrecision has each label's threshold for WantedPrecision, if that was set.
	WantedPrecision float64          `json:"wanted_precision,omitempty"`
	AtPrecision     []OperatingPoint `json:"at_precision,omitempty"`
}

// A LabelScore is for a label that some text has or was given.
type LabelScore struct {
	Label     string  `json:"label"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
	Texts     int     `json:"texts"`
}

// A LengthScore is for texts of From to To characters; a To of 0 has no end.
type LengthScore struct {
	From     int     `json:"from"`
	To       int     `json:"to,omitempty"`
	Accuracy float64 `json:"accuracy"`
	Texts    int     `json:"texts"`
}

// A ThresholdScore is for the texts that score at least Threshold. Recall is
// their right answers over all the texts' labels or, with a target, over all of that label.
type ThresholdScore struct {
	Threshold float64 `json:"threshold"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	Texts     int     `json:"texts"`
}

// Report works out the scores. Labels are in sorted order.
func (t *Tally) Report() Report {
	r := Report{Sets: t.sets, Target: t.Target, Confusion: t.confusion, WantedPrecision: t.Precision}
	var all labelCounts
	var present int // labels that some text has
	for _, label := range slices.Sorted(maps.Keys(t.labels)) {
		c := t.labels[label]
		if c.gold+c.answers.all == 0 {
			continue
		}
		r.Labels = append(r.Labels, LabelScore{label, ratio(c.answers.hits, c.answers.all), ratio(c.answers.hits, c.gold), c.f1(), c.gold})
		r.MacroF1 += c.f1()
		r.WeightedF1 += c.f1() * float64(c.gold)
		present += min(c.gold, 1)
		all.gold += c.gold
		all.answers.merge(c.answers)
		if t.Precision > 0 && (label == t.Target || t.Target == "" && (c.gold > 0 || label != profile.Und)) {
			r.AtPrecision = append(r.AtPrecision, c.operatingPoint(label, t.Precision))
		}
	}
	r.MacroF1 /= float64(max(present, 1))
	r.WeightedF1 /= float64(max(all.gold, 1))
	if t.sets {
		r.MicroF1 = new(all.f1())
	}
	var texts count
	for _, c := range t.byLength {
		texts.merge(c)
	}
	r.Texts, r.Accuracy = texts.all, ratio(texts.hits, texts.all)
	if t.Target != "" {
		all = *t.label(t.Target)
	}
	r.ByLength, r.ByThreshold = t.lengthScores(), t.thresholdScores(all.gold)
	return r
}

func (c *labelCounts) f1() float64 { return ratio(2*c.answers.hits, c.gold+c.answers.all) }

func (t *Tally) lengthScores() (scores []LengthScore) {
	for i, c := range t.byLength {
		s := LengthScore{From: lengthStarts[i], Accuracy: ratio(c.hits, c.all), Texts: c.all}
		if i+1 < len(lengthStarts) {
			s.To = lengthStarts[i+1] - 1
		}
		if c.all > 0 {
			scores = append(scores, s)
		}
	}
	return scores
}

// thresholdScores takes the number of right answers that there are to find.
func (t *Tally) thresholdScores(wanted int) []ThresholdScore {
	above := t.byScore
	for i := len(above) - 2; i >= 0; i-- {
		above[i].merge(above[i+1])
	}
	scores := make([]ThresholdScore, len(above))
	for i, c := range above {
		scores[i] = ThresholdScore{thresholds[i], ratio(c.hits, c.all), ratio(c.hits, wanted), c.all}
	}
	if t.sets && t.Target == "" {
		return scores[1:] // every label reaches 0
	}
	return scores
}

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
