package profile

import (
	"strings"
	"sync"
	"sync/atomic"
)

// A memo keeps what strings were parsed to, for more of them than real requests
// have. Parsing one takes longer than classifying a word, and may allocate.
type memo[V []string | hint] struct {
	values sync.Map // from a string to its V
	kept   atomic.Int64
}

const maxKept, maxKeptBytes = 4096, 256

func (m *memo[V]) get(key string, parse func(string) V) V {
	if value, found := m.values.Load(key); found {
		return value.(V)
	}
	value := parse(key)
	if len(key) <= maxKeptBytes && m.kept.Add(1) <= maxKept {
		m.values.Store(strings.Clone(key), value)
	}
	return value
}
