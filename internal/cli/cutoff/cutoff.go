// Package cutoff applies --min-confidence, which may differ from label to label.
package cutoff

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hdlang/hdlang/profile"
)

// Never is how a threshold that no confidence reaches is written.
const Never = "never"

// Thresholds are the least confidence that each label needs. The zero value asks for none.
type Thresholds struct {
	rest    float64 // for the labels that are not named
	hasRest bool
	named   map[string]float64
}

// Parse adds a threshold: a number for all labels, or LABEL=NUMBER for one.
func (t *Thresholds) Parse(item string) error {
	equals := strings.LastIndexByte(item, '=')
	threshold, err := strconv.ParseFloat(item[equals+1:], 64)
	if equals > 0 && item[equals+1:] == Never {
		threshold = 2
	} else if err != nil || !(threshold >= 0 && threshold <= 1) || equals == 0 {
		return errors.New("want a number from 0 to 1, or labels with one each, as in 0.5,spam=0.9")
	}
	if equals < 0 {
		t.rest, t.hasRest = threshold, true
		return nil
	}
	if t.named == nil {
		t.named = map[string]float64{}
	}
	t.named[item[:equals]] = threshold
	return nil
}

// Given reports whether there is any threshold.
func (t *Thresholds) Given() bool { return t.hasRest || t.named != nil }

// Resolve gives each alias's threshold to its labels, and refuses a name that the model lacks.
func (t *Thresholds) Resolve(model *profile.Model) error {
	for _, name := range slices.Sorted(maps.Keys(t.named)) {
		labels, err := model.Resolve(name)
		if err != nil {
			return err
		}
		for _, label := range labels {
			if _, own := t.named[label]; !own {
				t.named[label] = t.named[name]
			}
		}
	}
	return nil
}

// Passes reports whether a result reaches its label's threshold.
func (t *Thresholds) Passes(r *profile.Result) bool {
	if t.named != nil {
		if threshold, ok := t.named[r.Label]; ok {
			return r.Confidence >= threshold
		}
	}
	return r.Confidence >= t.rest
}

// Doubt makes a result und if it falls short.
func (t *Thresholds) Doubt(r *profile.Result) {
	if !t.Passes(r) {
		r.Label = profile.Und
	}
}

// ClassifySet is the model's, with these thresholds in place of its own. It reuses dst.
func (t *Thresholds) ClassifySet(dst []profile.Result, model *profile.Model, text string) []profile.Result {
	dst = dst[:0]
	if !t.hasRest { // or else none of the model's choices would stand
		dst = model.ClassifySet(dst, text)
	}
	if !t.Given() {
		return dst
	}
	overruled := func(r profile.Result) bool {
		_, named := t.named[r.Label]
		return named || t.hasRest
	}
	dst = slices.DeleteFunc(dst, overruled)
	chosen := len(dst)
	dst = model.Rank(dst, text, profile.MaxLabels)
	passed := slices.DeleteFunc(dst[chosen:], func(r profile.Result) bool { return !overruled(r) || !t.Passes(&r) || r.Confidence == 0 })
	dst = dst[:chosen+len(passed)]
	slices.SortStableFunc(dst, func(a, b profile.Result) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return dst
}
