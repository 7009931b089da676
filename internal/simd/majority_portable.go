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
	var ones, twos, fours, x, y, z uint64
	var higher [runPlanes - 3]uint64
	for rest := b[:(n+7)&^7]; len(rest) >= 8; rest = rest[8:] {
		ones, x = fullAdd(rest[0], rest[1], ones)
		ones, y = fullAdd(rest[2], rest[3], ones)
		twos, x = fullAdd(x, y, twos)
		ones, y = fullAdd(rest[4], rest[5], ones)
		ones, z = fullAdd(rest[6], rest[7], ones)
		twos, y = fullAdd(y, z, twos)
		fours, x = fullAdd(x, y, fours)
		for p := range higher {
			higher[p], x = higher[p]^x, higher[p]&x
		}
	}
	planes[0], planes[width], planes[2*width] = ones, twos, fours
	for p, plane := range &higher {
		planes[(3+p)*width] = plane
	}
}

// countGramsPortable sets runPlanes planes to the counts of the text's n-grams.
func countGramsPortable(planes, table []uint64, text []uint32, order int) {
	var buffer runBuffer
	width, grams := len(planes)/runPlanes, buffer[:len(text)-order+1]
	for w := range width {
		clear(grams)
		for k := range order {
			offset := uint32(w - (order-1-k)*BlockWords)
			for i, start := range text[k:][:len(grams)] {
				grams[i] ^= table[start+offset]
			}
		}
		buffer.count(planes[w:], width, len(grams))
	}
}

// countPairsPortable sets runPlanes+1 planes to the counts that
// AddBigramsAndTrigrams describes.
func countPairsPortable(planes, table []uint64, text []uint32, opening int) {
	var buffer runBuffer
	width, carries := len(planes)/(runPlanes+1), buffer[:len(text)-2]
	for w := range uint32(width) {
		var ones uint64
		first, second := text[0]+w, text[1]+w
		if opening != 0 {
			ones = table[first-BlockWords] ^ table[second]
		}
		for i, start := range text[2:][:len(carries)] {
			third := start + w
			head, bigram := table[first-2*BlockWords], table[second-BlockWords]^table[third]
			carries[i] = head&ones | bigram&^head
			ones ^= head
			first, second = second, third
		}
		planes[w] = ones
		buffer.count(planes[width+int(w):], width, len(carries))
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
