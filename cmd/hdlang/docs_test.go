package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the output that the docs' console blocks show")

var (
	fencedBlock  = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	relativeLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor  = regexp.MustCompile(`[^\w -]`)
)

// A page is one Markdown file of the docs.
type page struct{ path, text string }

func readPages(t *testing.T) (pages []page) {
	for _, pattern := range []string{"*.md", "docs/*.md", "bench/*.md", "examples/*.md", "examples/*/*.md"} {
		paths, _ := filepath.Glob("../../" + pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages = append(pages, page{path, string(text)})
		}
	}
	return pages
}

// blocks returns the code that the page fences as the given language.
func (p page) blocks(language string) (blocks []string) {
	for _, block := range fencedBlock.FindAllStringSubmatch(p.text, -1) {
		if block[1] == language {
			blocks = append(blocks, block[2])
		}
	}
	return blocks
}

func TestDocsLinks(t *testing.T) {
	pages, anchors := readPages(t), map[string]bool{}
	for _, p := range pages {
		for _, h := range heading.FindAllStringSubmatch(p.text, -1) {
			anchor := notInAnchor.ReplaceAllString(strings.ToLower(strings.TrimSpace(h[1])), "")
			anchors[filepath.Clean(p.path)+"#"+strings.ReplaceAll(anchor, " ", "-")] = true
		}
	}
	for _, p := range pages {
		prose := fencedBlock.ReplaceAllString(p.text, "")
		for _, link := range relativeLink.FindAllStringSubmatch(prose, -1) {
			target := filepath.Clean(p.path)
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(p.path), link[1])
			}
			_, err := os.Stat(target)
			if err != nil || link[2] != "" && !anchors[target+"#"+link[2]] {
				t.Errorf("%s has a dead link: %s", p.path, link[0])
			}
		}
	}
}

// TestDocs runs each page's sh and console blocks in order, and then its Go, in
// a folder that has the sample data. A shell block installs, tests or measures,
// and is left to .ci/run.
func TestDocs(t *testing.T) {
	if runtime.GOOS == "windows" || runtime.GOARCH != "amd64" {
		t.Skip("needs sh, and the floating point that the pages were written with")
	}
	pages, bin := readPages(t), t.TempDir()
	source := filepath.Join(bin, "snippets.go")
	if err := os.WriteFile(source, []byte(goProgram(pages)), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, program := range []string{".", source} {
		if out, err := exec.Command("go", "build", "-o", bin, program).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	for _, p := range pages {
		t.Run(strings.TrimPrefix(p.path, "../../"), func(t *testing.T) { runPage(t, p, bin) })
	}
}

func runPage(t *testing.T, p page, bin string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir+"/testdata", os.DirFS("../../testdata")); err != nil {
		t.Fatal(err)
	}
	run := func(script string) string {
		var stderr strings.Builder
		sh := exec.Command("sh", "-ec", strings.ReplaceAll(script, "go run ./cmd/hdlang", "hdlang"))
		sh.Dir, sh.Stderr = dir, &stderr
		sh.Env = append(os.Environ(), "NO_COLOR=1", "PATH="+bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
		out, err := sh.Output()
		if err != nil {
			t.Errorf("%s%v: %s", script, err, &stderr)
		}
		return string(out)
	}

	for _, block := range fencedBlock.FindAllStringSubmatch(p.text, -1) {
		switch code := block[2]; block[1] {
		case "sh":
			run(code)
		case "console":
			got := replay(code, run)
			if got != code && !*update {
				t.Errorf("the page shows\n%s\nbut it goes\n%s\n(-update rewrites the page)", code, got)
			}
			p.text = strings.Replace(p.text, code, got, 1)
		}
	}
	if *update {
		if err := os.WriteFile(p.path, []byte(p.text), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	// A comment at the start of a line of Go is a line of its output.
	want := strings.Join(linesAfter("// ", strings.Join(p.blocks("go"), "")), "")
	if got := run("snippets " + p.path); got != want {
		t.Errorf("the Go prints\n%s\nand not\n%s", got, want)
	}
}

// replay returns a console block with the output that its commands give now.
func replay(block string, run func(script string) string) (transcript string) {
	for _, command := range linesAfter("$ ", block) {
		transcript += "$ " + command
		if out := strings.TrimRight(run(command), "\n"); out != "" {
			transcript += out + "\n"
		}
	}
	return transcript
}

// linesAfter returns the rest of each line that starts with prefix.
func linesAfter(prefix, text string) (rests []string) {
	for line := range strings.Lines(text) {
		if rest, found := strings.CutPrefix(line, prefix); found {
			rests = append(rests, rest)
		}
	}
	return rests
}

var importLine = regexp.MustCompile(`(?m)^import "(.*)"$`)

// goProgram returns a program that runs the Go blocks of the page that its
// argument names. A block sees the variables of those above it, and may return an error.
func goProgram(pages []page) string {
	var cases string
	for _, p := range pages {
		blocks := p.blocks("go")
		nested := "{\n" + strings.Join(blocks, "{\n") + strings.Repeat("}\n", max(len(blocks), 1))
		cases += fmt.Sprintf("case %q:\n%s", p.path, nested)
	}

	imports := map[string]bool{"fmt": true, "log": true, "os": true}
	for _, line := range importLine.FindAllStringSubmatch(cases, -1) {
		imports[line[1]] = true
	}
	for _, ours := range []string{"hdc", "hdc/learn", "langid", "profile", "tag", "translit"} {
		if regexp.MustCompile(`\b` + path.Base(ours) + `\.[A-Z]`).MatchString(cases) {
			imports["github.com/hdlang/hdlang/"+ours] = true
		}
	}
	return fmt.Sprintf(programTemplate, strings.Join(slices.Sorted(maps.Keys(imports)), "\"\n\""), importLine.ReplaceAllString(cases, ""))
}

const programTemplate = `package main

import ("%s")

func main() {
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(page string) error {
	switch page {
	%s
	}
	return nil
}
`
