//go:build purego || !(amd64 || arm64)

package simd

func stripBytes(int) int { return portableStrip }

func sumStrip(sums []int32, table []byte, _, width, planes, shift int, rows []uint32) {
	sumStripPortable(sums, table, width, planes, shift, rows)
}

func prefetchRows([]byte, int, []uint32) {}
