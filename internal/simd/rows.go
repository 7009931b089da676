package simd

import "encoding/binary"

// Pick maps a code to one of dim bits by multiply-shift, using only the code's
// bits in mask.
func Pick(code, mask, dim uint32) uint32 {
	return uint32(uint64(code&mask) * uint64(dim) >> 32)
}

// Distinct writes the bit that each code picks, in order and without repeats,
// and returns how many there are. dst may be codes. seen is working space of at
// least dim bits, all zero before and after.
func Distinct(dst, codes []uint32, seen []uint64, mask, dim uint32) int {
	return distinct(dst[:len(codes)], codes, seen[:(dim-1)/64+1], mask, dim)
}

func distinctPortable(dst, codes []uint32, seen []uint64, mask, dim uint32) int {
	n := 0
	for _, code := range codes {
		bit := Pick(code, mask, dim)
		word := seen[bit/64]
		seen[bit/64] = word | 1<<(bit%64)
		dst[n] = bit
		n += int(^word >> (bit % 64) & 1)
	}
	for _, bit := range dst[:n] {
		seen[bit/64] = 0
	}
	return n
}

// Columns returns the length of sums that SumRows needs.
func Columns(width, planes int) int { return width*max(4, 8/planes) + Slack }

// SumRows is a positional popcount in which a bit of plane p counts 2^p. The
// table has rows of width bytes and then Slack spare bytes. Each byte holds
// 8/planes columns: column f*width+j is bits f*planes and up of byte j. SumRows
// adds each column of the listed rows to sums. The rows are not checked.
//
// No kernel separates the columns in its loop. It sums each byte shifted right
// by 0, 1, 2 and 3 columns in 16-bit lanes, and afterwards a column is its own
// sum less the next one shifted back.
func SumRows(sums []int32, table []byte, width, planes int, rows []uint32) {
	_ = sums[Columns(width, planes)-1]
	for len(rows) > 0 {
		batch := rows[:min(len(rows), 256)] // so that no sum of bytes overflows its lane
		rows = rows[len(batch):]
		for j := 0; j < width; {
			j += sumStrip(sums[j:], table[j:], width, width-j, planes, 0, batch)
		}
		if planes == 1 {
			for j := 0; j < width; {
				j += sumStrip(sums[4*width+j:], table[j:], width, width-j, planes, 4, batch)
			}
		}
	}
}

// sumStripPortable sums four columns, from bit shift up, of as many of the
// rows' first bytes as suit it, at most left, and returns how many that was.
func sumStripPortable(sums []int32, table []byte, width, left, planes, shift int, rows []uint32) int {
	if planes > 2 {
		return sumWideFields(sums, table, width, left, planes, rows)
	}
	// Narrow fields add in place: first in nibbles, then in bytes.
	field := uint64(1)<<planes - 1
	nibbles := field * 0x1111111111111111
	const low = 0x0F0F0F0F0F0F0F0F
	left = min(left, 8)
	for len(rows) > 0 {
		batch := rows[:min(len(rows), 85)]
		rows = rows[len(batch):]
		var columns [4]uint64
		if planes == 1 {
			columns = sumBits(table, width, shift, batch)
			batch = nil
		}
		for len(batch) > 0 {
			var even, odd uint64
			group := batch[:min(len(batch), 5)]
			batch = batch[len(group):]
			for _, row := range group {
				x := binary.LittleEndian.Uint64(table[int(row)*width:])
				even += x & nibbles
				odd += x >> 2 & nibbles
			}
			columns[0] += even & low
			columns[1] += odd & low
			columns[2] += even >> 4 & low
			columns[3] += odd >> 4 & low
		}
		for f, lanes := range columns {
			out := sums[f*width:][:left]
			for j := range out {
				out[j] += int32(byte(lanes))
				lanes >>= 8
			}
		}
	}
	return left
}

func sumBits(table []byte, width, shift int, rows []uint32) [4]uint64 {
	const ones = 0x0101010101010101
	var a, b, c, d uint64
	for _, row := range rows {
		x := binary.LittleEndian.Uint64(table[int(row)*width:]) >> (shift & 7)
		a, b, c, d = a+x&ones, b+x>>1&ones, c+x>>2&ones, d+x>>3&ones
	}
	return [4]uint64{a, b, c, d}
}

func sumWideFields(sums []int32, table []byte, width, left, planes int, rows []uint32) int {
	field := (uint64(1)<<planes - 1) * 0x0001000100010001
	left = min(left, 8)
	for f := range 8 / planes {
		var lanes [2]uint64
		var even, odd uint64
		for _, row := range rows {
			x := binary.LittleEndian.Uint64(table[int(row)*width:]) >> (f * planes & 7)
			even += x & field
			odd += x >> 8 & field
		}
		lanes[0], lanes[1] = even, odd
		for j := range left {
			sums[f*width+j] += int32(uint16(lanes[j%2] >> (j / 2 * 16)))
		}
	}
	return left
}
