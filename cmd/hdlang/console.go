package main

import (
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/spf13/pflag"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/terminal"
)

const (
	maxNotes   = 20
	maxThreads = 1024
)

// A console is a verb's standard streams, and the settings that all verbs share.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer // as they are: write other people's text through terminal.Guard
	threads        int

	noting sync.Mutex
	noted  map[string]bool
}

func newConsole(stdin io.Reader, stdout, stderr io.Writer) *console {
	return &console{stdin: stdin, stdout: stdout, stderr: stderr, threads: runtime.GOMAXPROCS(0), noted: map[string]bool{}}
}

// print writes a result.
func (c *console) print(text string) error {
	_, err := io.WriteString(terminal.Guard(c.stdout), text)
	return err
}

// say writes a line that is not a result.
func (c *console) say(message string) { fmt.Fprintln(c.stderr, terminal.Escape(message, "\n")) }

// note says, once, something that does not stop the work.
func (c *console) note(message string) {
	c.noting.Lock()
	defer c.noting.Unlock()
	if c.noted[message] || len(c.noted) > maxNotes {
		return
	}
	if c.noted[message] = true; len(c.noted) > maxNotes {
		message = "further notes are left out"
	}
	c.say("hdlang: " + message)
}

// inputFlags declares the flags of every verb that reads records, but for --label-field.
func (c *console) inputFlags(flags *pflag.FlagSet) *record.Options {
	o := &record.Options{Stdin: c.stdin, Note: c.note}
	flags.Var(textValue(&o.Format), "format", "read input as `FORMAT`: lines, tsv, csv, jsonl, fasttext, conll, conllu or xml (default: by extension)")
	flags.Var(textValue(&o.Encoding), "encoding", "the encoding's `NAME`, such as windows-1252, if not UTF-8 or marked UTF-16")
	flags.StringVar(&o.TextField, "text-field", "", "the text's `FIELD`: a column's name or number, a dotted JSON path or an XML element")
	flags.VarPF(optionalBool(&o.Header), "header", "", "a table's first row names its columns, or with =false does not (default: found out)").NoOptDefVal = "true"
	flags.Var(textValue(&o.Unit), "unit", "one text is a `UNIT` of plain text or XML: record or file (default: by layout)")
	flags.BoolVar(&o.Lenient, "lenient", false, "go on past invalid bytes and broken records, and count them")
	flags.Var(between(&c.threads, 1, maxThreads), "threads", "work on `N` threads (default: one for each core)")
	return o
}

// labelledFlags is inputFlags for the verbs that read labels.
func (c *console) labelledFlags(flags *pflag.FlagSet) *record.Options {
	o := c.inputFlags(flags)
	flags.StringVar(&o.LabelField, "label-field", "", "the label's `FIELD`, named in the same ways as the text's")
	return o
}

// process runs the pipeline on in. It shows progress unless out is the screen,
// and ends by saying what --lenient passed over. A nil out takes no output.
func (c *console) process(in *record.Reader, out io.Writer, newWork func() pipeline.Work) error {
	stop := func() {}
	if !terminal.Is(out) {
		stop = terminal.Progress(c.stderr, "reading", in.Progress)
	}
	err := pipeline.Run(in, terminal.Guard(out), c.threads, newWork)
	stop()
	if n, first := in.Faults(); n > 0 {
		c.say(fmt.Sprintf("hdlang: passed over %s; the first: %v", plural(n, "fault"), first))
	}
	return err
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (c *console) stdinIsTerminal() bool {
	w, ok := c.stdin.(io.Writer)
	return ok && terminal.Is(w)
}
