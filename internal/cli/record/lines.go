package record

import (
	"errors"
	"math/bits"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/internal/simd"
)

// cutLine splits off data's first line and its end, which is LF, CRLF or nothing.
func cutLine(data string) (line, end, rest string) {
	i := strings.IndexByte(data, '\n')
	if i < 0 {
		return data, "", ""
	}
	line = withoutReturn(data[:i])
	return line, data[len(line) : i+1], data[i+1:]
}

// splitLines visits the lines that cutLine would give, a batch at a time. It
// finds all the ends in a stretch of data at once, which is faster for short lines.
func splitLines(data string, visit func(lines []string)) {
	const stretch = 64 * simd.MatchBytes
	var masks [stretch / simd.MatchBytes]uint64
	batch, n, start := make([]string, batchSize), 0, 0
	for at := 0; at < len(data); {
		for _, ends := range simd.Matches(masks[:], data[at:min(at+stretch, len(data))], '\n') {
			for ; ends != 0; ends &= ends - 1 {
				end := at + bits.TrailingZeros64(ends)
				batch[n] = withoutReturn(data[start:end])
				start = end + 1
				n++
				if n == len(batch) {
					visit(batch)
					n = 0
				}
			}
			at += simd.MatchBytes
		}
	}
	if start < len(data) {
		batch[n] = data[start:]
		n++
	}
	visit(batch[:n])
}

func withoutReturn(line string) string {
	if n := len(line); n > 0 && line[n-1] == '\r' {
		return line[:n-1]
	}
	return line
}

// wholeLines returns the length of data up to its last line end.
func wholeLines(data string) int { return strings.LastIndexByte(data, '\n') + 1 }

func blank(s string) bool { return strings.TrimSpace(s) == "" }

// lines is a text a line.
type lines struct{}

func (lines) cut(data string) int { return wholeLines(data) }

func (lines) next(b *Block, r *Record) error {
	r.Raw, r.End = b.takeLine()
	r.Text = r.Raw
	if b.labelled() && blank(r.Text) {
		r.Kind = dropped
	}
	return nil
}

// document is a text a file.
type document struct{}

func (document) cut(string) int { return 0 }

func (document) next(b *Block, r *Record) error {
	r.Raw, b.data = b.data, ""
	r.Text = strings.TrimRight(strings.ReplaceAll(r.Raw, "\r\n", "\n"), "\n")
	if b.labelled() && blank(r.Text) {
		r.Kind = dropped
	}
	return nil
}

const fastTextPrefix = "__label__"

// fastText is a text a line, in which some words are the prefix and a label.
type fastText struct {
	lines
	several bool // lines may have several labels, so one with none is no fault
}

func newFastText(head string, o *Options) fastText {
	f := fastText{several: o.SeveralLabels}
	for line := range strings.Lines(head) {
		words := strings.FieldsFunc(line, isFastTextSpace)
		if first := slices.IndexFunc(words, isFastTextLabel); first >= 0 && slices.ContainsFunc(words[first+1:], isFastTextLabel) {
			f.several = true
		}
	}
	return f
}

// fastTextSpace is what ends a word for fastText. A no-break space does not.
const fastTextSpace = " \t\v\f\r\x00"

func isFastTextSpace(r rune) bool      { return strings.ContainsRune(fastTextSpace, r) }
func isFastTextLabel(word string) bool { return strings.HasPrefix(word, fastTextPrefix) }

func (f fastText) next(b *Block, r *Record) error {
	r.Raw, r.End = b.takeLine()
	start, labels, rest := len(b.scratch), 0, r.Raw
	for {
		before, after, found := strings.Cut(rest, fastTextPrefix)
		b.scratch = append(b.scratch, before...)
		if !found {
			break
		}
		if len(b.scratch) > start && !isFastTextSpace(rune(b.scratch[len(b.scratch)-1])) {
			b.scratch, rest = append(b.scratch, fastTextPrefix...), after // it is inside a word
			continue
		}
		rest = strings.TrimLeftFunc(after, func(r rune) bool { return !isFastTextSpace(r) })
		if label := after[:len(after)-len(rest)]; labels == 0 {
			r.Label = label
		} else {
			r.Label += "\n" + label
		}
		labels++
		// fastText's own data sets write "__label__1 , text".
		rest = strings.TrimPrefix(strings.TrimLeft(rest, fastTextSpace), ", ")
	}
	r.Text = strings.TrimSpace(b.since(start))
	switch {
	case !b.labelled():
	case b.reader.options.FolderLabels:
		r.Label = ""
	case labels == 1:
	case labels > 1:
		r.Several = true
	case r.Text == "":
		r.Kind = dropped
	case f.several:
		r.Several = true
	default:
		return errors.New("the line has no " + fastTextPrefix)
	}
	return nil
}
