package record

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
)

// A source fills blocks from one open file, and returns io.EOF after the last.
// Every format is read through one.
type source interface {
	fill(b *Block) error
}

// A Reader reads a list of files and folders as one sequence of blocks.
type Reader struct {
	options Options
	files   []File
	opened  int

	current source
	about   *Source
	closers []io.Closer
	buffer  *bufio.Reader
	header  string        // of the last table, so that the next need not repeat it
	turn    chan struct{} // closed when the last block has named its labels
	blocks  int

	bytesRead atomic.Int64
	faults    faults
}

// Open lists the files that paths stand for. It opens each when its turn comes.
func Open(paths []string, options Options) (*Reader, error) {
	files, err := list(paths, &options)
	if err != nil {
		return nil, err
	}
	r := &Reader{options: options, files: files, turn: make(chan struct{})}
	close(r.turn)
	return r, nil
}

// Files returns the files that r reads, in order.
func (r *Reader) Files() []File { return r.files }

// Progress returns the bytes read so far, as stored, and their total, which is 0
// if it cannot be known. It may be called from any goroutine.
func (r *Reader) Progress() (done, total int64) {
	for _, f := range r.files {
		if !f.Regular() {
			return r.bytesRead.Load(), 0
		}
		total += f.Info.Size()
	}
	return r.bytesRead.Load(), total
}

// Faults returns how many faults lenient reading has passed over, and the first.
func (r *Reader) Faults() (count int, first error) {
	r.faults.Lock()
	defer r.faults.Unlock()
	return r.faults.count, r.faults.first
}

// Next fills b with the next records, reusing its memory, and returns io.EOF if
// there are none. From a pipe it returns as soon as it has one whole record.
// The caller must call b.Each once: later blocks may wait for that.
func (r *Reader) Next(b *Block) error {
	for {
		var err error
		if r.current == nil {
			if r.opened == len(r.files) {
				return io.EOF
			}
			r.opened++
			err = r.open(r.files[r.opened-1])
		}
		if err == nil {
			b.reset(r)
			err = r.current.fill(b)
		}
		if err != nil {
			if err = r.closeFile(err); !errors.Is(err, io.EOF) {
				return err
			}
			continue
		}
		r.blocks++
		if r.options.labelled() {
			b.turn, b.nextTurn = r.turn, make(chan struct{})
			r.turn = b.nextTurn
		}
		return nil
	}
}

// Close closes the file being read, if any. It is needed only before Next has returned an error.
func (r *Reader) Close() error { return r.closeFile(nil) }

// closeFile closes the current file and returns err with the file's name in it.
func (r *Reader) closeFile(err error) error {
	for _, c := range r.closers {
		_ = c.Close() // nothing was written
	}
	r.current, r.closers = nil, nil
	if _, placed := errors.AsType[*Error](err); placed || err == nil || errors.Is(err, io.EOF) {
		return err
	}
	if path, ok := errors.AsType[*os.PathError](err); ok {
		err = path.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file is cut short")
	}
	return r.about.ErrorAt(0, err)
}

// open sets r.current, or returns io.EOF if the file has nothing for it.
func (r *Reader) open(file File) error {
	o := &r.options
	r.about = &Source{Name: file.Path, Format: file.Format, label: file.label}
	in := o.Stdin
	if file.Info == nil {
		r.about.Name = "standard input"
	} else {
		f, err := os.Open(file.Path)
		if err != nil {
			return err
		}
		in, r.closers = f, append(r.closers, f)
	}
	plain, err := r.decompress(countingReader{in, &r.bytesRead})
	if err != nil {
		return err
	}
	if o.Claim != nil {
		if claimed, err := o.Claim(plain); claimed || err != nil {
			return cmp.Or(err, io.EOF)
		}
	}
	c := &chunker{eager: !file.Regular() && !o.labelled(), line: 1}
	c.in, r.about.BOM = decode(plain, o.Encoding)
	c.legacy = !r.about.BOM && o.Encoding.lacksReplacement()
	head, err := c.head()
	if err != nil {
		return err
	}
	r.about.Format = settle(file, head, o)
	r.current, err = r.newSource(file, c, head)
	return err
}

// settle returns the format of a file whose name may leave it open.
func settle(file File, head string, o *Options) Format {
	if o.Format != Auto || file.Format > Lines {
		return file.Format
	}
	first, _, _ := cutLine(strings.TrimLeft(head, " \t\r\n"))
	switch {
	case !o.labelled() && (file.Format == Lines || file.Info == nil):
		return Lines
	case strings.Contains(first, fastTextPrefix):
		return FastText
	case !o.labelled() || file.inFolder:
		return Lines
	case strings.HasPrefix(first, `{"`):
		return JSONLines
	}
	return TSV
}

func (r *Reader) newSource(file File, c *chunker, head string) (source, error) {
	o, about := &r.options, r.about
	if o.Unit == FileUnit && about.Format != Lines && about.Format != XML {
		return nil, errors.New("--unit file is for plain text and XML")
	}
	var err error
	switch about.Format {
	case XML:
		return newXML(c, head, about, o)
	case TSV, CSV:
		var t *table
		if t, err = newTable(head, about, o); err == nil {
			t.continues = t.header != "" && t.header == r.header
			c.parser, r.header = t, t.header
		}
	case JSONLines:
		c.parser, err = newJSONLines(head, about, o)
	case FastText:
		c.parser = fastText{}
	case CoNLL, CoNLLU:
		c.parser, err = newCoNLL(head, about, o)
	default:
		if o.labelled() && about.label == "" {
			return nil, errors.New("plain lines have no labels: put the file in a folder named after its label")
		}
		if o.TextField != "" && !file.inFolder {
			return nil, errors.New("it is read as plain lines, which have no fields: add --format csv, tsv or jsonl")
		}
		about.Document = o.Unit == FileUnit || o.Unit == AutoUnit && file.inFolder && !o.labelled()
		if c.parser = (lines{}); about.Document {
			c.parser, c.owesBlock = document{}, true
		}
	}
	return c, err
}

type countingReader struct {
	io.Reader
	total *atomic.Int64
}

func (c countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.total.Add(int64(n))
	return n, err
}

// faults counts what lenient reading passes over.
type faults struct {
	sync.Mutex
	count int
	first error
	block int // that first is in
}

func (f *faults) add(block int, err error) {
	f.Lock()
	defer f.Unlock()
	if f.count++; f.first == nil || block < f.block {
		f.first, f.block = err, block
	}
}
