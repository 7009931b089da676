//go:build !unix

package mapped

import (
	"errors"
	"os"
)

// Windows could, but nothing can be renamed over a file that it has mapped.
func mapBytes(*os.File, int) ([]byte, error) { return nil, errors.ErrUnsupported }
