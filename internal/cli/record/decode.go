package record

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxZstdWindow is what the zstd command accepts by default.
const maxZstdWindow = 128 << 20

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
		return bufio.NewReader(paddedGzip{z, r.buffer}), err
	case isZstd(r.buffer):
		z, err := zstd.NewReader(r.buffer, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		r.closers = append(r.closers, z.IOReadCloser())
		return bufio.NewReader(zstdReader{z}), nil
	}
	return r.buffer, nil
}

// isZstd reports whether in starts with a frame, or with any of the 16 kinds that a reader is to skip.
func isZstd(in *bufio.Reader) bool {
	if first, _ := in.Peek(1); len(first) == 1 && first[0]&0xf0 == 0x50 {
		return HasPrefix(in, string(first)+"\x2a\x4d\x18")
	}
	return HasPrefix(in, "\x28\xb5\x2f\xfd")
}

// zstdReader names the remedy for a window past the limit.
type zstdReader struct{ z *zstd.Decoder }

func (r zstdReader) Read(p []byte) (int, error) {
	n, err := r.z.Read(p)
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		err = fmt.Errorf("its zstd window is %w of %d MB: unpack it, or pipe it in, with zstd -dc --long=31", errLimit, maxZstdWindow>>20)
	}
	return n, err
}

// paddedGzip reads gzip members, and passes over the zeros after them that tapes and block devices add.
type paddedGzip struct {
	z  *gzip.Reader
	in *bufio.Reader
}

func (g paddedGzip) Read(p []byte) (int, error) {
	for {
		g.z.Multistream(false)
		n, err := g.z.Read(p)
		if !errors.Is(err, io.EOF) {
			return n, err
		}
		if n > 0 {
			return n, nil
		}
		for HasPrefix(g.in, "\x00") {
			_, _ = g.in.Discard(1) // it is in the buffer
		}
		if _, err := g.in.Peek(1); err != nil {
			return 0, err
		}
		if err := g.z.Reset(g.in); err != nil {
			return 0, err
		}
	}
}

func hasUTF16Mark(in *bufio.Reader) bool {
	return HasPrefix(in, "\xff\xfe") || HasPrefix(in, "\xfe\xff")
}

// decode returns in as UTF-8. Plain UTF-8 is spared x/text, which copies 4 kB at a time.
func decode(in *bufio.Reader, e Encoding) (text io.Reader, bom bool) {
	bom = HasPrefix(in, "\xef\xbb\xbf") || hasUTF16Mark(in)
	var fallback transform.Transformer = transform.Nop
	if e.codec != nil {
		fallback = e.codec.NewDecoder()
	} else if !bom {
		return in, false
	}
	return transform.NewReader(in, unicode.BOMOverride(fallback)), bom
}

// isLegacy reports whether e is not one of the UTFs. A decoder writes
// U+FFFD for invalid bytes, and in such a text that character stands for nothing else.
func (e Encoding) isLegacy() bool {
	name, err := htmlindex.Name(e.codec)
	return err == nil && !strings.HasPrefix(name, "utf")
}
