package fold

import (
	"bytes"
	"testing"

	"github.com/hdlang/hdlang/internal/simd"
)

func TestCommonLettersArePlain(t *testing.T) {
	for _, letters := range commonLetters {
		common, count := rules.Common[letters.script], 0
		for r := rune(0x80); r < 1<<16; r++ {
			start := []byte(string(r))[:2]
			if bytes.Compare(start, common.Before[:]) <= 0 || bytes.Compare(start, common.Last[:]) > 0 {
				continue
			}
			count++
			if entry(r) != uint32(letters.script)<<simd.FoldScript|uint32(r) {
				t.Errorf("%U is no plain letter of %v", r, letters.script)
			}
		}
		if want := int([]rune(letters.last)[0]-[]rune(letters.first)[0]) + 1; count != want {
			t.Errorf("%v has %d common letters, want %d", letters.script, count, want)
		}
	}
}
