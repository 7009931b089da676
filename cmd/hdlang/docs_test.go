package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

var (
	// Commands that need data from elsewhere are fenced as shell, and not run.
	fencedCommands = regexp.MustCompile("(?ms)^```(sh|console)\n(.*?)^```")
	relativeLink   = regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
)

// TestDocs runs each page's sh blocks in order, checks what its console blocks
// show, and follows its links.
func TestDocs(t *testing.T) {
	if runtime.GOOS == "windows" || runtime.GOARCH != "amd64" {
		t.Skip("needs sh, and the floating point that the pages were written with")
	}
	root, _ := filepath.Abs("../..")
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", bin, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	pages, _ := filepath.Glob(root + "/docs/*.md")
	for _, page := range append(pages, root+"/README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			for _, link := range relativeLink.FindAllStringSubmatch(string(text), -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
					t.Error(err)
				}
			}
			dir := t.TempDir()
			if err := os.CopyFS(dir+"/testdata", os.DirFS(root+"/testdata")); err != nil {
				t.Fatal(err)
			}
			for _, block := range fencedCommands.FindAllStringSubmatch(string(text), -1) {
				runBlock(t, bin, dir, block[1] == "console", block[2])
			}
		})
	}
}

func runBlock(t *testing.T, bin, dir string, console bool, block string) {
	script, want := block, ""
	if console {
		script = ""
		for line := range strings.Lines(block) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				script += command
			} else {
				want += line
			}
		}
	}
	sh := exec.Command("sh", "-ec", strings.ReplaceAll(script, "go run ./cmd/hdlang", "hdlang"))
	var stderr strings.Builder
	sh.Dir, sh.Stderr, sh.Env = dir, &stderr, append(os.Environ(), "NO_COLOR=1", "PATH="+bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	got, err := sh.Output()
	if err != nil {
		t.Errorf("%s%v: %s", script, err, &stderr)
	} else if console && strings.TrimSpace(string(got)) != strings.TrimSpace(want) {
		t.Errorf("%sprints\n%s\nand not\n%s", script, got, want)
	}
}
