package report

import (
	"cmp"
	"strings"

	"github.com/hdlang/hdlang/internal/best"
	"github.com/hdlang/hdlang/internal/cli/terminal"
)

const (
	maxSlips      = 1 << 17 // distinct ones that are counted
	contextTokens = 6       // shown on each side of a token
	tokenLength   = 40      // in characters
)

// A slip is a token that got the wrong tag.
type slip struct{ Token, Gold, Answer string }

// A slipCount is how often a slip was made, with the words around one of them.
type slipCount struct {
	slip
	Times         int
	Before, After string
}

// AddSentence notes a sentence's tokens with their right tags, and a tagger's answers.
func (p *Page) AddSentence(tokens, gold, answers []string) {
	if p.slips == nil {
		p.slips = map[slip]*slipCount{}
	}
	for i, token := range tokens {
		if gold[i] == answers[i] {
			continue
		}
		s := slip{strings.Clone(terminal.Shorten(token, tokenLength)), gold[i], answers[i]}
		before, after := context(tokens[max(i-contextTokens, 0):i]), context(tokens[i+1:min(i+1+contextTokens, len(tokens))])
		if p.slips[s] == nil && len(p.slips) < maxSlips {
			p.slips[s] = &slipCount{s, 0, before, after}
		}
		c := p.slips[s]
		if c == nil {
			continue
		}
		c.Times++
		// The greatest is kept, so that the page does not depend on the order of sentences.
		if cmp.Or(cmp.Compare(before, c.Before), cmp.Compare(after, c.After)) > 0 {
			c.Before, c.After = before, after
		}
	}
}

func context(tokens []string) string {
	return strings.Clone(terminal.Shorten(strings.Join(tokens, " "), mistakeLength/2))
}

func (p *Page) commonestSlips() (commonest []slipCount) {
	for _, c := range p.slips {
		commonest = best.Insert(commonest, mistakesShown, *c, func(a, b slipCount) int {
			return cmp.Or(b.Times-a.Times, cmp.Compare(a.Token, b.Token), cmp.Compare(a.Gold, b.Gold), cmp.Compare(a.Answer, b.Answer))
		})
	}
	return commonest
}
