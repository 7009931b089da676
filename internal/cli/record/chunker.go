package record

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
)

// blockSize makes a block's fixed costs negligible, and leaves the cache to the model.
const blockSize = 128 << 10

// A chunker cuts a file into blocks, for every format that has a parser.
type chunker struct {
	in         io.Reader
	eager      bool // in may be slow: hand on whatever has arrived
	owesRecord bool // even an empty file is a document
	unsettled  bool // it is taken for plain lines, and has had only a preamble

	rest []byte // read, but not yet in a block
	line int    // on which rest starts
	err  error  // that ended in, once rest is used up
}

// read appends to buf until it holds size bytes, in ends or, if eager, a line does.
func (c *chunker) read(buf []byte, size int) []byte {
	for len(buf) < size && c.err == nil {
		if len(buf) == cap(buf) {
			buf = slices.Grow(buf, min(size-len(buf), max(len(buf), 4096)))
		}
		var n int
		n, c.err = c.in.Read(buf[len(buf):min(size, cap(buf))])
		buf = buf[:len(buf)+n]
		if c.eager && bytes.IndexByte(buf[len(buf)-n:], '\n') >= 0 {
			break
		}
	}
	return buf
}

func (c *chunker) ended() bool { return errors.Is(c.err, io.EOF) }

// firstLine waits for the file's first line, and leaves it unread.
func (c *chunker) firstLine() string {
	c.rest = c.read(nil, blockSize)
	// A JSON array may be one line of any length.
	for c.err == nil && len(c.rest) <= MaxRecord && !bytes.ContainsAny(c.rest, "\r\n") && c.rest[0] != '[' {
		c.rest = c.read(c.rest, min(2*len(c.rest), MaxRecord+1))
	}
	if !bytes.Contains(c.rest, []byte("\n")) && strings.Contains(strings.TrimSuffix(view(c.rest), "\r"), "\r") {
		c.in = macLines{c.in}
		toNewlines(c.rest)
	}
	line, end, _ := cutLine(view(c.rest))
	return line + end
}

// head waits for the file's first lines, from which its layout is learned, and
// leaves them unread. They are a block's worth, however slowly they come.
func (c *chunker) head(firstLine string) string {
	for len(c.rest) < blockSize && c.err == nil {
		c.rest = c.read(c.rest, blockSize)
	}
	head := view(c.rest[:min(len(c.rest), max(blockSize, len(firstLine)))])
	if whole := wholeLines(head); whole > 0 && len(head) >= blockSize && head[0] != '[' {
		head = head[:whole]
	}
	return strings.Clone(head)
}

// check returns any error that reading head met, or an error if head is not text.
func (c *chunker) check(head string) error {
	if c.err != nil && !c.ended() {
		return c.err
	}
	ends, zeros := strings.Count(head, "\n"), strings.Count(head, "\x00")
	wideEnds := ends > 1 && strings.Count(head, "\n\x00") >= ends-1
	if zeros > max(3, len(head)/3) || wideEnds && zeros > ends {
		return errors.New("it is not text, or is UTF-16 with no byte-order mark: try --encoding utf-16le")
	}
	return nil
}

func (c *chunker) fill(b *Block) error {
	buf := b.buf[:0]
	if cap(buf) < blockSize {
		buf = make([]byte, 0, blockSize) // unlike growing, this touches no page that the input does not reach
	}
	buf = append(buf, c.rest...)
	if !c.eager {
		buf = c.read(buf, blockSize)
	}
	n := 0
	for tried := 0; ; {
		if c.ended() {
			n = len(buf)
			break
		}
		// Searching a long record again after every read would take quadratic time.
		if len(buf) < 8*blockSize || len(buf) > tried+tried/8 || len(buf) > MaxRecord {
			n, tried = b.Source.parser.cut(view(buf)), len(buf)
		}
		if n > 0 {
			break
		}
		if len(buf) >= MaxRecord+len("\r\n") {
			return b.Source.ErrorAt(c.line, errTooLong)
		}
		if c.err != nil {
			return c.err
		}
		buf = c.read(buf, min(max(2*len(buf), blockSize), MaxRecord+len("\r\n")))
	}
	if n == 0 && !c.owesRecord {
		return io.EOF
	} else if n == 0 {
		b.records = append(b.records, Record{Line: 1})
	}
	if c.unsettled {
		text := skipPreamble(view(buf[:n]))
		if startsJSON(text) {
			return errLateJSON
		}
		c.unsettled = text == ""
	}
	b.buf, b.line = buf[:n], c.line
	if cap(c.rest) > 2*blockSize {
		c.rest = nil
	}
	c.rest, c.owesRecord = append(c.rest[:0], buf[n:]...), false
	c.line += bytes.Count(b.buf, []byte{'\n'})
	return nil
}

// macLines reads a file whose lines end in a carriage return alone.
type macLines struct{ io.Reader }

func (m macLines) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	toNewlines(p[:n])
	return n, err
}

func toNewlines(text []byte) {
	for i, c := range text {
		if c == '\r' {
			text[i] = '\n'
		}
	}
}
