package builtin

import (
	"path/filepath"
	"testing"

	"github.com/hdlang/hdlang/profile"
)

// Lazy trusts the embedded files, so their checksums are verified here.
func TestEmbeddedFilesAreIntact(t *testing.T) {
	for _, folder := range []string{"langid", "langid/small", "translit/hi", "translit/kn"} {
		if _, err := profile.Load(filepath.Join("../..", folder, "model.hdl")); err != nil {
			t.Error(err)
		}
	}
}
