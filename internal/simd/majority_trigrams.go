package simd

// The portable kernels for the usual orders: trigrams, alone or with bigrams. They
// take a word or two of the vectors through the whole run, as the assembly takes a
// register or two, and like it they trust the text's indexes into the table. Their
// inner loops keep only the lowest planes, or Go would run out of registers, and
// leave the carries to a second pass.

import "unsafe"

// A wordColumn is the address of one word of a table's first vector.
type wordColumn struct{ word unsafe.Pointer }

// at returns the word of the vector at start, permuted k times.
func (c wordColumn) at(start uint, k int) uint64 {
	return *(*uint64)(unsafe.Add(c.word, 8*(int(start)-k*BlockWords)))
}

func (c wordColumn) bigram(q, r uint) uint64 { return c.at(q, 1) ^ c.at(r, 0) }

// A quartet is four characters, and the carries from counting what ends in them.
// Keeping the two together saves the inner loops a register.
type quartet struct {
	chars     [4]uint
	low, high carries
}

// carries are those of one column of a quartet.
type carries [2]uint64

func (q *quartet) next() *quartet {
	return (*quartet)(unsafe.Add(unsafe.Pointer(q), unsafe.Sizeof(*q)))
}

// after returns the same column's carries, n quartets on.
func (c *carries) after(n uintptr) *carries {
	return (*carries)(unsafe.Add(unsafe.Pointer(c), n*unsafe.Sizeof(quartet{})))
}

// A quartets buffer holds those of one run, and then zeros. The last is spare, so
// that the end of any run is inside it.
type quartets [(MaxRun+1)/4 + 1]quartet

// fill puts the characters of text after the first context into quartets, and returns
// their number. Those that fill no quartet lead the text, and are returned with the
// context. The first quartet is kept empty, for their carries.
func (qs *quartets) fill(lead []uint, text []uint32, context int) (_ []uint, n int) {
	for _, char := range text[:context+(len(text)-context)%4] {
		lead = append(lead, uint(char))
	}
	for i, char := range text[len(lead):] {
		qs[1+i/4].chars[i%4] = uint(char)
	}
	return lead, 1 + (len(text)-context)/4
}

// count sums the carries from c to end into a word of each of seven planes.
func (c *carries) count(end *carries, word *uint64, width int) {
	p0, p1, p2, p3, p4, p5, p6 := c.sum(end)
	plane := func(p int) *uint64 { return (*uint64)(unsafe.Add(unsafe.Pointer(word), 8*p*width)) }
	*plane(0), *plane(1), *plane(2), *plane(3) = p0, p1, p2, p3
	*plane(4), *plane(5), *plane(6) = p4, p5, p6
}

// sum takes the carries of four quartets at a time. It is apart from count so that
// its loop has every register.
func (c *carries) sum(end *carries) (p0, p1, p2, p3, p4, p5, p6 uint64) {
	var x, y, z uint64
	for ; c != end; c = c.after(4) {
		p0, x = fullAdd(c[0], c[1], p0)
		p0, y = fullAdd(c.after(1)[0], c.after(1)[1], p0)
		p1, x = fullAdd(x, y, p1)
		c.after(1)[0] = 0 // without a store here, Go loads all eight first and spills
		p0, y = fullAdd(c.after(2)[0], c.after(2)[1], p0)
		p0, z = fullAdd(c.after(3)[0], c.after(3)[1], p0)
		p1, y = fullAdd(y, z, p1)
		p2, x = fullAdd(x, y, p2)
		p3, x = p3^x, p3&x
		p4, x = p4^x, p4&x
		p5, x = p5^x, p5&x
		p6 ^= x
	}
	return p0, p1, p2, p3, p4, p5, p6
}

