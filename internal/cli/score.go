package cli

import (
	"slices"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/cli/metrics"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

// scoreLabels scores a classifier on the wanted texts.
func (e *Evaluation) scoreLabels(model *profile.Model, wanted func(string) bool) error {
	sets := model.GivesSets()
	return e.texts(e.labelsOf(model), refuseShard, func(_ *record.Source, records []record.Record) error {
		singles := records[:0]
		for _, r := range records {
			switch {
			case !wanted(r.Text):
			case sets || r.Several:
				e.scoreSet(model, sets, &r)
			default:
				singles = append(singles, r)
			}
		}
		e.scoreSingles(model, singles)
		return nil
	})
}

// scoreSingles scores texts that have one label, under a model that gives one.
func (e *Evaluation) scoreSingles(model *profile.Model, records []record.Record) {
	const batchSize = 256 // a whole block's answers would keep the collector busy
	texts, results := make([]string, 0, batchSize), make([]profile.Result, 0, batchSize)
	outcomes := make([]metrics.Outcome, batchSize)
	for batch := range slices.Chunk(records, batchSize) {
		e.scoreBatch(model, batch, model.ClassifyAll(results, record.Texts(texts, batch)), outcomes[:len(batch)])
	}
}

// scoreBatch tallies the model's results for some records. outcomes is its working space.
func (e *Evaluation) scoreBatch(model *profile.Model, records []record.Record, results []profile.Result, outcomes []metrics.Outcome) {
	for i, result := range results {
		r := &records[i]
		e.MinConfidence.Doubt(&result)
		outcomes[i] = metrics.Outcome{Gold: r.Label, Answer: result.Label, Length: utf8.RuneCountInString(r.Text), Confidence: result.Confidence}
		if e.Label != "" {
			outcomes[i].Probability, _ = model.Probability(r.Text, e.Label) // 0 if a fold has no example of it
		}
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for i, o := range outcomes {
		o.Answer = e.judged(model, o.Gold, o.Answer)
		e.tally.Add(o)
		if e.page != nil {
			e.page.Add(model, records[i].Text, o)
		}
	}
}

// mostLikeliest is how many of a text's labels the tables by threshold weigh.
const mostLikeliest = 32

// scoreSet scores a text whose labels, or whose model's answers, are a set.
func (e *Evaluation) scoreSet(model *profile.Model, givesSets bool, r *record.Record) {
	o := metrics.SetOutcome{Gold: r.Labels(), Length: utf8.RuneCountInString(r.Text)}
	if givesSets {
		o.Answers, o.Likeliest = e.MinConfidence.ClassifySet(nil, model, r.Text), model.Rank(nil, r.Text, mostLikeliest)
	} else if nearest := model.Classify(r.Text); nearest.Confidence > 0 && e.MinConfidence.Passes(&nearest) {
		o.Answers, o.Likeliest = []profile.Result{nearest}, []profile.Result{nearest}
	}
	if e.Label != "" {
		probability, _ := model.Probability(r.Text, e.Label) // 0 if a fold has no example of it
		o.Likeliest = []profile.Result{{Label: e.Label, Confidence: probability}}
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, gold := range o.Gold {
		e.judged(model, gold, "") // notes the labels that the model lacks
		for i, answer := range o.Answers {
			o.Answers[i].Label = e.judged(model, gold, answer.Label)
		}
	}
	e.tally.AddSet(o)
	if e.page != nil {
		e.page.AddSet(model, r.Text, o)
	}
}
