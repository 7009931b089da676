package main

import (
	"encoding/json"
	"errors"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hdlang/hdlang/internal/cli/explain"
	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/langid"
)

var explainVerb = verb{
	name:    "explain",
	usage:   "[-m MODEL] [FLAGS] [TEXT...]",
	summary: "show the words and n-grams that gave a text its label",
	about: `Prints the nearest labels with their distances, and how far each word and n-gram
pulled the text toward each. The arguments are one text. Without any, it explains
each record of standard input.`,
	example: `hdlang explain 'boa noite, amigos'
hdlang explain --only es,pt,gl --json < comments.txt`,
	setUp: func(flags *pflag.FlagSet, c *console) func([]string) error {
		top := 3
		p := explain.Printer{Colour: terminal.Is(c.stdout) && os.Getenv("NO_COLOR") == "", Limit: 8}
		choice := modelFlags(flags)
		flags.Var(between(&top, 2, 100), "top", "compare the `K` nearest labels (default: 3)")
		flags.Var(atLeast(&p.Limit, 1), "limit", "show `N` words, and N features for each label (default: 8; JSON has all)")
		asJSON := flags.Bool("json", false, "print each explanation as a line of JSON")
		input := c.inputFlags(flags)

		return func(args []string) error {
			model, err := choice.loadClassifier()
			if err != nil {
				return err
			}
			p.Name = choice.name
			appendExplained := func(out []byte, text string) ([]byte, error) {
				e := model.Explain(text, top)
				if !*asJSON {
					return append(out, p.Text(e)+"\n"...), nil
				}
				line, err := json.Marshal(e)
				return append(append(out, line...), '\n'), err
			}
			stdout := terminal.Unguarded(c.stdout) // the printer does its own escaping
			if *asJSON {
				stdout = terminal.Guard(c.stdout)
			}

			if text := strings.Join(args, " "); len(args) > 0 && text != "-" {
				if info, err := os.Stat(text); err == nil && info.Mode().IsRegular() {
					c.note("explaining the name " + text + ": for what the file holds, use < " + text)
				}
				out, err := appendExplained(nil, text)
				if err == nil {
					_, err = stdout.Write(out)
				}
				return err
			}
			if len(args) == 0 && c.stdinIsTerminal() {
				return wrongCall(errors.New("give the text to explain"))
			}
			in, err := record.Open(nil, *input)
			if err != nil {
				return err
			}
			if err := c.checkStdout(in.Files()); err != nil {
				return err
			}
			// An explanation is a thousand times its text, so one worker writes each as it comes.
			c.threads = 1
			return c.process(in, c.stdout, func() pipeline.Work {
				return func(out []byte, b *record.Block) ([]byte, error) {
					return nil, b.Each(func(r *record.Record) (err error) {
						if r.Kind != record.Data {
							return nil
						}
						if out, err = appendExplained(out[:0], r.Text); err == nil {
							_, err = stdout.Write(out)
						}
						return err
					})
				}
			})
		}
	},
}

// name returns what a label of the built-in model stands for. In any other
// model, a label that looks like a language code need not be one.
func (m *modelChoice) name(label string) string {
	if m.path != "" {
		return ""
	}
	return langid.Name(label)
}
