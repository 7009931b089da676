package vote

// A Hint names up to four labels that one text is likely to have.
type Hint struct {
	n      int
	labels [4]int32
	priors [4]int16
}

// Add names a label, which is to start so many bits ahead of the likeliest other one.
func (h *Hint) Add(label int, bits float32) {
	if h.n < len(h.labels) {
		h.labels[h.n], h.priors[h.n] = int32(label), int16(bits*totalsPerBit)
		h.n++
	}
}

// raise returns the table's priors with the hint's in them, in dst's storage.
func (h *Hint) raise(dst []int16, t *table) []int16 {
	dst = append(dst[:0], t.priors...)
	for i, label := range h.labels[:h.n] {
		if column, found := t.column(int(label)); found && t.isCandidate(column) {
			dst[column] = max(dst[column], h.priors[i])
		}
	}
	return dst
}

// ClassifyWithHint is Classify with the hinted labels likelier.
func (m *Model) ClassifyWithHint(text string, hint Hint) Result {
	b := borrow()
	b.hint = hint
	var result [1]Result
	m.classifyBatch([]*ballot{b}, result[:], []string{text})
	b.release()
	return result[0]
}