// countTrigramsPortable is countGramsPortable for an order of 3. It takes two columns
// at a time, as majority.go explains.
func countTrigramsPortable(planes, table []uint64, text []uint32) {
	var qs quartets
	width, last := len(planes)/runPlanes, [3]uint32(text[len(text)-3:])
	lead, n := qs.fill(make([]uint, 0, 6), text, 3)
	first, end, padded := &qs[0], &qs[n], &qs[(n+3)&^3]
	before := [3]uint(lead[len(lead)-3:])
	for i := range width / 2 {
		w := i + i&^(BlockWords-1)
		c := wordColumn{unsafe.Pointer(&table[w])}
		low := c.at(uint(last[0]), 2) ^ c.bigram(uint(last[1]), uint(last[2]))
		high := c.bigram(lead[0], lead[1]) ^ c.at(lead[2], -1)
		if len(lead)%2 == 0 {
			a := c.bigram(lead[1], lead[2])
			low, first.low[0] = halfAdd(a^c.at(lead[0], 2), low)
			high, first.high[0] = halfAdd(a^c.at(lead[3], -1), high)
		}
		if len(lead) >= 5 {
			t := (*[5]uint)(lead[len(lead)-5:])
			a, b := c.bigram(t[1], t[2]), c.bigram(t[2], t[3])
			low, first.low[1] = fullAdd(a^c.at(t[0], 2), b^c.at(t[1], 2), low)
			high, first.high[1] = fullAdd(a^c.at(t[3], -1), b^c.at(t[4], -1), high)
		}
		planes[w], planes[w+BlockWords] = c.addTrigrams(&qs[1], end, before[0], before[1], before[2], low, high)
		first.low.count(&padded.low, &planes[width+w], width)
		first.high.count(&padded.high, &planes[width+w+BlockWords], width)
	}
}

// addTrigrams adds the quartets from at to end, which follow the characters p, q and
// r, to the lowest plane of two columns.
//
//go:noinline
func (c wordColumn) addTrigrams(at, end *quartet, p, q, r uint, low, high uint64) (_, _ uint64) {
	for ; at != end; at = at.next() {
		s, t := at.chars[0], at.chars[1]
		a, b := c.bigram(q, r), c.bigram(r, s)
		low, at.low[0] = fullAdd(a^c.at(p, 2), b^c.at(q, 2), low)
		high, at.high[0] = fullAdd(a^c.at(s, -1), b^c.at(t, -1), high)
		p, q = t, at.chars[2]
		a, b = c.bigram(s, t), c.bigram(t, q)
		low, at.low[1] = fullAdd(a^c.at(r, 2), b^c.at(s, 2), low)
		r = at.chars[3]
		high, at.high[1] = fullAdd(a^c.at(q, -1), b^c.at(r, -1), high)
	}
	return low, high
}

// addPair adds a trigram and its last bigram to units, given the trigram's head.
func addPair(head, bigram, units uint64) (sum, carry uint64) {
	return units ^ head, bigram ^ (bigram^units)&head
}

// countPairsPortable sets runPlanes+1 planes to the counts that
// AddBigramsAndTrigrams describes. The opening bigram counts 0 times or 1.
func countPairsPortable(planes, table []uint64, text []uint32, opening int) {
	var qs quartets
	width := len(planes) / (runPlanes + 1)
	lead, n := qs.fill(make([]uint, 0, 5), text, 2)
	first, end, padded := &qs[0], &qs[n], &qs[(n+3)&^3]
	before := [2]uint(lead[len(lead)-2:])
	for w := range width {
		c := wordColumn{unsafe.Pointer(&table[w])}
		units := c.bigram(lead[0], lead[1]) * uint64(opening)
		var twos, fours, x uint64
		for i := 2; i < len(lead); i++ {
			units, x = addPair(c.at(lead[i-2], 2), c.bigram(lead[i-1], lead[i]), units)
			twos, x = halfAdd(x, twos)
			fours |= x
		}
		first.low[0] = fours
		planes[w], planes[width+w] = c.addPairs(&qs[1], end, before[0], before[1], units, twos)
		first.low.count(&padded.low, &planes[2*width+w], width)
	}
}

// addPairs adds the quartets from at to end, which follow the characters p and q, to
// the two lowest planes of one column.
//
//go:noinline
func (c wordColumn) addPairs(at, end *quartet, p, q uint, units, twos uint64) (_, _ uint64) {
	var x, y uint64
	for ; at != end; at = at.next() {
		r, s := at.chars[0], at.chars[1]
		units, x = addPair(c.at(p, 2), c.bigram(q, r), units)
		units, y = addPair(c.at(q, 2), c.bigram(r, s), units)
		twos, at.low[0] = fullAdd(x, y, twos)
		p, q = at.chars[2], at.chars[3]
		units, x = addPair(c.at(r, 2), c.bigram(s, p), units)
		units, y = addPair(c.at(s, 2), c.bigram(p, q), units)
		twos, at.low[1] = fullAdd(x, y, twos)
	}
	return units, twos
}
