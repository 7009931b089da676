package profile

import (
	"math/bits"
	"slices"

	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// Labels that share no script have separate tables, and their distances cannot
// be compared. A text in several scripts goes to the table with the most
// evidence: its letters, weighed by what one of them says about the language.

// Sets of scripts have a bit for each.
const (
	commonScript = 1 << fold.Common
	anyScript    = 1<<fold.Scripts - 1
)

func scriptNames(set uint32) (names []string) {
	for ; set != 0; set &= set - 1 {
		names = append(names, firstScript(set).String())
	}
	return names
}

// readScript returns the script that a file names.
func readScript(r *container.Reader, name string) fold.Script {
	for script := range fold.Script(fold.Scripts) {
		if script.String() == name {
			return script
		}
	}
	r.Require(false, "script")
	return fold.Common
}

// weight returns the evidence in one letter. Latin has least, since text in
// every other script borrows names and terms from it.
func weight(script fold.Script) float32 {
	switch script {
	case fold.Common:
		return 1.0 / 1024
	case fold.Latin:
		return 1
	case fold.Han, fold.Hangul:
		return 4
	}
	return 2
}

// evidence holds the weight of a text's characters in each script.
type evidence [fold.Scripts]float32

// Spaces count as Common, so that is never zero.
func (w window) evidence() (e evidence) {
	var counts [fold.Scripts]int32
	for _, c := range w.chars {
		counts[fold.ScriptOf(c)%fold.Scripts]++
	}
	for set := w.scripts | commonScript; set != 0; set &= set - 1 {
		script := firstScript(set)
		e[script] = float32(counts[script]) * weight(script)
	}
	return e
}

func firstScript(set uint32) fold.Script {
	return fold.Script(bits.TrailingZeros32(set) % fold.Scripts)
}

// dominant returns the script with the most evidence.
func (w window) dominant() fold.Script {
	if letters := w.scripts &^ commonScript; letters&(letters-1) == 0 {
		return firstScript(letters)
	}
	best, e := fold.Common, w.evidence()
	for set := w.scripts; set != 0; set &= set - 1 {
		if script := firstScript(set); e[script] > e[best] {
			best = script
		}
	}
	return best
}

// nameDiscount scales the evidence of the Latin letters in text: those of a
// word with a capital, which is likely a name, count a third.
func nameDiscount(text string) float32 {
	var letters, named int
	inName := false
	for i := range len(text) {
		c := text[i]
		if (c|0x20)-'a' >= 26 {
			inName = false
			continue
		}
		letters++
		inName = inName || c <= 'Z'
		if inName {
			named++
		}
	}
	return 1 - float32(2*named)/float32(3*max(letters, 1))
}

// only returns, in s, the window with a space in place of other scripts' words.
func (w window) only(s *scratch, scripts uint32) window {
	scripts |= commonScript
	if w.scripts&^scripts == 0 {
		return w
	}
	kept := slices.Grow(s.filtered[:0], len(w.chars)+simd.Slack)[:len(w.chars)]
	for i, c := range w.chars {
		if scripts>>(fold.ScriptOf(c)%fold.Scripts)&1 == 0 {
			c = ' '
		}
		kept[i] = c
	}
	s.filtered = kept
	return window{simd.Squeeze(kept), w.scripts & scripts}
}
