package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A flagSet adds to package flag the habits of GNU commands: flags after the
// arguments, a letter for a long name, and help in the order of declaration.
// The usual library for that imports package net, and so links the C library,
// which would add over a third to the time that one line takes.
type flagSet struct {
	parser  flag.FlagSet
	options []*option
	refusal error // why a flag's value was not taken
}

// An option is one flag.
type option struct {
	name, letter string
	usage        string // a word in backquotes names the value; without one, the flag needs none
	given        bool
	hidden       bool
}

// add declares a flag. Its name may start with a letter and a comma, as in "m,model".
func (s *flagSet) add(name string, set value, usage string) {
	o := &option{name: name, usage: usage}
	if letter, long, found := strings.Cut(name, ","); found {
		o.name, o.letter = long, letter
	}
	s.options = append(s.options, o)
	declare := s.parser.BoolFunc
	if strings.Contains(usage, "`") {
		declare = s.parser.Func
	}
	for spelling := range strings.SplitSeq(name, ",") {
		declare(spelling, usage, func(text string) error {
			o.given = true
			if err := set(text); err != nil {
				s.refusal = fmt.Errorf("invalid argument %q for --%s: %w", text, o.name, err)
			}
			return s.refusal
		})
	}
}

// given reports whether the named flag was on the command line.
func (s *flagSet) given(name string) bool {
	return slices.ContainsFunc(s.options, func(o *option) bool { return o.given && o.name == name })
}

// parse sets the flags, and returns the other arguments. All after "--" are such.
func (s *flagSet) parse(args []string) (others []string, _ error) {
	s.parser.SetOutput(io.Discard)
	for len(args) > 0 {
		if err := s.parser.Parse(args); err != nil {
			return nil, s.reworded(err)
		}
		rest := s.parser.Args()
		taken := args[:len(args)-len(rest)]
		if len(rest) == 0 || len(taken) > 0 && taken[len(taken)-1] == "--" {
			return append(others, rest...), nil
		}
		others, args = append(others, rest[0]), rest[1:]
	}
	return others, nil
}

// reworded gives a long name in an error of package flag its second dash.
func (s *flagSet) reworded(err error) error {
	if s.refusal != nil {
		return s.refusal
	}
	if fault, name, _ := strings.Cut(err.Error(), ": -"); len(name) > 1 && name[0] != '-' {
		return errors.New(fault + ": --" + name)
	}
	return err
}

// help lists the flags, each with its usage wrapped beside it.
func (s *flagSet) help() string {
	const indent, width = 30, 100
	var text strings.Builder
	for _, o := range s.options {
		if o.hidden {
			continue
		}
		line := "      --" + o.name
		if o.letter != "" {
			line = "  -" + o.letter + ", --" + o.name
		}
		if parts := strings.Split(o.usage, "`"); len(parts) > 1 {
			line += " " + parts[1]
		}
		for word := range strings.FieldsSeq(strings.ReplaceAll(o.usage, "`", "")) {
			if len(line)+len(word) >= width {
				text.WriteString(line + "\n")
				line = ""
			}
			line = fmt.Sprintf("%-*s %s", indent, line, word)
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}
