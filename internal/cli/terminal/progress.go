package terminal

import (
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	patience = 500 * time.Millisecond // quicker work shows no bar, and pays for none
	refresh  = 100 * time.Millisecond
)

// Progress shows a bar on w, if it is a terminal, until stop is called, and then
// removes it. It calls poll from another goroutine; a total of 0 shows nothing.
func Progress(w io.Writer, title string, poll func() (done, total int64)) (stop func()) {
	if !Is(w) {
		return func() {}
	}
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		start, shown := time.Now(), ""
		for wait := patience; ; wait = refresh {
			select {
			case <-stopping:
				if shown != "" {
					fmt.Fprintf(w, "\r%*s\r", len(shown), "")
				}
				return
			case <-time.After(wait):
			}
			if done, total := poll(); total > 0 {
				shown = fmt.Sprintf("%-*s", len(shown), bar(title, float64(done)/float64(total), time.Since(start)))
				fmt.Fprint(w, "\r", shown)
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}

// bar is narrow enough for any terminal, since a line that wraps cannot be redrawn.
func bar(title string, share float64, elapsed time.Duration) string {
	const width = 20
	share = min(max(share, 0), 1)
	return fmt.Sprintf("%s [%-*s] %3d%% %s", title, width, strings.Repeat("=", int(share*width)), int(100*share), elapsed.Truncate(time.Second))
}
