package profile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hdlang/hdlang/internal/simd"
)

// A hint is the labels that one text is likely to have, by their indices, and
// how many bits likelier than any other each is.
type hint struct {
	n      int
	labels [4]int
	bits   [4]float32
}

// hintBits settles words that several languages share, and one clear word overturns it.
const hintBits = 3

// ClassifyWithHint is Classify for a text that is likely to have one of the
// labels in hint: a user's locale such as "pt_BR.UTF-8", or an Accept-Language
// header such as "de-CH, de;q=0.9, en;q=0.5". The first four labels that the
// model has count, and other names are ignored. A hint settles what is doubtful,
// and clear text overrules it. Once it has met a hint, it does not allocate.
func (m *Model) ClassifyWithHint(text, hint string) Result {
	if m.hints == nil {
		return m.Classify(text) // the zero Model
	}
	return m.scorer().classifyWithHint(text, m.hints.get(hint, m.parseHint))
}

func (m *Model) parseHint(list string) (h hint) {
	const mostItems = 16 // bounds the work that a header can ask for
	for range mostItems {
		var item string
		item, list, _ = strings.Cut(list, ",")
		name, parameter, _ := strings.Cut(item, ";")
		name = strings.TrimSpace(name)
		if end := strings.IndexAny(name, ".@"); end >= 0 && m.directory != nil {
			name = name[:end] // a POSIX locale's encoding
		}
		if bits := hintBits + simd.Log2(quality(parameter)); bits > 0 {
			for _, label := range m.find(name) {
				index, _ := slices.BinarySearch(m.labels, label)
				h.add(index, bits)
			}
		}
		if list == "" {
			break
		}
	}
	return h
}

// quality returns the number in a parameter such as "q=0.8", or 1 if there is none.
func quality(parameter string) float32 {
	number, found := strings.CutPrefix(strings.TrimSpace(parameter), "q=")
	if !found {
		return 1
	}
	q, _ := strconv.ParseFloat(number, 32)
	if !(q > 0) {
		return 0
	}
	return float32(min(q, 1))
}

func (h *hint) add(label int, bits float32) {
	if h.n < len(h.labels) && !slices.Contains(h.labels[:h.n], label) {
		h.labels[h.n], h.bits[h.n] = label, bits
		h.n++
	}
}

// classifyWithHint multiplies the hinted labels' confidence, and scales all to keep their sum.
func (b *bundles) classifyWithHint(text string, h hint) Result {
	s := borrow()
	defer s.release()
	b.measure(s, text)
	p := s.leader()
	if p == nil {
		return Result{Label: Und}
	}
	best := s.result(p, p.Best())
	var added float64
	for i, label := range h.labels[:h.n] {
		column, found := slices.BinarySearch(p.table.labels, label)
		if !found || !slices.Contains(p.table.candidates, column) {
			continue
		}
		r := s.result(p, column)
		extra := r.Confidence * float64(simd.Exp2(h.bits[i])-1)
		added += extra
		r.Confidence += extra
		if r.Confidence > best.Confidence {
			best = r
		}
	}
	best.Confidence /= 1 + added
	return best
}
