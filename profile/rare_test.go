package profile

import (
	"bytes"
	"testing"
)

func TestRareScriptsAreToldApart(t *testing.T) {
	const olChiki, nko = "ᱟᱢᱟᱜ ᱧᱩᱛᱩᱢ ᱪᱮᱫ ᱠᱟᱱᱟ", "ߌ ߕߐ߮ ߦߋ߫ ߘߌ߫"
	data := []labelled{{"sat", olChiki}, {"sat", "ᱡᱚᱦᱟᱨ ᱜᱮ"}, {"en", "what is your name"}, {"en", "hello there"}}
	check := func(t *testing.T, m *Model) {
		m, err := FromBytes(fileOf(t, m))
		if err != nil {
			t.Fatal(err)
		}
		for text, want := range map[string]string{olChiki: "sat", nko: Und, nko + " 12!": Und, olChiki + " ߌ": "sat", "what is your name ߌ": "en"} {
			if got := m.Explain(text, 2); got.Label != want || got.Result != m.Classify(text) {
				t.Errorf("%s: got %v, want %s", text, got.Result, want)
			}
		}
	}
	eachMethod(t, func(t *testing.T, o Options) { check(t, trained(t, o, data)) })
	t.Run("shard", func(t *testing.T) {
		trainer := fed(t, methods["counts"], nil)
		if err := trainer.ReadCounts(bytes.NewReader(shardOf(t, methods["counts"], data))); err != nil {
			t.Fatal(err)
		}
		check(t, finished(t, trainer))
	})
}
