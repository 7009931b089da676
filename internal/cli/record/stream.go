package record

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// blockSize makes a block's fixed costs negligible, and leaves the cache to the model.
	blockSize = 128 << 10
	// maxZstdWindow is what the zstd command accepts by default.
	maxZstdWindow = 128 << 20
)

// HasPrefix reports whether in starts with prefix. It consumes nothing, and
// waits for no byte after the first that differs.
func HasPrefix(in *bufio.Reader, prefix string) bool {
	for n := 1; n <= len(prefix); n++ {
		if seen, _ := in.Peek(n); string(seen) != prefix[:n] {
			return false
		}
	}
	return true
}

func (r *Reader) decompress(in io.Reader) (*bufio.Reader, error) {
	r.buffer.Reset(in)
	if _, err := r.buffer.Peek(1); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch {
	case HasPrefix(r.buffer, "\x1f\x8b"):
		z, err := gzip.NewReader(r.buffer)
		return bufio.NewReader(z), err
	case HasPrefix(r.buffer, "\x28\xb5\x2f\xfd"), HasPrefix(r.buffer, "\x50\x2a\x4d\x18"): // a frame, or pzstd's index
		z, err := zstd.NewReader(r.buffer, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		r.closers = append(r.closers, z.IOReadCloser())
		return bufio.NewReader(z), nil
	}
	return r.buffer, nil
}

// decode returns in as UTF-8. Plain UTF-8 is spared x/text, which copies 4 kB at a time.
func decode(in *bufio.Reader, e Encoding) (text io.Reader, bom bool) {
	bom = HasPrefix(in, "\xef\xbb\xbf") || HasPrefix(in, "\xff\xfe") || HasPrefix(in, "\xfe\xff")
	var fallback transform.Transformer = transform.Nop
	if e.codec != nil {
		fallback = e.codec.NewDecoder()
	} else if !bom {
		return in, false
	}
	return transform.NewReader(in, unicode.BOMOverride(fallback)), bom
}

// lacksReplacement reports whether U+FFFD in decoded text can only stand for invalid bytes.
func (e Encoding) lacksReplacement() bool {
	if e.codec == nil {
		return false
	}
	_, err := e.codec.NewEncoder().String(replacement)
	return err != nil
}

// A chunker cuts a file into blocks, for every format that has a parser.
type chunker struct {
	in         io.Reader
	eager      bool // in may be slow: hand on whatever has arrived
	owesRecord bool // even an empty file is a document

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

// head returns the file's first lines, from which its layout is learned, and leaves them unread.
func (c *chunker) head() (string, error) {
	c.rest = c.read(nil, blockSize)
	for c.err == nil && len(c.rest) <= MaxRecord && !bytes.ContainsAny(c.rest, "\r\n") {
		c.rest = c.read(c.rest, min(2*len(c.rest), MaxRecord+1))
	}
	if c.err != nil && !c.ended() {
		return "", c.err
	}
	head := view(c.rest)
	ends, zeros := strings.Count(head, "\n"), strings.Count(head, "\x00")
	wideEnds := ends > 1 && strings.Count(head, "\n\x00") >= ends-1
	if zeros > max(3, len(head)/3) || wideEnds && zeros > ends {
		return "", errors.New("it is not text, or is UTF-16 with no byte-order mark: try --encoding utf-16le")
	}
	if ends == 0 && strings.Contains(strings.TrimSuffix(head, "\r"), "\r") {
		c.in = macLines{c.in}
		toNewlines(c.rest)
	}
	if whole := wholeLines(head); whole > 0 && !c.ended() {
		head = head[:whole]
	}
	return strings.Clone(head), nil
}

func (c *chunker) fill(b *Block) error {
	buf := append(slices.Grow(b.buf[:0], blockSize), c.rest...)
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
