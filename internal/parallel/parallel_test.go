package parallel

import "testing"

func TestEachIndexOnce(t *testing.T) {
	var sums [3]int
	For(len(sums), 1000, func(worker, i int) { sums[worker] += i + 1 })
	if total := sums[0] + sums[1] + sums[2]; total != 500500 {
		t.Errorf("got %d", total)
	}
}
