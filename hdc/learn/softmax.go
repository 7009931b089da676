package learn

import "github.com/hdlang/hdlang/internal/simd"

// A softmaxError is how far a label's share fell short of the truth.
type softmaxError struct {
	label int32
	err   float32
}

// softmaxErrors ranks a measured input, and appends the errors that are large
// enough to act on. The true label's comes last.
func (s *Scores) softmaxErrors(dst []softmaxError, truth int32, scale float32) []softmaxError {
	const least = 1.0 / 32
	s.rank(scale)
	standing := &s.standing
	missing := 1 - standing.Share(s.costs[truth])
	if missing < least {
		return dst
	}
	first, total := len(dst), float32(0)
	limit := max(standing.Least+simd.Log2(standing.Share(standing.Least)/least), standing.Second)
	for label, cost := range s.costs {
		if int32(label) != truth && cost <= limit {
			dst = append(dst, softmaxError{int32(label), standing.Share(cost)})
			total += standing.Share(cost)
		}
	}
	// The wrong labels that are moved make up for those that are not.
	for i := range dst[first:] {
		dst[first+i].err *= -missing / total
	}
	return append(dst, softmaxError{truth, missing})
}
