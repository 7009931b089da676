package record

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A stream fills blocks from one open file, and returns io.EOF after the last.
type stream interface {
	fill(b *Block) error
}

// A Reader reads a list of files and folders as one sequence of blocks.
type Reader struct {
	options Options
	files   []File
	opened  int
	folders bool // the files are in several labels' folders

	current stream
	source  *Source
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
	r := &Reader{options: options, files: files, turn: make(chan struct{}), buffer: bufio.NewReaderSize(nil, blockSize/4)}
	close(r.turn)
	r.folders = slices.ContainsFunc(files, func(f File) bool { return f.folder != files[0].folder })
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
// The caller must read b's records once: later blocks may wait for that.
func (r *Reader) Next(b *Block) error {
	for r.current != nil || r.opened < len(r.files) {
		err := r.fill(b)
		if err == nil {
			return nil
		}
		if err := r.closeFile(err); !errors.Is(err, io.EOF) {
			return err
		}
	}
	return io.EOF
}

// fill is Next within one file.
func (r *Reader) fill(b *Block) error {
	if r.current == nil {
		r.opened++
		if err := r.open(r.files[r.opened-1]); err != nil {
			return err
		}
	}
	b.reset(r)
	if err := r.current.fill(b); err != nil {
		return err
	}
	r.blocks++
	b.turn, b.nextTurn = r.turn, make(chan struct{})
	r.turn = b.nextTurn
	return nil
}

// Close closes the file being read, if any. It is needed only before Next has returned an error.
func (r *Reader) Close() error { return r.closeFile(nil) }

// closeFile closes the current file and returns err with the file's name in it.
func (r *Reader) closeFile(err error) error {
	for _, c := range r.closers {
		_ = c.Close() // nothing was written
	}
	r.current, r.closers = nil, nil
	if errors.Is(err, io.EOF) {
		return err
	}
	if path, ok := errors.AsType[*os.PathError](err); ok {
		err = path.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file is cut short")
	}
	return r.source.ErrorAt(0, err)
}

// open sets r.current, or returns io.EOF if the file has nothing for it.
func (r *Reader) open(file File) error {
	o := &r.options
	r.source = &Source{Name: file.name(), Format: file.Format, OneOfSeveral: len(r.files) > 1, label: file.folder, amongFolders: r.folders}
	in := o.Stdin
	if file.Info != nil {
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
	return r.start(file, plain)
}

// start learns the file's format and layout from its head, and sets r.current.
func (r *Reader) start(file File, in *bufio.Reader) (err error) {
	o, source := &r.options, r.source
	c := &chunker{eager: !file.Regular() && !o.labelled(), line: 1}
	utf16 := hasUTF16Mark(in)
	c.in, source.BOM = decode(in, o.Encoding)
	source.legacy = !source.BOM && o.Encoding.isLegacy()
	head := strings.Clone(c.firstLine())
	if (c.eager || o.Stream) && firstLineSettles(file, head, utf16, o) {
		c.unsettled = file.Format == Auto && !startsJSON(head)
	} else {
		head = c.head(head)
	}
	if err := c.check(head); err != nil {
		return err
	}
	source.Format = settle(file, head, utf16, o)
	switch {
	case o.Unit == FileUnit && source.Format != Lines && source.Format != XML:
		return errors.New("--unit file is for plain text and XML")
	case o.FolderLabels && (source.label == "" || o.LabelField != ""):
		return errors.New("--folder-labels needs a folder for each label, and cannot go with --label-field")
	case source.Format == XML:
		r.current, err = newXML(c, head, source, o)
		return err
	}
	source.parser, err = r.newParser(head)
	r.current, c.owesRecord = c, source.Document && !o.labelled()
	return err
}

// newParser returns the parser for the file that starts with head, and completes r.source.
func (r *Reader) newParser(head string) (parser, error) {
	o, source := &r.options, r.source
	inFolder := source.label != ""
	switch source.Format {
	case TSV, CSV:
		l, err := guessLayout(head, source, o)
		source.Separator, source.Quoted, source.Adds = l.separator, l.quoted, freeNames(o.Adds, l.names)
		t := &table{layout: l, continues: l.header != "" && l.header == r.header}
		r.header = l.header
		return t, err
	case JSONLines:
		return newJSON(head, source, o)
	case FastText:
		return newFastText(head, o), nil
	case CoNLL, CoNLLU:
		return newCoNLL(head, source, o)
	}
	switch {
	case o.labelled() && !inFolder:
		return nil, errors.New("plain lines have no labels: put the file in a folder named after its label")
	case o.TextField != "" && !inFolder:
		return nil, errors.New("it is read as plain lines, which have no fields: add --format csv, tsv or jsonl")
	case o.Unit == FileUnit || o.Unit == AutoUnit && inFolder && !o.labelled():
		source.Document = true
		return document{}, nil
	}
	return lines{}, nil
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
	f.count++
	if f.first == nil || block < f.block {
		f.first, f.block = err, block
	}
}
