package simd

import (
	"encoding/binary"
	"math/bits"
)

// Columns returns the length of sums that SumRows needs; half is working space.
func Columns(width, planes int) int {
	return 2 * (width*max(4, 8>>bits.TrailingZeros(uint(planes))) + Slack)
}

// SumRows is a positional popcount in which a bit of plane p counts 2^p. The
// table has rows of width bytes and then Slack spare bytes. Each byte holds
// 8/planes columns: column f*width+j is bits f*planes and up of byte j. SumRows
// sets sums to each column's total over the listed rows, which are not checked.
//
// The vector kernels do not separate the columns in their loop. They sum each
// byte shifted right by 0, 1, 2 and 3 columns in 16-bit lanes, and afterwards a
// column is its own sum less the next one shifted back.
func SumRows(sums []int32, table []byte, width, planes int, rows []uint32) {
	const batch = 256 // so that no sum of bytes overflows its lane
	if strip := stripBytes(width); width <= strip && planes > 1 && len(rows) <= batch {
		_ = sums[3*width+Slack-1]
		sumStrip(sums, table, strip, width, planes, 0, rows)
		return
	}
	half := Columns(width, planes) / 2
	sums, more := sums[:half], sums[half:2*half]
	sumBatch(sums, table, width, planes, rows[:min(len(rows), batch)])
	for start := batch; start < len(rows); start += batch {
		sumBatch(more, table, width, planes, rows[start:min(start+batch, len(rows))])
		for column, sum := range more[:width*8/planes] {
			sums[column] += sum
		}
	}
}

// sumBatch takes a strip of the rows' bytes and four columns of each at a time.
// A kernel writes whole vectors, so the order is such that whatever spills past
// a strip's end is overwritten later.
func sumBatch(sums []int32, table []byte, width, planes int, rows []uint32) {
	strip := stripBytes(width)
	for shift := 0; shift < 8; shift += 4 * planes {
		for j := (width - 1) &^ (strip - 1); j >= 0; j -= strip {
			sumStrip(sums[shift*width+j:], table[j:], strip, width, planes, shift, rows)
		}
	}
}

// PrefetchRows starts to load the listed rows into the cache, where a kernel can.
// rows needs capacity for Slack more.
func PrefetchRows(table []byte, width int, rows []uint32) {
	_ = rows[:len(rows)+Slack]
	prefetchRows(table, width, rows)
}

const portableStrip = 8

// sumStripPortable sums four columns, from bit shift up, of the first eight
// bytes of each row.
func sumStripPortable(sums []int32, table []byte, width, planes, shift int, rows []uint32) {
	const (
		lowNibbles = 0x0F0F0F0F0F0F0F0F
		evenBytes  = 0x00FF00FF00FF00FF
	)
	var even, odd [4]uint64 // by column, in 16-bit lanes
	add := func(column int, bytes uint64) {
		even[column] += bytes & evenBytes
		odd[column] += bytes >> 8 & evenBytes
	}
	// Narrow columns add in place, for as many rows as cannot overflow.
	field := (uint64(1)<<planes - 1) * 0x0101010101010101
	for group := 255 / (1<<planes - 1); len(rows) > 0; rows = rows[min(len(rows), group):] {
		var a, b, c, d uint64
		switch rows := rows[:min(len(rows), group)]; planes {
		case 1:
			for _, row := range rows {
				x := binary.LittleEndian.Uint64(table[int(row)*width:]) >> (shift & 7)
				a, b, c, d = a+x&field, b+x>>1&field, c+x>>2&field, d+x>>3&field
			}
		case 2:
			for _, row := range rows {
				x := binary.LittleEndian.Uint64(table[int(row)*width:])
				a, b, c, d = a+x&field, b+x>>2&field, c+x>>4&field, d+x>>6&field
			}
		case 4:
			for _, row := range rows {
				x := binary.LittleEndian.Uint64(table[int(row)*width:])
				a, b = a+x&lowNibbles, b+x>>4&lowNibbles
			}
		default:
			add(0, binary.LittleEndian.Uint64(table[int(rows[0])*width:]))
			continue
		}
		add(0, a)
		add(1, b)
		add(2, c)
		add(3, d)
	}
	for column := range min(4, 8/planes) {
		out, e, o := (*[portableStrip]int32)(sums[column*width:]), even[column], odd[column]
		for j := 0; j < portableStrip; j, e, o = j+2, e>>16, o>>16 {
			out[j], out[j+1] = int32(uint16(e)), int32(uint16(o))
		}
	}
}
