package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestFlagSet(t *testing.T) {
	for line, want := range map[string]string{
		"a -m x b --json - c":    "x true [a b - c]",
		"--model=x --json=false": "x false []",
		"--json a -- --model -b": " true [a --model -b]",
		"--model --json a":       "--json false [a]",
		"a --model":              "flag needs an argument: --model",
		"a -x":                   "flag provided but not defined: -x",
		"--json=maybe":           `invalid argument "maybe" for --json: want true or false`,
	} {
		var flags flagSet
		var model string
		var json bool
		flags.add("m,model", fileName(&model), "a `FILE`")
		flags.add("json", boolean(&json), "print JSON")
		args, err := flags.parse(strings.Fields(line))
		got := fmt.Sprintf("%s %t %v", model, json, args)
		if err != nil {
			got = err.Error()
		}
		if got != want || flags.given("model") != (model != "") {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestHelpIsWrappedAndHides(t *testing.T) {
	help := succeed(t, "", "count --help")
	_, flags, _ := strings.Cut(help, "Flags:\n")
	if !strings.HasPrefix(flags, "  -o, --output FILE  ") || strings.Contains(flags, "--planes") {
		t.Errorf("the flags are\n%s", flags)
	}
	for line := range strings.Lines(flags) {
		if len(line) > 101 {
			t.Errorf("too long: %s", line)
		}
	}
}
