package simd

// The portable kernels for the usual orders: trigrams, alone or with bigrams. They
// take one word of the vectors through the whole run, as the assembly takes one
// register, and like it they trust the text's indexes into the table. Their inner
// loops keep only the lowest planes, or Go would run out of registers, and leave
// the carries to countWords.

import "unsafe"

// A wordColumn is the address of one word of a table's first vector.
type wordColumn struct{ word unsafe.Pointer }

// at returns the word of the vector at start, permuted k times.
func (c wordColumn) at(start uint32, k int) uint64 {
	return *(*uint64)(unsafe.Add(c.word, 8*(int(start)-k*BlockWords)))
}

func (c wordColumn) bigram(q, r uint32) uint64 { return c.at(q, 1) ^ c.at(r, 0) }

func (c wordColumn) trigram(p, q, r uint32) uint64 { return c.at(p, 2) ^ c.at(q, 1) ^ c.at(r, 0) }

// fourGrams views the six characters from 4*i on, without a bounds check.
func fourGrams(text *uint32, i int) *[6]uint32 {
	return (*[6]uint32)(unsafe.Add(unsafe.Pointer(text), 16*i))
}

// countTrigramsPortable is countGramsPortable for an order of 3.
func countTrigramsPortable(planes, table []uint64, text []uint32) {
	var carries [(MaxRun + 1) / 4]uint64
	width, n := len(planes)/runPlanes, len(text)-2
	for w := range width {
		c := wordColumn{unsafe.Pointer(&table[w])}
		var p0, p1 uint64
		for i := range n % 4 {
			x := c.trigram(text[i], text[i+1], text[i+2])
			p0, p1 = p0^x, p1^p0&x
		}
		planes[w], planes[width+w] = c.addTrigrams(carries[:n/4], &text[n%4], p0, p1)
		countWords(planes[2*width+w:], width, carries[:(n/4+7)&^7])
	}
}

// addTrigrams adds four trigrams to planes p0 and p1 for each of the carries.
//
//go:noinline
func (c wordColumn) addTrigrams(carries []uint64, text *uint32, p0, p1 uint64) (_, _ uint64) {
	var x, y uint64
	for i := range carries {
		t := fourGrams(text, i)
		p0, x = fullAdd(c.trigram(t[0], t[1], t[2]), c.trigram(t[1], t[2], t[3]), p0)
		p0, y = fullAdd(c.trigram(t[2], t[3], t[4]), c.trigram(t[3], t[4], t[5]), p0)
		p1, carries[i] = fullAdd(x, y, p1)
	}
	return p0, p1
}

// addPair adds a trigram and its last bigram to units, given the trigram's head.
func addPair(head, bigram, units uint64) (sum, carry uint64) {
	return units ^ head, bigram ^ (bigram^units)&head
}

// countPairsPortable sets runPlanes+1 planes to the counts that
// AddBigramsAndTrigrams describes. The opening bigram counts 0 times or 1.
func countPairsPortable(planes, table []uint64, text []uint32, opening int) {
	var carries [(MaxRun + 1) / 4]uint64
	width, n := len(planes)/(runPlanes+1), len(text)-2
	for w := range width {
		c := wordColumn{unsafe.Pointer(&table[w])}
		units := c.bigram(text[0], text[1]) * uint64(opening)
		var p0, p1, x uint64
		for i := range n % 4 {
			units, x = addPair(c.at(text[i], 2), c.bigram(text[i+1], text[i+2]), units)
			p0, p1 = p0^x, p1^p0&x
		}
		planes[w], planes[width+w], planes[2*width+w] = c.addPairs(carries[:n/4], &text[n%4], units, p0, p1)
		countWords(planes[3*width+w:], width, carries[:(n/4+7)&^7])
	}
}

// addPairs is addTrigrams with each trigram's last bigram, and a plane below p0.
//
//go:noinline
func (c wordColumn) addPairs(carries []uint64, text *uint32, units, p0, p1 uint64) (_, _, _ uint64) {
	var x, y, z uint64
	for i := range carries {
		t := fourGrams(text, i)
		units, x = addPair(c.at(t[0], 2), c.bigram(t[1], t[2]), units)
		units, y = addPair(c.at(t[1], 2), c.bigram(t[2], t[3]), units)
		p0, x = fullAdd(x, y, p0)
		units, y = addPair(c.at(t[2], 2), c.bigram(t[3], t[4]), units)
		units, z = addPair(c.at(t[3], 2), c.bigram(t[4], t[5]), units)
		p0, y = fullAdd(y, z, p0)
		p1, carries[i] = fullAdd(x, y, p1)
	}
	return units, p0, p1
}
