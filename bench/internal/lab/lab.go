// Package lab is what the benchmark programs share: samples of data, scratch
// files, timed processes and Markdown. Any error in it ends the program.
package lab

import (
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/cpuid/v2"
)

var scratch string

// Start makes the scratch folder, and returns what removes it.
func Start() (stop func()) {
	log.SetFlags(0)
	scratch = Must(os.MkdirTemp("", "hdlang-bench"))
	return func() { os.RemoveAll(scratch) }
}

// Check ends the program if err is not nil.
func Check(err error) {
	if err != nil {
		os.RemoveAll(scratch)
		log.Fatal(err)
	}
}

// Must returns value, once it has checked err.
func Must[T any](value T, err error) T { //nolint:forbidigo // a constraint, not a loose type
	Check(err)
	return value
}

// Save writes data to a new scratch file with the given extension, and returns its path.
func Save(extension, data string) string {
	file := Must(os.CreateTemp(scratch, "*"+extension))
	Must(file.WriteString(data))
	Check(file.Close())
	return file.Name()
}

// Scratch returns the path that a scratch file of that name would have.
func Scratch(name string) string { return filepath.Join(scratch, name) }

var bin = sync.OnceValue(func() string { return filepath.Dir(Must(os.Executable())) })

// Built returns the path of a file that the Makefile puts beside this program.
func Built(name string) string {
	path := filepath.Join(bin(), name)
	if _, err := os.Stat(path); err != nil {
		Check(fmt.Errorf("%w: build with make -C bench, and run the program in bench/bin", err))
	}
	return path
}

// Machine describes what the figures were measured on.
func Machine() string {
	version := Command{Args: []string{Built("hdlang"), "--version"}}.Lines()[0]
	return fmt.Sprintf("%s (family %d), %d cores, %s, %s.", cpuid.CPU.BrandName, cpuid.CPU.Family, runtime.NumCPU(), runtime.Version(), version)
}

// Median returns the median of one or more values.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Figure formats x to three significant digits, or as a whole number if it has more.
func Figure(x float64) string {
	if x <= 0 || math.IsInf(x, 0) || math.IsNaN(x) {
		return "-"
	}
	return strconv.FormatFloat(x, 'f', max(0, 2-int(math.Floor(math.Log10(x)))), 64)
}

// Table starts a Markdown table, under a heading.
func Table(heading string, columns ...string) {
	fmt.Printf("\n## %s\n\n", heading)
	Row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

// Row prints a row of a Markdown table.
func Row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
