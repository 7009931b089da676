package profile

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// A line is a training text, with how often it was added.
type line struct {
	hash  uint64
	text  string
	times int64
}

// lineOverhead is what a line costs beside its text.
const lineOverhead = 32

// A sample keeps those of a label's lines that have the lowest hashes, as many
// as fit. Which they are does not depend on the order that lines arrive in, or
// on how they were divided among goroutines or machines.
type sample struct {
	lines []line
	bytes int
	cut   uint64 // every line whose hash is at least this has been let go
}

func newSample() sample { return sample{cut: math.MaxUint64} }

func (s *sample) keep(l line) {
	s.lines = append(s.lines, l)
	s.bytes += len(l.text) + lineOverhead
}

// trim sorts the lines, merges equal ones, and returns those over the limit.
func (s *sample) trim(limit int) (dropped []line) {
	slices.SortFunc(s.lines, func(a, b line) int {
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		return strings.Compare(a.text, b.text)
	})
	merged, bytes := s.lines[:0], 0
	for _, l := range s.lines {
		if last := len(merged) - 1; last >= 0 && merged[last].text == l.text {
			merged[last].times += l.times
			continue
		}
		merged = append(merged, l)
		if bytes += len(l.text) + lineOverhead; bytes > limit {
			s.cut = min(s.cut, l.hash)
		}
	}
	n, _ := slices.BinarySearchFunc(merged, s.cut, func(l line, cut uint64) int { return cmp.Compare(l.hash, cut) })
	dropped = slices.Clone(merged[n:])
	clear(s.lines[n:])
	s.lines, s.bytes = merged[:n], bytes
	for _, l := range dropped {
		s.bytes -= len(l.text) + lineOverhead
	}
	return dropped
}

// hashOn continues the hash h over text. The result is the same on every machine,
// as shards need, and is under MaxUint64.
func hashOn[T byte | rune](h uint64, text []T) uint64 {
	mix := func(h uint64) uint64 {
		h *= 0x9E3779B97F4A7C15
		return h ^ h>>29
	}
	for ; len(text) >= 4; text = text[4:] {
		h = mix(h ^ uint64(text[0]) ^ uint64(text[1])<<16 ^ uint64(text[2])<<32 ^ uint64(text[3])<<48)
	}
	for _, c := range text {
		h = mix(h ^ uint64(c))
	}
	return mix(mix(h+1)) >> 1
}
