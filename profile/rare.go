package profile

import (
	"maps"
	"slices"
	"sync"
	"unicode"

	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// Folding gives all the rarer scripts the one number Other. So that a model of Ol
// Chiki does not take N'Ko for its own, a file names those that training met. A
// file without the list accepts them all.

const (
	otherScript = 1 << fold.Other
	rareSection = "rare-scripts"
)

// metScripts are the rarer scripts in a Trainer's texts.
type metScripts struct {
	mu    sync.Mutex
	names map[string]bool
	all   bool // a shard did not say which
}

func (m *metScripts) addWindow(w window) {
	if w.scripts&otherScript == 0 {
		return
	}
	var last *unicode.RangeTable
	for _, c := range w.chars {
		if fold.ScriptOf(c) != fold.Other || last != nil && unicode.Is(last, c) {
			continue
		}
		for name, table := range unicode.Scripts {
			if unicode.Is(table, c) {
				m.add(name)
				last = table
				break
			}
		}
	}
}

func (m *metScripts) add(names ...string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.names == nil {
		m.names = map[string]bool{}
	}
	for _, name := range names {
		m.names[name] = true
	}
}

// addShard takes the list of a shard that has the given scripts.
func (m *metScripts) addShard(names []string, scripts uint32) {
	m.add(names...)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.all = m.all || len(names) == 0 && scripts&otherScript != 0
}

// list gives a file its section, if it needs one.
func (m *metScripts) list(f *container.File) {
	if len(m.names) > 0 && !m.all {
		var w container.Writer
		w.Texts(slices.Sorted(maps.Keys(m.names)))
		f.Sections[rareSection] = w
	}
}

func readRareScripts(f *container.File) (names []string, tables []*unicode.RangeTable, err error) {
	r := f.Reader(rareSection)
	if r.Len() > 0 {
		names = r.Texts(r.Len())
	}
	for _, name := range names {
		if table := unicode.Scripts[name]; table != nil { // a later Unicode may have more
			tables = append(tables, table)
		}
	}
	return names, tables, r.Close()
}

// withoutUnmet returns, in s, the window without the letters of rarer scripts that
// training did not meet. They are evidence that no table has the text.
func (b *bundles) withoutUnmet(s *scratch, w window) window {
	if b.rare == nil {
		return w
	}
	kept := window{append(slices.Grow(s.filtered[:0], len(w.chars)+simd.Slack), w.chars...), w.scripts &^ otherScript}
	for i, c := range kept.chars {
		switch {
		case fold.ScriptOf(c) != fold.Other:
		case unicode.In(c, b.rare...):
			kept.scripts |= otherScript
		default:
			kept.chars[i] = ' '
			s.unknown += weight(fold.Other)
		}
	}
	s.filtered, kept.chars = kept.chars, simd.Squeeze(kept.chars)
	return kept
}
