package profile

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

type labelled struct{ label, text string }

func comments(t testing.TB, name string) (all []labelled) {
	data, err := os.ReadFile("../testdata/comments/" + name + ".tsv")
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(string(data)) {
		label, text, _ := strings.Cut(strings.TrimSpace(row), "\t")
		all = append(all, labelled{label, text})
	}
	return all
}

// invented returns lines in made-up languages, which favour different syllables.
func invented(seed uint64, labels, lines int) (all []labelled) {
	r := rand.New(rand.NewPCG(seed, 1))
	for i := range labels * lines {
		var text strings.Builder
		for range 3 + r.IntN(9) {
			for range 1 + r.IntN(3) {
				syllable := rand.New(rand.NewPCG(uint64(i%labels), uint64(r.IntN(12))))
				text.WriteByte("bcdfghjklmnprstvz"[syllable.IntN(17)])
				text.WriteByte("aeiou"[syllable.IntN(5)])
			}
			text.WriteByte(' ')
		}
		all = append(all, labelled{fmt.Sprintf("l%03d", i%labels), text.String()})
	}
	return all
}

func fed(t testing.TB, o Options, data []labelled) *Trainer {
	t.Helper()
	trainer, err := NewTrainer(o)
	for i := 0; i < len(data) && err == nil; i++ {
		err = trainer.Add(data[i].label, data[i].text)
	}
	if err != nil {
		t.Fatal(err)
	}
	return trainer
}

func finished(t testing.TB, trainer *Trainer) *Model {
	t.Helper()
	m, _, err := trainer.Train()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func trained(t testing.TB, o Options, data []labelled) *Model {
	t.Helper()
	return finished(t, fed(t, o, data))
}

func fileOf(t testing.TB, m *Model) []byte {
	t.Helper()
	var b bytes.Buffer
	if n, err := m.WriteTo(&b); err != nil || int(n) != b.Len() {
		t.Fatalf("wrote %d of %d bytes: %v", n, b.Len(), err)
	}
	return b.Bytes()
}

func accuracyOn(m *Model, data []labelled) (right float64) {
	for _, d := range data {
		if m.Classify(d.text).Label == d.label {
			right++
		}
	}
	return right / float64(len(data))
}

// methods has each way to learn.
var methods = map[string]Options{
	"margin":           {},
	"counts":           {Epochs: NoRefinement},
	"bundling":         {Dense: true, Epochs: NoRefinement},
	"refined bundling": {Dense: true},
}

func eachMethod(t *testing.T, test func(t *testing.T, o Options)) {
	for name, o := range methods {
		t.Run(name, func(t *testing.T) { test(t, o) })
	}
}
