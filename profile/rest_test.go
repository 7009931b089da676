package profile

import "testing"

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
		if got := !trainer.corpora()[0].rest.empty(); got != c.want {
			t.Errorf("%+v: counted the rest: %t", c.options, got)
		}
	}
}
