package cli

import (
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"testing"
)

func TestInterruptWaitsForTheSave(t *testing.T) {
	delivered := make(chan os.Signal, 1)
	signal.Notify(delivered, os.Interrupt)
	defer signal.Stop(delivered)
	err := new(Call).write(filepath.Join(t.TempDir(), "m.hdl"), modelFile, func() error {
		self, err := os.FindProcess(os.Getpid())
		if err != nil || self.Signal(os.Interrupt) != nil {
			t.Skip("a process cannot interrupt itself here")
		}
		<-delivered
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "written whole") {
		t.Errorf("got %v", err)
	}
}
