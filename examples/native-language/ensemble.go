package main

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
)

// A document is a labelled text, as its codes of each kind.
type document struct {
	label string
	codes [][]hdc.Code
}

// An ensemble has a classifier for each kind of feature.
type ensemble []*learn.Classifier

func train(documents []document) (ensemble, error) {
	var e ensemble
	for kind := range kinds {
		trainer, err := learn.NewTrainer(learn.Options{})
		if err != nil {
			return nil, err
		}
		for _, d := range documents {
			if err := trainer.Add(d.label, learn.Input{Codes: d.codes[kind]}); err != nil {
				return nil, err
			}
		}
		classifier, _, err := trainer.Train()
		if err != nil {
			return nil, err
		}
		e = append(e, classifier)
	}
	return e, nil
}

// An opinion has, for each kind and label, how many bits less likely that kind's
// classifier finds the label than its favourite.
type opinion [][]float32

func (e ensemble) opinion(d document) opinion {
	o := make(opinion, len(e))
	for kind, classifier := range e {
		o[kind] = make([]float32, len(classifier.Labels()))
		if !classifier.Costs(o[kind], learn.Input{Codes: d.codes[kind]}) {
			clear(o[kind]) // the text has no feature of this kind
		}
	}
	return o
}

// costs adds up the first kinds' costs, one for each weight.
func (o opinion) costs(weights []float64) []float64 {
	costs := make([]float64, len(o[0]))
	for kind, weight := range weights {
		for label, cost := range o[kind] {
			costs[label] += weight * float64(cost)
		}
	}
	return costs
}

func (o opinion) best(weights []float64) int {
	costs := o.costs(weights)
	return slices.Index(costs, slices.Min(costs))
}

// fitWeights returns weights for the first n kinds that make the true labels
// likeliest, by gradient descent from equal ones.
func fitWeights(opinions []opinion, truths []int, n int) []float64 {
	const steps, rate = 200, 0.1
	weights := slices.Repeat([]float64{1 / float64(n)}, n)
	for range steps {
		gradient := make([]float64, n)
		for i, o := range opinions {
			for label, probability := range softmax(o.costs(weights)) {
				for kind := range gradient {
					gradient[kind] += probability * float64(o[kind][truths[i]]-o[kind][label])
				}
			}
		}
		for kind, slope := range gradient {
			weights[kind] = max(weights[kind]-rate*slope/float64(len(opinions)), 0)
		}
	}
	return weights
}

// softmax turns costs in bits into probabilities, in place.
func softmax(costs []float64) []float64 {
	least, total := slices.Min(costs), 0.0
	for label, cost := range costs {
		costs[label] = math.Exp2(least - cost)
		total += costs[label]
	}
	for label := range costs {
		costs[label] /= total
	}
	return costs
}
