package simd

// The portable kernels for the usual orders: trigrams, alone or with bigrams. They
// take one word of the vectors through the whole run, as the assembly takes one
// register, and like it they trust the text's indexes into the table. Their inner
// loops keep only the lowest planes, or Go would run out of registers, and leave
// the carries to a second pass.

import "unsafe"

// A wordColumn is the address of one word of a table's first vector.
type wordColumn struct{ word unsafe.Pointer }

// at returns the word of the vector at start, permuted k times.
func (c wordColumn) at(start uint32, k int) uint64 {
	return *(*uint64)(unsafe.Add(c.word, 8*(int(start)-k*BlockWords)))
}

func (c wordColumn) bigram(q, r uint32) uint64 { return c.at(q, 1) ^ c.at(r, 0) }

func (c wordColumn) trigram(p, q, r uint32) uint64 { return c.at(p, 2) ^ c.at(q, 1) ^ c.at(r, 0) }

// A quartet is the characters of four trigrams in a row, and the carry out of the
// second plane when they were added to the word in hand. Keeping the two together
// saves the inner loops two registers.
type quartet struct {
	chars [6]uint32
	carry uint64
}

// A quartets buffer holds those of one run, and then zeros. The last is spare, so
// that the end of any run is inside it.
type quartets [(MaxRun+1)/4 + 1]quartet

// fill cuts text into quartets, and returns their number.
func (qs *quartets) fill(text []uint32) int {
	n := (len(text) - 2) / 4
	for i := range n {
		qs[i].chars = [6]uint32(text[4*i:])
	}
	return n
}

func (q *quartet) next(n uintptr) *quartet {
	return (*quartet)(unsafe.Add(unsafe.Pointer(q), n*unsafe.Sizeof(*q)))
}

// count sums the first n carries into the first word of each of six planes.
func (qs *quartets) count(planes []uint64, width, n int) {
	p0, p1, p2, p3, p4, p5 := sumCarries(&qs[0], &qs[(n+7)&^7])
	planes[5*width], planes[4*width], planes[3*width] = p5, p4, p3
	planes[2*width], planes[width], planes[0] = p2, p1, p0
}

func sumCarries(first, end *quartet) (p0, p1, p2, p3, p4, p5 uint64) {
	var x, y, z uint64
	for ; first != end; first = first.next(8) {
		q := (*[8]quartet)(unsafe.Pointer(first))
		p0, x = fullAdd(q[0].carry, q[1].carry, p0)
		p0, y = fullAdd(q[2].carry, q[3].carry, p0)
		p1, x = fullAdd(x, y, p1)
		p0, y = fullAdd(q[4].carry, q[5].carry, p0)
		p0, z = fullAdd(q[6].carry, q[7].carry, p0)
		p1, y = fullAdd(y, z, p1)
		p2, x = fullAdd(x, y, p2)
		p3, x = p3^x, p3&x
		p4, x = p4^x, p4&x
		p5 ^= x
	}
	return p0, p1, p2, p3, p4, p5
}

// countTrigramsPortable is countGramsPortable for an order of 3.
func countTrigramsPortable(planes, table []uint64, text []uint32) {
	var qs quartets
	width, odd := len(planes)/runPlanes, (len(text)-2)%4
	n := qs.fill(text[odd:])
	for w := range width {
		c := wordColumn{unsafe.Pointer(&table[w])}
		var p0, p1 uint64
		for i := range odd {
			x := c.trigram(text[i], text[i+1], text[i+2])
			p0, p1 = p0^x, p1^p0&x
		}
		planes[w], planes[width+w] = c.addTrigrams(&qs[0], &qs[n], p0, p1)
		qs.count(planes[2*width+w:], width, n)
	}
}

// addTrigrams adds the quartets from q to end to the planes p0 and p1.
//
//go:noinline
func (c wordColumn) addTrigrams(q, end *quartet, p0, p1 uint64) (_, _ uint64) {
	var x, y uint64
	for ; q != end; q = q.next(1) {
		t := &q.chars
		p0, x = fullAdd(c.trigram(t[0], t[1], t[2]), c.trigram(t[1], t[2], t[3]), p0)
		p0, y = fullAdd(c.trigram(t[2], t[3], t[4]), c.trigram(t[3], t[4], t[5]), p0)
		p1, q.carry = fullAdd(x, y, p1)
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
	var qs quartets
	width, odd := len(planes)/(runPlanes+1), (len(text)-2)%4
	n := qs.fill(text[odd:])
	for w := range width {
		c := wordColumn{unsafe.Pointer(&table[w])}
		units := c.bigram(text[0], text[1]) * uint64(opening)
		var p0, p1, x uint64
		for i := range odd {
			units, x = addPair(c.at(text[i], 2), c.bigram(text[i+1], text[i+2]), units)
			p0, p1 = p0^x, p1^p0&x
		}
		planes[w], planes[width+w], planes[2*width+w] = c.addPairs(&qs[0], &qs[n], units, p0, p1)
		qs.count(planes[3*width+w:], width, n)
	}
}

// addPairs is addTrigrams with each trigram's last bigram, and a plane below p0.
//
//go:noinline
func (c wordColumn) addPairs(q, end *quartet, units, p0, p1 uint64) (_, _, _ uint64) {
	var x, y, z uint64
	for ; q != end; q = q.next(1) {
		t := &q.chars
		units, x = addPair(c.at(t[0], 2), c.bigram(t[1], t[2]), units)
		units, y = addPair(c.at(t[1], 2), c.bigram(t[2], t[3]), units)
		p0, x = fullAdd(x, y, p0)
		units, y = addPair(c.at(t[2], 2), c.bigram(t[3], t[4]), units)
		units, z = addPair(c.at(t[3], 2), c.bigram(t[4], t[5]), units)
		p0, y = fullAdd(y, z, p0)
		p1, q.carry = fullAdd(x, y, p1)
	}
	return units, p0, p1
}
