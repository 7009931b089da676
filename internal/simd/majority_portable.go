package simd

// fullAdd adds three bits at each position.
func fullAdd(a, b, c uint64) (sum, carry uint64) {
	odd := a ^ b
	return odd ^ c, a&b | odd&c
}

// A runBuffer holds one word of each n-gram in a run, then zeros.
type runBuffer [MaxRun + 1]uint64

// count sums the first n words into every width-th word of planes.
func (b *runBuffer) count(planes []uint64, width, n int) {
	var p0, p1, p2, p3, p4, p5, p6, p7, x, y, z uint64
	for rest := b[:(n+7)&^7]; len(rest) >= 8; rest = rest[8:] {
		p0, x = fullAdd(rest[0], rest[1], p0)
		p0, y = fullAdd(rest[2], rest[3], p0)
		p1, x = fullAdd(x, y, p1)
		p0, y = fullAdd(rest[4], rest[5], p0)
		p0, z = fullAdd(rest[6], rest[7], p0)
		p1, y = fullAdd(y, z, p1)
		p2, x = fullAdd(x, y, p2)
		p3, x = p3^x, p3&x
		p4, x = p4^x, p4&x
		p5, x = p5^x, p5&x
		p6, x = p6^x, p6&x
		p7 ^= x
	}
	for p, plane := range [runPlanes]uint64{p0, p1, p2, p3, p4, p5, p6, p7} {
		planes[p*width] = plane
	}
}

// A portableColumn is as many words as a bounds check is shared between.
type portableColumn = [4]uint64

// columnOf returns the words at start in the table, permuted k times.
func columnOf(table []uint64, start uint32, k int) *portableColumn {
	at := int(start) - k*BlockWords
	return (*portableColumn)(table[at : at+4 : at+4])
}

// countGramsPortable sets runPlanes planes to the counts of the text's n-grams.
func countGramsPortable(planes, table []uint64, text []uint32, order int) {
	var grams [len(portableColumn{})]runBuffer
	width, n := len(planes)/runPlanes, len(text)-order+1
	for w := 0; w < width; w += len(grams) {
		column := table[w:]
		for i := range uint8(n) {
			var a, b, c, d uint64
			for k, start := range text[i:][:order] {
				v := columnOf(column, start, order-1-k)
				a, b, c, d = a^v[0], b^v[1], c^v[2], d^v[3]
			}
			grams[0][i], grams[1][i], grams[2][i], grams[3][i] = a, b, c, d
		}
		for j := range grams {
			grams[j].count(planes[w+j:], width, n)
		}
	}
}

// addPair adds a bigram, and the trigram that it makes with head, to units.
func addPair(units, head, bigram uint64) (sum, carry uint64) {
	return units ^ head, bigram ^ (bigram^units)&head
}

// countPairsPortable sets runPlanes+1 planes to the counts that
// AddBigramsAndTrigrams describes. The opening bigram counts 0 times or 1.
func countPairsPortable(planes, table []uint64, text []uint32, opening int) {
	var carries [len(portableColumn{})]runBuffer
	width, n := len(planes)/(runPlanes+1), len(text)-2
	for w := 0; w < width; w += len(carries) {
		column := table[w:]
		var units portableColumn
		for j := range opening * len(units) {
			units[j] = columnOf(column, text[0], 1)[j] ^ columnOf(column, text[1], 0)[j]
		}
		for i := range uint8(n) {
			gram := text[i:][:3]
			p, q, r := columnOf(column, gram[0], 2), columnOf(column, gram[1], 1), columnOf(column, gram[2], 0)
			units[0], carries[0][i] = addPair(units[0], p[0], q[0]^r[0])
			units[1], carries[1][i] = addPair(units[1], p[1], q[1]^r[1])
			units[2], carries[2][i] = addPair(units[2], p[2], q[2]^r[2])
			units[3], carries[3][i] = addPair(units[3], p[3], q[3]^r[3])
		}
		for j := range carries {
			planes[w+j] = units[j]
			carries[j].count(planes[width+w+j:], width, n)
		}
	}
}

// addPlanesPortable adds the counts in run to those in total, which has at least
// as many planes, each of width words.
func addPlanesPortable(total, run []uint64, width int) {
	for w := range width {
		var carry uint64
		for ; w < len(run); w += width {
			total[w], carry = fullAdd(total[w], run[w], carry)
		}
		for ; w < len(total); w += width {
			total[w], carry = total[w]^carry, total[w]&carry
		}
	}
}

// exceedsPortable sets the bits of dst whose count is above limit, and copies
// from ties, which may be dst, those whose count equals it.
func exceedsPortable(dst, planes, ties []uint64, limit int) {
	copy(dst, ties)
	for ; len(planes) > 0; planes, limit = planes[len(dst):], limit>>1 {
		// Where a plane differs from the limit's bit, it overrules those below.
		zero := uint64(limit&1) - 1
		for w, plane := range planes[:len(dst)] {
			_, dst[w] = fullAdd(plane, zero, dst[w])
		}
	}
}
