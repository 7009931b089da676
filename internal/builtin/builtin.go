// Package builtin opens the model files that packages embed.
package builtin

import (
	"sync"

	"github.com/hdlang/hdlang/profile"
)

// Lazy returns a function that opens data on its first call, so that importing
// a model costs nothing at start-up. An embedded file that does not open is a
// broken build, so that panics. The checksums of its profiles are left to a test.
func Lazy(data []byte) func() *profile.Model {
	return LazyAs(data, func(m *profile.Model) (*profile.Model, error) { return m, nil })
}

// LazyAs is Lazy for a model that another package makes something of.
func LazyAs[T comparable](data []byte, wrap func(*profile.Model) (T, error)) func() T {
	return sync.OnceValue(func() T {
		var result T
		m, err := profile.FromEmbedded(data)
		if err == nil {
			result, err = wrap(m)
		}
		if err != nil {
			panic("hdlang: built-in model: " + err.Error())
		}
		return result
	})
}
