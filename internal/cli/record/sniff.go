package record

// This file settles the format of input whose name leaves it open. Only the
// bytes decide, and never how fast they arrive.

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	jsonTextKey = pattern(`(?i)"(` + strings.Join(textNames, "|") + `)"\s*:`)

	errLateJSON = errors.New("it goes on like JSON after its first lines: remove those, or add --format jsonl or --format lines")
)

// pattern compiles a regular expression on first use, since most runs need none.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func skipSpace(text string) string { return strings.TrimLeft(text, " \t\r\n\f") }

// afterOpening returns what follows any "[" and then any "{" at the start of
// text, and whether there was a "{".
func afterOpening(text string) (rest string, brace bool) {
	rest = skipSpace(strings.TrimPrefix(skipSpace(text), "["))
	rest, brace = strings.CutPrefix(rest, "{")
	return skipSpace(rest), brace
}

// startsJSON reports whether text starts an object with a key, or an array of them.
func startsJSON(text string) bool {
	rest, brace := afterOpening(text)
	return brace && strings.HasPrefix(rest, `"`)
}

// mayStartJSON is startsJSON for a first line, which indenting may have cut short.
func mayStartJSON(line string) bool {
	rest, _ := afterOpening(line)
	return startsJSON(line) || rest == "" && skipSpace(line) != ""
}

// skipPreamble drops the blank lines, comments and code fence that JSON may have been pasted with.
func skipPreamble(text string) string {
	for {
		text = skipSpace(text)
		if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "#") {
			return text
		}
		_, text, _ = strings.Cut(text, "\n")
	}
}

// firstLineSettles reports whether a stream can be read knowing only its first
// line, so that each record is answered as it comes.
func firstLineSettles(file File, line string, utf16 bool, o *Options) bool {
	switch {
	case file.Format == XML:
		return false
	case o.Stream || file.Format == FastText || o.Format == Lines:
		return true
	}
	return file.Format <= Lines && !utf16 && !mayStartJSON(line)
}

// settle returns the format of a file that starts with head.
func settle(file File, head string, utf16 bool, o *Options) Format {
	if o.Format != Auto || file.Format > Lines {
		return file.Format
	}
	first, _, _ := cutLine(strings.TrimLeft(head, " \t\r\n"))
	namedText := file.Format == Lines || file.folder != ""
	switch {
	case o.Unit == FileUnit:
		return Lines
	case startsJSON(head) && (!namedText || holdsJSONTexts(head, o)):
		o.note(file.name() + ": it is read as JSON; --format lines reads it as plain lines")
		return JSONLines
	case utf16 && hasEvenTabs(head), file.Regular() && namesTabbedColumns(first):
		if !o.labelled() || file.folder != "" {
			o.note(file.name() + ": it is read as a table; --format lines reads it as plain lines")
		}
		return TSV
	case !o.labelled() && (file.Format == Lines || file.Info == nil):
		return Lines
	case slices.ContainsFunc(strings.FieldsFunc(first, isFastTextSpace), isFastTextLabel):
		return FastText
	case !o.labelled() || file.folder != "":
		return Lines
	}
	return TSV
}

// holdsJSONTexts asks more of a file that is named as plain text: not one line
// of JSON among others, but an array or an object on each, and a field of texts.
func holdsJSONTexts(head string, o *Options) bool {
	for line := range strings.Lines(head) {
		if !isJSONDocument(head) && !blank(line) && !startsJSON(line) {
			return false
		}
	}
	return o.TextField != "" || jsonTextKey().MatchString(head)
}

// hasEvenTabs reports whether head is rows of one width, as in Excel's "Unicode Text", and not indented lines.
func hasEvenTabs(head string) bool {
	s := newSample(head, 1, dialect{separator: '\t', quoted: true}, new(Options))
	width := commonest(s.rows, allCells)
	return width > 1 && s.share(func(r sampleRow) bool { return len(r.cells) == width && r.filled > 1 }) > 0.5
}

// namesTabbedColumns reports whether line is a header with the usual names of both a text and a label.
func namesTabbedColumns(line string) bool {
	cells := strings.SplitN(line, "\t", maxColumns)
	return findName(cells, "", textNames) >= 0 && findName(cells, "", labelNames) >= 0
}
