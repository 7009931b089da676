package builtin

import (
	"sync"

	"github.com/hdlang/hdlang/profile"
)

// LazyAs is Lazy for a model that another package makes something of.
func LazyAs[T interface{ Model() *profile.Model }](data []byte, wrap func(*profile.Model) (T, error)) func() T {
	return sync.OnceValue(func() T {
		var result T
		m, err := profile.FromBytes(data)
		if err == nil {
			result, err = wrap(m)
		}
		if err != nil {
			panic("hdlang: built-in model: " + err.Error())
		}
		return result
	})
}
