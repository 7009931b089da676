// Command peers runs the built-in models beside other language detectors on a
// label<TAB>text file, and prints their accuracy, speed, start-up and memory as Markdown.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/hdlang/hdlang/bench/internal/lab"
)

var (
	ftz    = flag.String("ftz", "", "the `path` of lid.176.ftz; without it, fastText is left out")
	skip   = flag.String("skip", "", "peers to leave out, such as `lingua-go,whatlanggo`")
	lines  = flag.Int("lines", 0, "use a random sample of so many lines, and not all")
	rounds = flag.Int("rounds", 5, "runs of each detector to take the median of")
	limit  = flag.Float64("limit", 10, "give a detector no more runs once it has had so many `seconds`")
)

func main() {
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: peers [FLAGS] FILE.tsv")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() != 1 || *rounds < 1 || *limit <= 0 {
		flag.Usage()
		os.Exit(2)
	}
	defer lab.Start()()
	ours, peers := builtIn(), others()
	data := lab.Read(flag.Arg(0))
	if *lines > 0 {
		data = data[:min(*lines, len(data))]
	}
	fmt.Printf("%d lines, %s MB. %s\n", len(data), lab.Figure(float64(data.Bytes())/1e6), lab.Machine())

	all := slices.Concat(ours, peers)
	measure(all, data)
	lab.Table("On all lines", "detector", "languages", "accuracy %", "MB/s, with start-up", "hdlang's speed over it", "start-up ms", "start-up MB", "peak MB")
	for _, d := range all {
		lab.Row(d.name, strconv.Itoa(len(d.languages)), percent(data, d.answers),
			lab.Figure(float64(data.Bytes())/1e6/lab.Median(d.busy)), lab.Figure(lab.Median(d.busy)/lab.Median(ours[0].busy))+"×",
			lab.Figure(1e3*lab.Median(d.startUp)), lab.Figure(d.startUpMB), lab.Figure(d.peakMB))
	}

	lab.Table("Accuracy % on the lines in each peer's languages", "peer", "lines", "the peer", "hdlang", "hdlang, its languages only", "small", "small, its languages only")
	for _, peer := range peers {
		compare(peer, ours, data)
	}
}

// measure runs the detectors in turn, round after round, so that a change in the
// machine's speed falls on all of them.
func measure(detectors []*detector, data lab.Data) {
	texts, one := lab.Save(".txt", data.Format(lab.Plain)), lab.Save(".txt", "Where is the nearest station, please?\n")
	for _, d := range detectors {
		watched, peak := d.command.WithPeak()
		watched.From(one).Run(nil)
		d.startUpMB = peak()
		watched.Stdin = texts
		var usage lab.Usage
		d.answers, usage = watched.Labels(len(data))
		d.peakMB, d.busy, d.spent = peak(), []float64{usage.CPU}, usage.Wall
	}
	for round := range *rounds {
		for _, d := range detectors {
			if round == 0 || d.spent < *limit {
				d.startUp = append(d.startUp, d.command.From(one).Wall())
			}
			if round > 0 && d.spent < *limit {
				usage := d.command.From(texts).Run(nil)
				d.busy, d.spent = append(d.busy, usage.CPU), d.spent+usage.Wall
			}
		}
	}
}

// compare prints a row of accuracies on the lines whose language the peer has. Among
// the peer's languages hdlang takes all to be equally likely, as they are in a test.
func compare(peer *detector, ours []*detector, data lab.Data) {
	var shared lab.Data
	var answers []string
	for i, e := range data {
		if peer.has(e.Label) {
			shared, answers = append(shared, e), append(answers, peer.answers[i])
		}
	}
	if len(shared) == 0 {
		return
	}
	cells := []string{peer.name, strconv.Itoa(len(shared)), percent(shared, answers)}
	texts := lab.Save(".txt", shared.Format(lab.Plain))
	for _, d := range ours {
		free, restricted := d.command.From(texts), d.command.From(texts)
		only := slices.DeleteFunc(slices.Clone(d.languages), func(label string) bool { return !peer.has(label) })
		restricted.Args = slices.Concat(restricted.Args, []string{"--only", strings.Join(only, ","), "--prior", "flat"})
		for _, c := range []lab.Command{free, restricted} {
			answers, _ := c.Labels(len(shared))
			cells = append(cells, percent(shared, answers))
		}
	}
	lab.Row(cells...)
}

func percent(data lab.Data, answers []string) string {
	return fmt.Sprintf("%.1f", data.Accuracy(answers, sameLanguage))
}
