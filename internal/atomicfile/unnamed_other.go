//go:build !linux

package atomicfile

import "os"

// createUnnamed returns nil, as only Linux has files without a name.
func createUnnamed(string) (f *os.File, link func() error) { return nil, nil }
