package profile

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func examplesOf(data []labelled, label string) (examples []Example) {
	for _, d := range data {
		if d.label == label {
			examples = append(examples, Example{d.label, d.text})
		}
	}
	return examples
}

func without(data []labelled, label string) []labelled {
	return slices.DeleteFunc(slices.Clone(data), func(d labelled) bool { return d.label == label })
}

// adapted also saves and loads the result.
func adapted(t *testing.T, m *Model, examples ...Example) (*Model, []Addition) {
	t.Helper()
	m, additions, err := m.Adapt(examples)
	if err == nil {
		m, err = FromBytes(fileOf(t, m))
	}
	if err != nil {
		t.Fatal(err)
	}
	return m, additions
}

func TestSubset(t *testing.T) {
	whole := trained(t, byVotes, invented(1, 60, 100))
	kept := []string{"l003", "l017", "l040"}
	only, _ := whole.Only(kept...)
	subset, err := whole.Subset(kept...)
	if err == nil {
		subset, err = FromBytes(fileOf(t, subset))
	}
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(subset.Labels(), kept) || subset.Info().Size > whole.Info().Size/2 {
		t.Errorf("it has %v, in %d of %d bytes", subset.Labels(), subset.Info().Size, whole.Info().Size)
	}
	sure := 0
	for _, d := range invented(2, 60, 10) {
		got := subset.Classify(d.text)
		if slices.Contains(kept, d.label) && got.Label != only.Classify(d.text).Label {
			t.Errorf("%q is %v, and %v by Only", d.text, got, only.Classify(d.text))
		} else if !slices.Contains(kept, d.label) && got.Confidence > 0.5 {
			sure++
		}
	}
	// The made-up languages share many syllables, and most of those dropped keep no column.
	// The count is from 120 to 185, by the seed.
	if sure > 570/3 {
		t.Errorf("it is sure of %d of 570 texts in dropped languages", sure)
	}
}

func TestAdaptAddsALabel(t *testing.T) {
	all, test := invented(1, 20, 100), invented(2, 20, 20)
	base := trained(t, byVotes, without(all, "l007"))
	m, additions := adapted(t, base, examplesOf(all, "l007")...)
	if a := additions[0]; len(additions) != 1 || a.Label != "l007" || a.Examples != 100 || a.HeldOut < 10 || a.Accuracy < 0.9 || len(a.Confused) == 0 {
		t.Errorf("the additions are %+v", additions)
	}
	for _, e := range examplesOf(test, "l007") {
		if got := m.Classify(e.Text); got.Label != "l007" {
			t.Errorf("%q is %v", e.Text, got)
		}
	}
	others := without(test, "l007")
	if before, after := accuracyOn(base, others), accuracyOn(m, others); after < before-0.005 {
		t.Errorf("the other labels went from %v to %v", before, after)
	}

	again, _ := adapted(t, m, Example{"el", "καλημέρα σας"}, Example{"el", "ευχαριστώ πολύ"})
	if got := again.Classify("καλησπέρα"); got.Label != "el" || accuracyOn(again, test) < accuracyOn(m, test) {
		t.Errorf("in a new script, a text is %v", got)
	}
}

func TestAdaptCorrects(t *testing.T) {
	base := trained(t, byVotes, comments(t, "train"))
	examples := []Example{{"DE", "grüezi mitenand"}, {"fr", "the the you"}, {Und, "lorem ipsum dolor"}, {"ru", "spasibo"}}
	m, additions := adapted(t, base, examples...)
	for text, want := range map[string]string{
		"Grüezi mitenand!": "de", "grüezi": "de", "the the you": "fr", "the": "en", "you": "en", "lorem ipsum dolor": Und, "spasibo": "ru",
	} {
		if got := m.Classify(text); got.Label != want {
			t.Errorf("%q is %v, want %s", text, got, want)
		}
	}
	file := fileOf(t, m)
	if len(additions) > 0 || bytes.Contains(file, []byte("mitenand")) || bytes.Contains(file, []byte("ipsum")) {
		t.Errorf("it added %v, or holds the examples' text", additions)
	}
	if accuracyOn(m, comments(t, "test")) < accuracyOn(base, comments(t, "test")) {
		t.Error("other texts got worse")
	}

	slices.Reverse(examples)
	if reversed, _ := adapted(t, base, examples...); !bytes.Equal(fileOf(t, reversed), file) {
		t.Error("the order of the examples matters")
	}
	undone, _ := adapted(t, m, Example{"en", "the the you"})
	subset, _ := m.Subset("de", "fr")
	if undone.Classify("the the you").Label != "en" || subset.Classify("the the you").Label != "fr" {
		t.Error("a correction cannot be undone, or is lost in a subset")
	}
}

func TestAdaptRefuses(t *testing.T) {
	margins, m := trained(t, Options{}, comments(t, "train")), trained(t, byVotes, comments(t, "train"))
	for want, call := range map[string]func() error{
		"train this model again": func() error { _, err := margins.Subset("en"); return err },
		"word votes":             func() error { _, _, err := new(Model).Adapt(nil); return err },
		`"xx" has any words`:     func() error { _, _, err := m.Adapt([]Example{{"xx", "123 !"}}); return err },
		"control characters":     func() error { _, _, err := m.Adapt([]Example{{"a\n", "text"}}); return err },
		"name one language":      func() error { _, _, err := m.Adapt([]Example{{"nl", "dag"}, {"nld_Latn", "hoi"}}); return err },
		"did you mean":           func() error { _, err := m.Subset("dee"); return err },
	} {
		if err := call(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}
