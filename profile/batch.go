package profile

import "sync"

// batchSize is how many texts ClassifyAll has in hand at once.
const batchSize = 16

type batch [batchSize]scratch

var batches sync.Pool

// ClassifyAll appends to dst what Classify gives for each text, and is faster:
// it takes several through each step in turn, so that none waits for memory or
// for its own last step. It allocates only if dst lacks room.
func (m *Model) ClassifyAll(dst []Result, texts []string) []Result {
	b, ok := batches.Get().(*batch)
	if !ok {
		b = new(batch)
	}
	for len(texts) > 0 {
		n := min(len(texts), batchSize)
		dst, texts = m.classifyBatch(dst, b[:n], texts[:n]), texts[n:]
	}
	batches.Put(b)
	return dst
}

func (m *Model) classifyBatch(dst []Result, b []scratch, texts []string) []Result {
	for i, text := range texts {
		m.read(&b[i], text)
	}
	for i := range b {
		b[i].fold()
	}
	for i, text := range texts {
		m.route(&b[i], b[i].first, text[:b[i].firstBytes])
	}
	for i := range b {
		b[i].bundle()
	}
	for i := range b {
		b[i].prefetch()
	}
	for i, text := range texts {
		m.finish(&b[i], text)
	}
	var leaders [batchSize]*part
	for i := range b {
		leaders[i] = m.leader(&b[i])
	}
	for i := range b {
		dst = append(dst, m.answer(&b[i], leaders[i]))
	}
	return dst
}
