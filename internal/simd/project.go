package simd

// ProjectRows is the number of rows in the sums of Project.
const ProjectRows = 64

// Project is a random projection by the fast Walsh-Hadamard transform. It adds
// features[i] times row i of gains to row i%ProjectRows of sums, and then
// transforms each column of sums. Each result is a sum of every feature, times
// one of its gains or minus that, for a 64th of the multiplications.
//
// The width of a row must be a result of CounterWidth. Arithmetic wraps around.
func Project(sums, gains, features []int32) {
	width := len(sums) / ProjectRows
	if width == 0 || len(sums) != ProjectRows*CounterWidth(width) || len(gains) != width*len(features) {
		panic("simd: Project: lengths do not match")
	}
	addScaledRows, butterflies := addScaledRowsPortable, butterfliesPortable
	if useSIMD() {
		addScaledRows, butterflies = addScaledRowsSIMD, butterfliesSIMD
	}
	for first := 0; first < len(features); first += ProjectRows {
		addScaledRows(sums, gains[first*width:], features[first:min(first+ProjectRows, len(features))], width)
	}
	for half := width; half < len(sums); half *= 2 {
		butterflies(sums, half)
	}
}

// addScaledRowsPortable adds factors[i] times row i of rows to row i of sums.
func addScaledRowsPortable(sums, rows, factors []int32, width int) {
	for i, factor := range factors {
		row := sums[i*width:][:width]
		for j, value := range rows[i*width:][:width] {
			row[j] += factor * value
		}
	}
}

// butterfliesPortable takes values in groups of 2*half, and replaces the two
// halves of each by their sum and their difference.
func butterfliesPortable(values []int32, half int) {
	for ; len(values) > 0; values = values[2*half:] {
		low, high := values[:half], values[half:][:half]
		for j, a := range low {
			low[j], high[j] = a+high[j], a-high[j]
		}
	}
}
