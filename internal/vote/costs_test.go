package vote_test

import (
	"slices"
	"testing"

	"github.com/hdlang/hdlang/langid"
)

func TestCostsOfOnePartAreAsAmongSeveral(t *testing.T) {
	const cuneiform = " 𒀭𒂗𒆤" // a second part, which no table has
	m := langid.Model()
	alone, among := make([]float32, len(m.Labels())), make([]float32, len(m.Labels()))
	for _, text := range []string{"the", "gracias amigo", "zorblefy", "спасибо"} {
		if !m.Costs(alone, text) || !m.Costs(among, text+cuneiform) || !slices.Equal(alone, among) {
			t.Errorf("the costs of %q differ", text)
		}
	}
}
