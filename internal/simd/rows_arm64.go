//go:build !purego

package simd

func stripBytes(int) int {
	if active == NEON {
		return 16
	}
	return portableStrip
}

func sumStrip(sums []int32, table []byte, _, width, planes, shift int, rows []uint32) {
	if active == NEON {
		sumStrip16(&sums[0], &table[0], width, planes, shift, rows)
	} else {
		sumStripPortable(sums, table, width, planes, shift, rows)
	}
}

//go:noescape
func sumStrip16(sums *int32, table *byte, width, planes, shift int, rows []uint32)

//go:noescape
func prefetchRows(table []byte, width int, rows []uint32)
