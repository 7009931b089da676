package simd

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomEvidence(random *rand.Rand, words int) Evidence {
	e := Evidence{
		Lead: int16(random.IntN(MostLead + 1)), Gain: int16(random.IntN(124 * words)), NoiseLead: int16(random.IntN(200*words) - 100*words),
		Forgetful: int16(random.IntN(2)), Marks: float32(random.NormFloat64() * 9), UnknownRate: random.Float32(), Mass: 1 + 9*random.Float32(),
	}
	for range words {
		weight := uint16(random.IntN(FullWeight + 1))
		e.Roles[random.IntN(len(e.Roles))]++
		e.Weight += weight
		switch random.IntN(4) {
		case 0:
			e.Own += weight
		case 1:
			e.Unread += weight
			e.Unknown += weight
		case 2:
			e.Unknown += weight
		}
	}
	return e
}

func TestJudgeMatchesPortable(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for trial := range 2000 {
			var models Logistics
			for i := range models.Known {
				spread := []float64{0.5, 3, 100}[trial%3]
				models.Known[i], models.Language[i] = float32(random.NormFloat64()*spread), float32(random.NormFloat64()*spread)
			}
			var batch [BatchSize]Evidence
			n := 1 + random.IntN(BatchSize)
			for i := range n {
				batch[i] = randomEvidence(random, 1+random.IntN([]int{3, 10, MaxVotes}[i%3]))
			}
			var got, want Verdict
			models.Judge(&got, &batch, n)
			judgePortable(&want, &batch, n, &models)
			for i := range n {
				if got.IsLanguage[i] != want.IsLanguage[i] || got.IsLeader[i] != want.IsLeader[i] {
					t.Fatalf("%+v gives %v and %v, want %v and %v", batch[i], got.IsLanguage[i], got.IsLeader[i], want.IsLanguage[i], want.IsLeader[i])
				}
			}
		}
	})
}

// Saved models depend on what each weight is of.
func TestFeaturesArePinned(t *testing.T) {
	e := Evidence{
		Weight: 64, Unknown: 32, Unread: 16, Own: 42, Lead: 56, Gain: 1152, NoiseLead: -128, Forgetful: 1,
		Roles: [4]uint8{12, 1, 2, 1}, UnknownRate: 0.25,
	}
	known := Features{1, 0.25, 0.25, 0.5, 1.5, 1, 0.25, 0.25, 0.5, 1.5}
	language := Features{1, 3, 1, 0.5, 0.25, 0, -2, -0.125, 2, 1.0 / 16}
	for i := range known {
		var unit Features
		unit[i] = 1
		if got := e.KnownOdds(&unit); math.Abs(float64(got-known[i])) > 1e-6 {
			t.Errorf("feature %d of KnownOdds is %v, want %v", i, got, known[i])
		}
		if got := e.LanguageOdds(&unit); math.Abs(float64(got-language[i])) > 1e-6 {
			t.Errorf("feature %d of LanguageOdds is %v, want %v", i, got, language[i])
		}
	}
}
