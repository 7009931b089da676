// Command hdlang names the language of a text, or any label that it is trained on.
//
// This package holds the flags and the help of its [verbs]. Package cli does the work.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/hdlang/hdlang/internal/cli"
	"github.com/hdlang/hdlang/internal/simd"
)

// A verb is one of the command's jobs.
type verb struct {
	name    string
	usage   string // what follows the name
	summary string
	about   string
	example string
	// setUp declares the verb's flags, and returns what to run once they are parsed.
	setUp func(flags *flagSet, c *cli.Call) func() error
}

var verbs = []verb{classifyVerb, trainVerb, adaptVerb, evalVerb, tagVerb, translitVerb, explainVerb, inspectVerb, countVerb}

// version is set by the linker in a release.
var version string

// Exit codes.
const (
	exitBadData   = 1
	exitWrongCall = 2
)

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &cli.Call{Stdin: stdin, Stdout: stdout, Stderr: stderr, Threads: runtime.GOMAXPROCS(0)}
	err := dispatch(args, c)
	if err == nil || closedPipe(err) {
		return 0
	}
	c.Say("hdlang: " + err.Error())
	if _, ok := errors.AsType[cli.CallError](err); ok {
		return exitWrongCall
	}
	return exitBadData
}

// closedPipe reports whether whoever read the output has had enough.
func closedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // Windows's
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

func dispatch(args []string, c *cli.Call) error {
	kernel, err := simd.Active()
	if err != nil {
		return cli.WrongCall(err.Error())
	}
	if len(args) == 0 {
		return cli.WrongCall("name a verb\n\n" + strings.TrimSpace(overview()))
	}
	name, args := args[0], args[1:]
	switch name {
	case "--version", "version":
		return c.Print(fmt.Sprintf("hdlang %s, kernel %s\n", buildVersion(), kernel))
	case "--help", "-h", "help":
		if len(args) == 0 {
			return c.Print(overview())
		}
		name, args = args[0], []string{"--help"}
	}
	for _, v := range verbs {
		if v.name == name {
			return v.run(args, c)
		}
	}
	return cli.WrongCall(fmt.Sprintf("unknown verb %q: see hdlang --help", name))
}

func (v verb) run(args []string, c *cli.Call) error {
	flags := new(flagSet)
	work := v.setUp(flags, c)
	args, err := flags.parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return c.Print(fmt.Sprintf("Usage: hdlang %s %s\n\n%s\n\nExample:\n  %s\n\nFlags:\n%s",
			v.name, v.usage, v.about, strings.ReplaceAll(v.example, "\n", "\n  "), flags.help()))
	case err != nil:
		return cli.WrongCall(fmt.Sprintf("%v: see hdlang %s --help", err, v.name))
	}
	c.Args = args
	return work()
}

func overview() string {
	var text strings.Builder
	text.WriteString("hdlang names the language of a text, or any label that it is trained on.\n\n" +
		"Usage: hdlang VERB [FLAGS] [FILE...]\n\nVerbs:\n")
	for _, v := range verbs {
		fmt.Fprintf(&text, "  %-10s%s\n", v.name, v.summary)
	}
	text.WriteString("\nExample:\n  echo 'Où est la gare ?' | hdlang classify\n\n" +
		"hdlang VERB --help lists a verb's flags, and hdlang --version names the kernel in use.\n")
	return text.String()
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
