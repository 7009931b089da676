package pipeline

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/internal/cli/record"
)

var errStop = errors.New("stop")

// echo copies lines at an uneven pace, and fails on those that say "stop".
func echo() Work {
	return func(out *Output, b *record.Block) error {
		return b.Each(func(r *record.Record) error {
			if r.Line%5000 == 0 {
				runtime.Gosched()
			}
			if r.Text == "stop" {
				return b.Source.ErrorAt(r.Line, errStop)
			}
			out.Bytes = append(out.Bytes, r.Label+r.Text+"\n"...)
			if r.Line%30000 == 0 {
				return out.Flush()
			}
			return nil
		})
	}
}

func open(t *testing.T, in io.Reader, labels *record.Labels) *record.Reader {
	t.Helper()
	r, err := record.Open(nil, record.Options{Stdin: in, Labels: labels})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func numbers(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintln(&text, i)
	}
	return text.String()
}

func TestOutputKeepsOrderUpToTheFirstError(t *testing.T) {
	text := numbers(200000)
	for _, threads := range []int{1, 2, 16} {
		var out strings.Builder
		err := Run(open(t, strings.NewReader(text+"stop\n"+text+"stop\n"), nil), &out, threads, echo)
		if out.String() != text || !errors.Is(err, errStop) || !strings.Contains(err.Error(), ":200001:") {
			t.Errorf("%d threads: %d of %d bytes, %v", threads, out.Len(), len(text), err)
		}
	}
}

func TestWorkersStartOnlyForLongInput(t *testing.T) {
	for _, c := range []struct{ lines, threads, workers int }{{10, 4, 1}, {100000, 1, 1}, {100000, 4, 10}} {
		workers := 0
		counted := func() Work {
			workers++
			return echo()
		}
		err := Run(open(t, strings.NewReader(numbers(c.lines)), nil), io.Discard, c.threads, counted)
		if err != nil || workers != c.workers {
			t.Errorf("%+v: got %d workers, %v", c, workers, err)
		}
	}
}

func TestFirstSpellingWinsOnAnyThread(t *testing.T) {
	text := strings.Repeat("Be\tx z\n", 18000) + strings.Repeat("BE\tx z\n", 182001)
	var out strings.Builder
	if err := Run(open(t, strings.NewReader(text), record.NewLabels(9, nil)), &out, 8, echo); err != nil || strings.Count(out.String(), "Be") != 200001 {
		t.Errorf("%d have the first spelling, %v", strings.Count(out.String(), "Be"), err)
	}
}

func TestSlowPipeIsAnsweredLineByLine(t *testing.T) {
	for _, threads := range []int{1, 4} {
		in, ask := io.Pipe()
		answers, out := io.Pipe()
		done, reader := make(chan error), open(t, in, nil)
		go func() { done <- Run(reader, out, threads, echo) }()
		lines := bufio.NewReader(answers)
		for _, line := range []string{"(\n", "\n", strings.Repeat("long ", soloBytes/4) + "\n", "a line for another worker\n"} {
			fmt.Fprint(ask, line)
			if got, err := lines.ReadString('\n'); got != line {
				t.Fatalf("got %q, %v; want %q", got, err, line)
			}
		}
		// A failed write ends the run, though the input stays open.
		answers.CloseWithError(errStop)
		fmt.Fprintln(ask, "more")
		if err := <-done; !errors.Is(err, errStop) {
			t.Errorf("got %v", err)
		}
		ask.Close()
	}
}
