package simd

// Two logistic models judge a tally. One tells language from code and noise. The
// other tells text in the leader's language from text in one that has no column.
// Judging one tally is a long chain of small steps, so a kernel takes a batch.

// The scale of a Tally.
const (
	FullWeight   = 4 // of an ordinary word
	TotalsPerBit = 8

	// Past these, a text's length and its leader's lead make no difference.
	LongWeight = 32 * FullWeight
	MostLead   = 128 * TotalsPerBit
)

// Evidence is what the models take from one text.
type Evidence struct {
	Weights
	Lead      int16 // the leader's over the second, up to MostLead
	Gain      int16 // the sum of the leader's gains
	NoiseLead int16 // how far the gains of noise are above the leader's total
	// Forgetful is 1 if the memory has dropped many languages' words, which then show as unknown, or else 0.
	Forgetful int16

	Roles       [4]uint8 // as in a Census, with at least one word
	Marks       float32  // the log odds that the text's marks give
	UnknownRate float32  // the share of the leader's words that the memory lacks
	Mass        float32  // of a Softmax
}

// Logistics are the two models' weights, which give log odds in bits.
type Logistics struct{ Known, Language Features }

// Features are the inputs of a logistic model, or its weights.
type Features [10]float32

// Times returns feature i multiplied by x. The conversion forbids a fused
// multiply-add, which rounds differently.
func (f *Features) Times(i int, x float32) float32 { return float32(f[i] * x) }

// LogWords returns the logarithm of how many words have a weight.
func LogWords(weight uint16) float32 {
	return Log2(float32(min(max(weight, 1), LongWeight))) - 2
}

// A few unknown words may be chance. With this much weight beside the first word's,
// a forgetful memory's unknown words count in full as foreign.
const sureWeight = 5 * FullWeight

// KnownOdds returns the log odds that the text is in a language that has a column.
func (e *Evidence) KnownOdds(w *Features) float32 {
	counted := float32(max(e.Weight-e.Unread, 1))
	unknown := float32(e.Unknown)/float32(max(e.Weight, 1)) - e.UnknownRate
	surely := float32(min(int(e.Weight)-FullWeight, sureWeight)*int(e.Forgetful)) / sureWeight
	foreign := max(float32(e.Foreign())/counted, unknown*surely)
	gain := float32(float32(e.Gain)/counted/(2*TotalsPerBit)) - 1
	lead := (Log2(float32(TotalsPerBit+e.Lead)) - 3) / 2

	// Each feature says more in a longer text, by a weight of its own.
	length := float32(LogWords(e.Weight)/2) - 1
	odds := w[0] + w.Times(5, length)
	for i, feature := range [...]float32{unknown, foreign, gain, lead} {
		odds += float32((w[1+i] + w.Times(6+i, length)) * feature)
	}
	return odds
}

// RoleOdds returns the part of LanguageOdds that needs no tally.
func (e *Evidence) RoleOdds(w *Features) float32 {
	odds := w[0] + e.Marks
	for role, words := range e.Roles {
		odds += w.Times(1+role, float32(words)*roleScales[role])
	}
	return odds
}

var roleScales = [4]float32{0.25, 1, 0.25, 0.25}

// LanguageOdds returns the log odds that the text is language, and not code or noise.
func (e *Evidence) LanguageOdds(w *Features) float32 {
	noise := float32(e.NoiseLead) / (8 * TotalsPerBit)
	odds := e.RoleOdds(w)
	odds += w.Times(5, max(noise, 0))
	odds += w.Times(6, min(noise, 0))
	odds += w.Times(7, noise*FullWeight/float32(max(e.Weight, 1)))
	odds += w.Times(8, float32(e.Unknown)/(4*FullWeight))
	return odds + w[9]/float32(e.Roles[0]+e.Roles[1]+e.Roles[2]+e.Roles[3])
}

// leastLanguage lets sizes be divided by the probability that a text is language.
const leastLanguage = 1e-6

// IsLanguage returns the probability that has the given LanguageOdds.
func IsLanguage(odds float32) float32 { return max(Logistic(odds), leastLanguage) }

// IsLeader returns the probability that language is in its leader's: that it is
// in any that has a column, times the leader's share of those.
func (e *Evidence) IsLeader(w *Features) float32 { return Logistic(e.KnownOdds(w)) / e.Mass }

// BatchSize is how many texts Judge takes.
const BatchSize = 8

// A Verdict has the probabilities of a batch.
type Verdict struct{ IsLanguage, IsLeader [BatchSize]float32 }

// Judge sets v for the first n of a batch. It may set the rest to anything.
func (l *Logistics) Judge(v *Verdict, batch *[BatchSize]Evidence, n int) { judge(v, batch, n, l) }

func judgePortable(v *Verdict, batch *[BatchSize]Evidence, n int, l *Logistics) {
	for i := range batch[:n] {
		v.IsLanguage[i] = IsLanguage(batch[i].LanguageOdds(&l.Language))
		v.IsLeader[i] = batch[i].IsLeader(&l.Known)
	}
}

// judgeNumbers are the constants of the formulas above, for the kernels to load.
var judgeNumbers = numbers{ //nolint:unused // only assembly reads it
	one: 1, two: 2, three: 3, half: 0.5, quarter: 0.25, sixteenth: 1.0 / 16, sixtyFourth: 1.0 / 64,
	fullWeight: FullWeight, sureWeight: sureWeight, longWeight: LongWeight, totalsPerBit: TotalsPerBit,
	mostBits: 126, mantissa: 1 << 23, perMantissa: 1.0 / (1 << 23), least: leastLanguage,
}

type numbers struct { //nolint:unused // nor this
	one, two, three, half, quarter, sixteenth, sixtyFourth float32
	fullWeight, sureWeight, longWeight, totalsPerBit       float32
	mostBits, mantissa, perMantissa, least                 float32
}
