package profile

import (
	"os"
	"strconv"
	"sync"
)

var knobs sync.Map

func knob(name string, def float64) float64 {
	if v, ok := knobs.Load(name); ok {
		return v.(float64)
	}
	if v, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		def = v
	}
	knobs.Store(name, def)
	return def
}
