package profile

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/parallel"
)

func TestOnlyMethodsThatUseTheRestCountIt(t *testing.T) {
	for _, c := range []struct {
		options Options
		want    bool
	}{
		{Options{}, false},
		{Options{Method: Votes}, false},
		{Options{Method: Margins, Fold: Symbols}, false},
		{Options{Method: Counts}, true},
		{Options{Dense: true}, true},
		{Options{Fold: ASCII}, true},
	} {
		trainer, err := NewTrainer(c.options)
		if err != nil {
			t.Fatal(err)
		}
		trainer.samples.Limit = func(int) int { return 200 }
		for _, e := range comments(t, "train") {
			if err := trainer.Add("all", e.text); err != nil {
				t.Fatal(err)
			}
		}
		all := trainer.corpora()[0]
		trainer.prepare(all)
		if got := !all.rest.sums.empty(); got != c.want {
			t.Errorf("%+v: counted the rest: %t", c.options, got)
		}
	}
}

func TestEveryLineIsCountedOnce(t *testing.T) {
	const dim = 2048
	for name, o := range map[string]Options{"sparse": {}, "dense": {Dense: true}} {
		for _, threads := range []int{1, 3} {
			o.Dim, o.Epochs, o.Threads = dim, NoRefinement, threads
			trainer := fed(t, o, nil)
			var texts []string
			var want sums
			for size := 0; size < calibrationBytes+3*trainer.backlogBytes(); {
				for _, line := range invented(uint64(size), 1, 500) {
					texts = append(texts, line.text)
					size += len(line.text)
					trainer.counter.inputs(line.text, anyScript, func(in learn.Input) { want.add(in, 2, dim) })
				}
			}
			parallel.For(threads, 2, func(int, int) {
				if err := trainer.AddAll("x", texts); err != nil {
					t.Error(err)
				}
			})
			c := trainer.corpora()[0]
			trainer.prepare(c)
			for _, line := range c.Items {
				trainer.lineInputs(line, func(in learn.Input) { c.rest.sums.add(in, line.Times, dim) })
			}
			gotTotals, wantTotals := make([]int64, dim), make([]int64, dim)
			c.rest.sums.addTo(gotTotals)
			want.addTo(wantTotals)
			if !slices.Equal(gotTotals, wantTotals) {
				t.Errorf("%s, on %d threads: the sums differ", name, threads)
			}
		}
	}
}

func TestShardHasTheBacklogAndTheSums(t *testing.T) {
	trainer := fed(t, methods["counts"], invented(1, 1, 3000))
	trainer.settle(&trainer.corpora()[0].rest)
	var err error
	for _, line := range invented(2, 1, 3000) {
		err = errors.Join(err, trainer.Add(line.label, line.text))
	}
	var first, again, settled bytes.Buffer
	err = errors.Join(err, trainer.WriteCounts(&first), trainer.WriteCounts(&again))
	trainer.prepare(trainer.corpora()[0])
	if err := errors.Join(err, trainer.WriteCounts(&settled)); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(first.Bytes(), settled.Bytes()) || !bytes.Equal(again.Bytes(), settled.Bytes()) {
		t.Error("the shards differ")
	}
}
