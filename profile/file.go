package profile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/hdlang/hdlang/internal/atomicfile"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/migrate"
	"github.com/hdlang/hdlang/internal/vote"
)

// The errors, for errors.Is, from loading a model or a shard.
var (
	ErrFormat    = container.ErrFormat
	ErrTruncated = container.ErrTruncated
	ErrCorrupt   = container.ErrCorrupt
	ErrNewer     = container.ErrNewer
)

var errEmptyModel = errors.New("the model is empty: make one with a Trainer, or Load one")

// Load reads the model file at path.
func Load(path string) (*Model, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	m, err := Read(f)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", path, err)
	}
	return m, nil
}

// Read reads a model file, to the end of r.
func Read(r io.Reader) (*Model, error) {
	data, err := container.ReadAll(r, container.ModelMagic)
	if err != nil {
		return nil, err
	}
	return FromBytes(data)
}

// FromBytes returns the model whose file is data. Profiles are used in place, so
// data must not change afterwards.
func FromBytes(data []byte) (*Model, error) {
	f, err := migrate.Open(data, container.ModelMagic)
	if err != nil {
		return nil, err
	}
	return open(f)
}

// FromEmbedded is FromBytes for a file that is embedded in the program. It
// starts sooner, since it does not verify the profiles' checksums: leave that
// to a test that calls FromBytes. Embedded data is not aligned, so a model of
// votes copies its widest profiles once it has been used heavily.
func FromEmbedded(data []byte) (*Model, error) {
	f, err := migrate.OpenTrusted(data, container.ModelMagic)
	if err != nil {
		return nil, err
	}
	return open(f)
}

// open returns the model in a file. Every Model is made here, even by a Trainer.
func open(f *container.File) (*Model, error) {
	scoring, err := openScorer(f)
	if err != nil {
		return nil, err
	}
	r := f.Reader(container.Aliases)
	m := &Model{fileHolder: container.Hold(f), labels: scoring.candidates(), aliases: r.Lists(), scoring: scoring, hints: new(memo[hint])}
	if v, ok := scoring.(*votes); ok {
		m.directory = newDirectory(f, v)
	}
	for _, labels := range m.aliases {
		for _, label := range labels {
			_, found := slices.BinarySearch(m.labels, label)
			r.Require(found, "label")
		}
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	return m, nil
}

func openScorer(f *container.File) (scorer, error) {
	if f.Sections[vote.Section] != nil {
		return openVotes(f)
	}
	return openBundles(f)
}

func (m *Model) file() *container.File {
	if f := container.Of(m); f != nil {
		return f
	}
	return container.NewModel("", "")
}

// Attach returns the model with data of the caller's own in its file, and a kind
// that says what the model is for. It does not copy data.
func (m *Model) Attach(kind string, data []byte) *Model {
	f := m.file().Clone()
	f.Kind, f.Sections[container.Attachment] = kind, data
	attached := *m
	attached.fileHolder = container.Hold(f)
	return &attached
}

// Attachment returns what Attach was given; kind is empty for a plain classifier.
func (m *Model) Attachment() (kind string, data []byte) {
	f := m.file()
	return f.Kind, f.Sections[container.Attachment]
}

// WriteTo writes the model's file. What Only and WithPriors did is not part of it.
func (m *Model) WriteTo(w io.Writer) (int64, error) {
	if len(m.labels) == 0 {
		return 0, errEmptyModel
	}
	return m.file().WriteTo(w)
}

// Save writes the model's file to path. If that fails, any old file stays whole.
func (m *Model) Save(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := m.WriteTo(w)
		return err
	})
}
