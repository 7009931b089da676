package tag

import (
	"os"
	"strconv"
)

func knob(name string, def float32) float32 {
	if v, err := strconv.ParseFloat(os.Getenv(name), 32); err == nil {
		return float32(v)
	}
	return def
}
