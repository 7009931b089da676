package main

import (
	"runtime"
	"strconv"
	"time"

	"github.com/hdlang/hdlang/bench/internal/lab"
)

// A timer does a piece of work, and returns its seconds.
type timer func() float64

// A side is one half of a comparison.
type side struct {
	name  string
	bytes int // of text in the work, or 0 to show its time and not a speed
	time  timer
}

func (s side) cost() float64 { return s.time() / float64(max(1, s.bytes)) }

func (s side) show(cost float64) string {
	switch {
	case s.bytes > 0:
		return lab.Figure(1e-6/cost) + " MB/s"
	case cost < 1e-6:
		return lab.Figure(cost*1e9) + " ns"
	case cost < 1e-3:
		return lab.Figure(cost*1e6) + " µs"
	case cost < 1:
		return lab.Figure(cost*1e3) + " ms"
	}
	return lab.Figure(cost) + " s"
}

// row times ours before and after each run of theirs. The ratio is the median of
// those within a round, so it holds even if the machine's speed drifts.
func row(input string, ours, theirs side) {
	runtime.GC()
	our, their, ratios := []float64{ours.cost()}, []float64{}, []float64{}
	for i, start := 0, time.Now(); i == 0 || i < *rounds && time.Since(start).Seconds() < *limit; i++ {
		their = append(their, theirs.cost())
		our = append(our, ours.cost())
		ratios = append(ratios, 2*their[i]/(our[i]+our[i+1]))
	}
	lab.Row(ours.name, input, ours.show(lab.Median(our)), theirs.name, theirs.show(lab.Median(their)), lab.Figure(lab.Median(ratios))+"×")
}

// warm times calls of work in this process. It makes an untimed call first, then
// enough to outlast the clock's grain.
func warm(work func()) timer {
	return func() float64 {
		work()
		for calls := 1; ; calls *= 4 {
			start := time.Now()
			for range calls {
				work()
			}
			if elapsed := time.Since(start); elapsed > 2*time.Millisecond {
				return elapsed.Seconds() / float64(calls)
			}
		}
	}
}

// each is the side that calls work on every text.
func each(name string, data lab.Data, work func(text string)) side {
	texts := data.Texts()
	return side{name, data.Bytes(), warm(func() {
		for _, text := range texts {
			work(text)
		}
	})}
}

// process is the side that runs c, timed by its CPU time.
func process(name string, data lab.Data, c lab.Command) side { return side{name, data.Bytes(), c.CPU} }

// cld2Library is CLD2 on texts in memory, timed inside its own process.
func cld2Library(data lab.Data) side {
	c := lab.Command{Args: []string{lab.Built("cld2"), "-time"}, Stdin: plain(data)}
	return side{"CLD2", data.Bytes(), func() float64 { return lab.Must(strconv.ParseFloat(c.Lines()[0], 64)) / 1e9 }}
}

// cld2Command is CLD2 as a whole process, on plain lines.
func cld2Command(data lab.Data) side {
	return process("CLD2", data, lab.Command{Args: []string{lab.Built("cld2")}, Stdin: plain(data)})
}
