package main

import (
	"strings"

	"github.com/hdlang/hdlang/internal/cli"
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
	setUp: func(flags *flagSet, c *cli.Call) func() error {
		top, limit := 3, 8
		modelFlags(flags, c)
		flags.add("top", between(&top, 2, 100), "compare the `K` nearest labels (default: 3)")
		flags.add("limit", atLeast(&limit, 1), "show `N` words, and N features for each label (default: 8; JSON has all)")
		flags.add("json", boolean(&c.JSON), "print each explanation as a line of JSON")
		inputFlags(flags, c)
		return func() error { return c.Explain(top, limit) }
	},
}

var inspectVerb = verb{
	name:    "inspect",
	usage:   "[-m MODEL] [FLAGS] [DATA...]",
	summary: "show a model's settings, closest profiles and most telling words",
	about: `Prints a model's settings, size and labels, and its closest pairs of profiles.
Given labelled DATA, it adds each label's most telling words.
With --like it lists instead the words of DATA whose hypervectors lie nearest.`,
	example: `hdlang inspect
hdlang inspect -m comments.hdl testdata/comments/train.tsv
hdlang inspect --like noite tweets.txt`,
	setUp: func(flags *flagSet, c *cli.Call) func() error {
		limit := 10
		modelFlags(flags, c)
		var like string
		flags.add("like", anyText(&like), "list the words that are nearest to this `WORD`")
		flags.add("limit", between(&limit, 1, 10000), "list `N` pairs or words (default: 10)")
		flags.add("json", boolean(&c.JSON), "print JSON")
		labelledFlags(flags, c)
		return func() error {
			for _, path := range c.Args {
				if strings.HasSuffix(path, ".hdl") {
					return cli.WrongCall("arguments are data: to inspect a model, use -m " + path)
				}
			}
			if flags.given("like") {
				return c.Like(like, limit)
			}
			return c.Inspect(limit)
		}
	},
}
