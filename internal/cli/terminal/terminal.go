// Package terminal writes to a person's screen: progress bars, and other
// people's text without the escape sequences that may be in it.
package terminal

import (
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// Is reports whether w is a terminal.
func Is(w io.Writer) bool {
	if u, ok := w.(unguarded); ok {
		w = u.Writer
	}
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

// Guard returns w or, if it is a terminal, a writer that escapes all control
// characters but tabs and line ends. Each write must be of whole characters.
func Guard(w io.Writer) io.Writer {
	if _, exempt := w.(unguarded); Is(w) && !exempt {
		return guard{w}
	}
	return w
}

// Unguarded exempts w from Guard, for a caller that writes colours and does its own escaping.
func Unguarded(w io.Writer) io.Writer { return unguarded{w} }

type unguarded struct{ io.Writer }

type guard struct{ w io.Writer }

func (g guard) Write(p []byte) (int, error) {
	if _, err := io.WriteString(g.w, Escape(strings.ReplaceAll(string(p), "\r\n", "\n"), "\t\n")); err != nil {
		return 0, err
	}
	return len(p), nil
}
