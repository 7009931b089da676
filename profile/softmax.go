package profile

import "github.com/hdlang/hdlang/internal/simd"

// A softmaxError is how far a label's share fell short of the truth. Dense
// and counted profiles are both refined by it.
type softmaxError struct {
	column int32
	err    float32
}

// softmaxErrors appends the errors that are large enough to act on.
func (p *part) softmaxErrors(dst []softmaxError, truth int32, scale float32) []softmaxError {
	const least = 1.0 / 32
	p.rank(scale)
	missing := 1 - p.Share(p.costs[truth])
	if missing < least {
		return dst
	}
	// The wrong labels that are moved make up for those that are not.
	first, limit, sum := len(dst), p.Least+simd.Log2(p.Share(p.Least)/least), float32(0)
	for column, cost := range p.costs {
		if int32(column) != truth && cost <= max(limit, p.Second) {
			dst = append(dst, softmaxError{int32(column), p.Share(cost)})
			sum += p.Share(cost)
		}
	}
	for i := range dst[first:] {
		dst[first+i].err *= -missing / sum
	}
	return append(dst, softmaxError{truth, missing})
}
