// Package cli does what the command's verbs ask for. Each is a method of Call.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/profile"
)

const maxNotes = 20

// A Call is one run of the command: its streams, its arguments, and the flags that verbs share.
type Call struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer // as they are: write other people's text through terminal.Guard

	Args    []string // for most verbs, the paths of the input
	Input   record.Options
	Threads int
	Model   ModelChoice
	JSON    bool // print a report as JSON

	Training  profile.Options
	Words     string // the folder of word lists to train on, if any
	Languages string // the file that describes the labels, if any
	Output    string // the file to write

	noting sync.Mutex
	noted  map[string]bool
}

// A CallError is a mistake in the command line, not in the data.
type CallError struct{ error }

// WrongCall returns a CallError.
func WrongCall(message string) error { return CallError{errors.New(message)} }

// blameCall makes err, if it is not nil, a CallError.
func blameCall(err error) error {
	if err == nil {
		return nil
	}
	return CallError{err}
}

// Print writes a result.
func (c *Call) Print(text string) error {
	_, err := io.WriteString(terminal.Guard(c.Stdout), text)
	return err
}

// printReport writes a report as text or as JSON.
func (c *Call) printReport(report fmt.Stringer) error {
	if !c.JSON {
		return c.Print(report.String())
	}
	text, err := json.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	return c.Print(string(text) + "\n")
}

// Say writes a line that is not a result.
func (c *Call) Say(message string) { fmt.Fprintln(c.Stderr, terminal.Escape(message, "\n")) }

// Note says, once, something that does not stop the work.
func (c *Call) Note(message string) {
	c.noting.Lock()
	defer c.noting.Unlock()
	if c.noted == nil {
		c.noted = map[string]bool{}
	}
	if c.noted[message] || len(c.noted) > maxNotes {
		return
	}
	c.noted[message] = true
	if len(c.noted) > maxNotes {
		message = "further notes are left out"
	}
	c.Say("hdlang: " + message)
}

// read runs the pipeline on the files at paths. It shows progress unless out is the
// screen, and ends by saying what --lenient passed over. A nil out takes no output.
func (c *Call) read(paths []string, o record.Options, out io.Writer, newWork func() pipeline.Work) error {
	o.Stdin, o.Note = c.Stdin, c.Note
	in, err := record.Open(paths, o)
	if err != nil {
		return err
	}
	if out != nil && c.isInput(stat(c.Stdout), in.Files()) {
		return WrongCall("standard output goes to a file that is also an input") // it would read its own answers without end
	}
	stop := func() {}
	if out == nil || !terminal.Is(c.Stdout) {
		stop = terminal.Progress(c.Stderr, "reading", in.Progress)
	}
	err = pipeline.Run(in, out, c.Threads, func() pipeline.Work { return c.Model.guard(newWork()) })
	stop()
	if n, first := in.Faults(); n > 0 {
		c.Say(fmt.Sprintf("hdlang: passed over %s; the first: %v", terminal.Plural(n, "fault"), first))
	}
	return err
}

// scan is read with no output. It calls visit from several goroutines at once.
func (c *Call) scan(paths []string, o record.Options, visit func(*record.Block) error) error {
	return c.read(paths, o, nil, func() pipeline.Work {
		return func(_ *pipeline.Output, b *record.Block) error { return visit(b) }
	})
}

// needArgs refuses to wait for a person to type what is meant to be a file.
func (c *Call) needArgs(message string) error {
	if w, ok := c.Stdin.(io.Writer); ok && len(c.Args) == 0 && terminal.Is(w) {
		return WrongCall(message)
	}
	return nil
}
