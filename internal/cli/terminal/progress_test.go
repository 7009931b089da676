package terminal

import (
	"testing"
	"time"
)

func TestBar(t *testing.T) {
	for share, want := range map[float64]string{
		0.26: "reading [=====               ]  26% 1m1s",
		1.5:  "reading [====================] 100% 1m1s", // a file that grew
	} {
		if got := bar("reading", share, 61500*time.Millisecond); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
