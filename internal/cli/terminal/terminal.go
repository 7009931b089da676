// Package terminal writes to a person's screen: progress bars, figures, and other
// people's text without the escape sequences that may be in it.
package terminal

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// Is reports whether w is a terminal.
func Is(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Escape spells out each control character of s that is not in except, as in \x1b.
func Escape(s, except string) string {
	control := func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune(except, r) }
	if !strings.ContainsFunc(s, control) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if control(r) {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// EscapeLines is Escape for text that keeps its tabs and line ends.
func EscapeLines(s string) string { return Escape(strings.ReplaceAll(s, "\r\n", "\n"), "\t\n") }

// Guard returns w or, if it is a terminal, a writer that applies EscapeLines.
// Each write must be of whole characters.
func Guard(w io.Writer) io.Writer {
	if Is(w) {
		return guard{w}
	}
	return w
}

type guard struct{ w io.Writer }

func (g guard) Write(p []byte) (int, error) {
	_, err := io.WriteString(g.w, EscapeLines(string(p)))
	return len(p), err
}

// Paint returns text in an ANSI colour, or as it is for the colour 0.
func Paint(text string, colour int) string {
	if colour == 0 {
		return text
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m", colour, text)
}

// Shorten returns s or, if it is longer, its first n characters and an ellipsis.
func Shorten(s string, n int) string {
	if start := fmt.Sprintf("%.*s", n, s); len(start) < len(s) {
		return start + "…"
	}
	return s
}

// Plural returns a number with its noun, as in "1 text" and "2 texts".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Size returns a number of bytes in decimal units, as in "1.2 MB".
func Size(bytes int64) string {
	size, unit := float64(bytes), 0
	for ; size >= 999.95 && unit < 4; unit++ {
		size /= 1000
	}
	if unit == 0 {
		return Plural(int(bytes), "byte")
	}
	return fmt.Sprintf("%.1f %cB", size, " kMGT"[unit])
}
