package lab

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// A Command is a process to measure.
type Command struct {
	Args  []string
	Env   []string // added to this program's
	Stdin string   // a path, or empty for no input
}

// Hdlang returns a call of the command that keeps to so many cores, its collector included.
func Hdlang(cores int, verb string, args ...string) Command {
	n := strconv.Itoa(cores)
	return Command{Args: append([]string{Built("hdlang"), verb, "--threads", n}, args...), Env: []string{"GOMAXPROCS=" + n}}
}

// From returns c reading the file at path.
func (c Command) From(path string) Command {
	c.Stdin = path
	return c
}

// Usage is what a process took, in seconds.
type Usage struct{ CPU, Wall float64 }

// Run runs c with its output going to out or, if that is nil, to the null device.
func (c Command) Run(out io.Writer) Usage {
	var stderr bytes.Buffer
	process := exec.Command(c.Args[0], c.Args[1:]...)
	process.Env, process.Stdout, process.Stderr = append(os.Environ(), c.Env...), out, &stderr
	if c.Stdin != "" {
		file := Must(os.Open(c.Stdin))
		defer file.Close()
		process.Stdin = file
	}
	start := time.Now()
	if err := process.Run(); err != nil {
		Check(fmt.Errorf("%s: %w\n%s", strings.Join(c.Args, " "), err, &stderr))
	}
	wall := time.Since(start)
	return Usage{(process.ProcessState.UserTime() + process.ProcessState.SystemTime()).Seconds(), wall.Seconds()}
}

// CPU runs c and returns its user and system time in seconds.
func (c Command) CPU() float64 { return c.Run(nil).CPU }

// Wall runs c and returns the seconds that passed.
func (c Command) Wall() float64 { return c.Run(nil).Wall }

// Lines runs c and returns its output.
func (c Command) Lines() []string {
	lines, _ := c.output()
	return lines
}

func (c Command) output() ([]string, Usage) {
	path := Save(".txt", "") // a pipe would have this program compete with c for the CPU
	file := Must(os.Create(path))
	defer file.Close()
	usage := c.Run(file)
	return strings.Split(strings.TrimSuffix(string(Must(os.ReadFile(path))), "\n"), "\n"), usage
}

// Labels runs c, a classifier, and returns the label that starts each of its n lines.
func (c Command) Labels(n int) ([]string, Usage) {
	labels, usage := c.output()
	if len(labels) != n {
		Check(fmt.Errorf("%s: %d answers for %d texts", strings.Join(c.Args, " "), len(labels), n))
	}
	for i, line := range labels {
		labels[i], _, _ = strings.Cut(strings.TrimPrefix(line, FastTextPrefix), "\t")
	}
	return labels, usage
}

// WithPeak returns c under GNU time, and what gives its last run's peak memory in MB.
// A child of this program could not be asked directly: Linux would count ours as its own.
func (c Command) WithPeak() (Command, func() float64) {
	report := Save(".txt", "")
	c.Args = append([]string{"time", "-f", "%M", "-o", report}, c.Args...)
	return c, func() float64 {
		return Must(strconv.ParseFloat(strings.TrimSpace(string(Must(os.ReadFile(report)))), 64)) * 1024 / 1e6
	}
}
