// Noise prints made-up lines that are in no language, for a detector to learn
// the label und from: code, logs, tables, smileys, laughter and keys hit at random.
//
//	go run ./scripts/noise LINES < WORDS
//
// WORDS is an English word list, the commonest first, that names are made from.
package main

import (
	"bufio"
	_ "embed"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

//go:embed grammar.txt
var grammar string

func main() {
	lines, err := strconv.Atoi(os.Args[len(os.Args)-1])
	if err != nil {
		log.Fatal("usage: noise LINES < WORDS")
	}
	g := newGenerator(grammar)
	// The commonest words are those of grammar, which names seldom have.
	const skipped, kept = 150, 12000
	in := bufio.NewScanner(os.Stdin)
	for rank := 0; rank < kept && in.Scan(); rank++ {
		if word, _, _ := strings.Cut(in.Text(), "\t"); rank >= skipped && !strings.Contains(word, "'") {
			g.rules["english"] = append(g.rules["english"], word)
		}
	}
	if len(g.rules["english"]) == 0 {
		log.Fatal("no words on standard input")
	}
	for range lines {
		fmt.Println(g.expand("‹line›"))
	}
}

// A generator expands a grammar at random.
type generator struct {
	rules  map[string][]string
	random *rand.Rand
}

// newGenerator reads rules of the form that grammar.txt describes.
func newGenerator(grammar string) *generator {
	g := &generator{map[string][]string{}, rand.New(rand.NewPCG(1, 1))}
	for line := range strings.Lines(grammar) {
		if name, choices, found := strings.Cut(strings.TrimSuffix(line, "\n"), " → "); found {
			g.rules[name] = append(g.rules[name], strings.Split(choices, " ¦ ")...)
		}
	}
	return g
}

var reference = regexp.MustCompile(`‹(\pL+)(?:([*=~])(\d+)-(\d+))?›`)

func (g *generator) expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		parts := reference.FindStringSubmatch(match)
		name, operator := parts[1], parts[2]
		least, _ := strconv.Atoi(parts[3])
		most, _ := strconv.Atoi(parts[4])
		n := least + g.random.IntN(most-least+1)
		switch operator {
		case "*":
			return g.expand(strings.Repeat("‹"+name+"›", n))
		case "=":
			return strings.Repeat(g.choose(name), n)
		case "~":
			return g.walk([]rune(g.choose(name)), n)
		}
		return g.choose(name)
	})
}

// choose expands one of a rule's choices. A name with a capital gives it one too.
func (g *generator) choose(name string) string {
	choices := g.rules[strings.ToLower(name)]
	if len(choices) == 0 {
		log.Fatalf("the grammar has no rule %q", name)
	}
	text := g.expand(choices[g.random.IntN(len(choices))])
	switch name {
	case strings.ToLower(name):
		return text
	case strings.ToUpper(name):
		return strings.ToUpper(text)
	}
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// walk returns n keys of a row: mostly one after another, or else at random.
func (g *generator) walk(row []rune, n int) string {
	var keys []rune
	at, jumps := g.random.IntN(len(row)), g.random.IntN(3)
	if n > 1 && g.random.IntN(2) == 0 {
		at = 0
	}
	for range n {
		keys = append(keys, row[at%len(row)])
		at++
		if g.random.IntN(2) < jumps {
			at = g.random.IntN(len(row))
		}
	}
	return string(keys)
}
