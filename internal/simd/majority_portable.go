package simd

import "slices"

// fullAdd adds three bits at each position. In this order each result can overwrite
// an operand, which spares amd64 any copies.
func fullAdd(a, b, c uint64) (sum, carry uint64) {
	a ^= c
	c ^= b
	sum = a ^ b
	return sum, (a | c) ^ sum
}

func halfAdd(a, b uint64) (sum, carry uint64) { return a ^ b, a & b }

type wordBlock = [BlockWords]uint64

// A runBuffer holds a block of each n-gram in a run, word by word, then zeros.
// The spare block keeps its rows out of each other's cache sets.
type runBuffer [BlockWords][MaxRun + 1 + BlockWords]uint64

// count sums the first n n-grams into a block of each plane of width words.
func (b *runBuffer) count(planes []uint64, width, n int) {
	for w := range b {
		countWords(planes[w:], width, b[w][:(n+7)&^7])
	}
}

// countWords sums words, in eights, into the first word of each plane.
func countWords(planes []uint64, width int, words []uint64) {
	var p0, p1, p2, p3, p4, p5, p6, p7, x, y, z uint64
	for rest := words; len(rest) >= 8; rest = rest[8:] {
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

// permutedBlock returns the block at start in the table, permuted k times.
func permutedBlock(table []uint64, start uint32, k int) *wordBlock {
	at := int(start) - k*BlockWords
	return (*wordBlock)(table[at : at+BlockWords : at+BlockWords])
}

// bind XORs three blocks into the i-th n-gram.
func (b *runBuffer) bind(i uint8, p, q, r *wordBlock) {
	b[0][i] ^= p[0] ^ q[0] ^ r[0]
	b[1][i] ^= p[1] ^ q[1] ^ r[1]
	b[2][i] ^= p[2] ^ q[2] ^ r[2]
	b[3][i] ^= p[3] ^ q[3] ^ r[3]
	b[4][i] ^= p[4] ^ q[4] ^ r[4]
	b[5][i] ^= p[5] ^ q[5] ^ r[5]
	b[6][i] ^= p[6] ^ q[6] ^ r[6]
	b[7][i] ^= p[7] ^ q[7] ^ r[7]
}

// countGramsPortable sets runPlanes planes to the counts of the text's n-grams.
func countGramsPortable(planes, table []uint64, text []uint32, order int) {
	var grams runBuffer
	var zero wordBlock
	width, n := len(planes)/runPlanes, len(text)-order+1
	for w := 0; w < width; w += BlockWords {
		column := table[w:]
		for k := 0; k < order; k += 3 {
			steps := order - 1 - k
			for i, start := range text[k:][:n] {
				q, r := &zero, &zero
				if steps >= 1 {
					q = permutedBlock(column, text[k+i+1], steps-1)
				}
				if steps >= 2 {
					r = permutedBlock(column, text[k+i+2], steps-2)
				}
				grams.bind(uint8(i), permutedBlock(column, start, steps), q, r)
			}
		}
		grams.count(planes[w:], width, n)
		for j := range grams {
			clear(grams[j][:n])
		}
	}
}

// countBoundPortable sets runPlanes planes to the counts of each key XOR its
// value, or of the keys alone if values is nil.
func countBoundPortable(planes []uint64, keys, values [][]uint64) {
	var pairs runBuffer
	var zero wordBlock
	width := len(planes) / runPlanes
	for w := 0; w < width; w += BlockWords {
		for i, key := range keys {
			value := &zero
			if values != nil {
				value = (*wordBlock)(values[i][w:])
			}
			pairs.bind(uint8(i), (*wordBlock)(key[w:]), value, &zero)
		}
		pairs.count(planes[w:], width, len(keys))
		for j := range pairs {
			clear(pairs[j][:len(keys)])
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

// exceedsPortable sets the bits of dst whose count is above limit.
func exceedsPortable(dst, planes []uint64, limit int) {
	clear(dst)
	for plane := range slices.Chunk(planes, len(dst)) {
		// Where a plane differs from the limit's bit, it overrules those below.
		if limit&1 == 0 {
			orBlocks(dst, plane)
		} else {
			andBlocks(dst, plane)
		}
		limit >>= 1
	}
}

func orBlocks(dst, plane []uint64) {
	for w := 0; w <= len(dst)-BlockWords; w += BlockWords {
		d, p := (*wordBlock)(dst[w:w+BlockWords]), (*wordBlock)(plane[w:w+BlockWords])
		d[0] |= p[0]
		d[1] |= p[1]
		d[2] |= p[2]
		d[3] |= p[3]
		d[4] |= p[4]
		d[5] |= p[5]
		d[6] |= p[6]
		d[7] |= p[7]
	}
}

func andBlocks(dst, plane []uint64) {
	for w := 0; w <= len(dst)-BlockWords; w += BlockWords {
		d, p := (*wordBlock)(dst[w:w+BlockWords]), (*wordBlock)(plane[w:w+BlockWords])
		d[0] &= p[0]
		d[1] &= p[1]
		d[2] &= p[2]
		d[3] &= p[3]
		d[4] &= p[4]
		d[5] &= p[5]
		d[6] &= p[6]
		d[7] &= p[7]
	}
}
