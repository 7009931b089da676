package terminal

import (
	"io"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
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
		var screen *mpb.Progress
		var bar *mpb.Bar
		for wait := patience; ; wait = refresh {
			select {
			case <-stopping:
				if bar != nil {
					bar.Abort(true)
					screen.Wait()
				}
				return
			case <-time.After(wait):
			}
			done, total := poll()
			if total == 0 {
				continue
			}
			if bar == nil {
				screen = mpb.New(mpb.WithOutput(w), mpb.WithWidth(40), mpb.WithRefreshRate(refresh))
				bar = screen.AddBar(0,
					mpb.PrependDecorators(decor.Name(title)),
					mpb.AppendDecorators(decor.Percentage(decor.WCSyncSpace), decor.Elapsed(decor.ET_STYLE_GO, decor.WCSyncSpace)))
			}
			bar.SetTotal(total, false)
			bar.SetCurrent(done)
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}
