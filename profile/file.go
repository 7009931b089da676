package profile

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/atomicfile"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

const (
	modelMagic = "HDLMODEL"
	maxPrior   = 100 // in bits
	cacheLine  = 64
)

// Load reads the model file at path.
func Load(path string) (*Model, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var length int64
	if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
		length = info.Size()
	}
	m, err := read(f, length)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", path, err)
	}
	return m, nil
}

// Read reads a model file, to the end of r.
func Read(r io.Reader) (*Model, error) { return read(r, 0) }

func read(r io.Reader, length int64) (*Model, error) {
	data, err := readSealed(r, modelMagic, length)
	if err != nil {
		return nil, err
	}
	return FromBytes(data)
}

// FromBytes returns the model whose file is data, such as an embedded
// []byte. Sparse profiles are used in place, so data must not change afterwards.
func FromBytes(data []byte) (*Model, error) {
	c, err := unseal(data, modelMagic)
	if err != nil {
		return nil, err
	}
	m := &Model{encoder: readEncoder(c)}
	readFixed(c, &m.calibration)
	c.require(modest(m.Scale[:1], 40) && modest(m.Scale[1:], 1) && modest(m.Known[:], 1e6), "calibration")
	m.labels = make([]string, c.count(MaxLabels))
	for i := range m.labels {
		m.labels[i] = string(c.bytes())
		c.require(checkLabel(m.labels[i]) == nil && (i == 0 || m.labels[i-1] < m.labels[i]), "label")
	}
	m.kind, m.attachment = string(c.bytes()), c.bytes()
	tables := make([]table, c.count(fold.Scripts))
	c.require(len(tables) == 1 || len(tables) > 1 && !m.Dense, "number of tables")
	placed := make([]bool, len(m.labels))
	for i := 0; i < len(tables) && c.err == nil; i++ {
		tables[i] = m.readTable(c, placed)
	}
	c.require(!slices.Contains(placed, false), "label without a profile")
	if err := c.finish(); err != nil {
		return nil, err
	}
	m.setTables(tables)
	return m, nil
}

func readEncoder(c *cursor) encoder {
	var s settings
	readFixed(c, &s)
	denseOK := s.DenseDim > 0 && s.DenseDim%64 == 0 && s.DenseDim <= maxDenseDim
	if !c.require(s.Orders != 0 && s.Fold >= Letters && s.Fold <= ASCII && s.Words <= WordPairs && s.WordBits <= 2 &&
		s.Planes >= 1 && s.Planes <= 8 && (!s.Dense || denseOK), "settings") {
		return encoder{}
	}
	return newEncoder(s)
}

func modest(xs []float32, limit float64) bool {
	return !slices.ContainsFunc(xs, func(x float32) bool { return !(math.Abs(float64(x)) <= limit) })
}

func (m *Model) readTable(c *cursor, placed []bool) table {
	scripts, dim := uint32(c.number(math.MaxUint32)), c.count(hdc.MaxSparseDim)
	labels := make([]int32, c.count(len(placed)))
	for i := range labels {
		labels[i] = int32(c.count(len(placed) - 1))
		c.require(!placed[labels[i]] && (i == 0 || labels[i-1] < labels[i]), "label in a table")
		placed[labels[i]] = true
	}
	t := newTable(scripts, labels)
	readFixed(c, t.offsets[:len(labels)])
	readFixed(c, t.priors[:len(labels)])
	copy(t.biases, t.priors[:len(labels)])
	readFixed(c, &t.usual)
	c.require(len(labels) > 0 && modest(t.offsets, 1e9) && modest(t.priors, maxPrior) && modest([]float32{t.usual}, 1e9), "table")
	c.take(padding(int64(c.at)))
	if m.Dense {
		if words := int64(len(labels)) * int64(dim/64); c.require(dim == int(m.DenseDim) && 8*words <= int64(len(c.data)), "dimension") {
			profiles := simd.AlignedWords(int(words))
			readFixed(c, profiles)
			t.dense = hdc.MemoryFromWords(dim, profiles)
		}
		return t
	}
	shape := hdc.SparseShape{Dim: dim, Profiles: len(labels), Planes: int(m.Planes)}
	if c.err == nil {
		var err error
		t.sparse, err = hdc.SparseMemoryFromBytes(shape, c.take(shape.Bytes()))
		c.require(err == nil, "shape of a table")
	}
	return t
}

func padding(at int64) int64 { return -at & (cacheLine - 1) }

// body returns the pieces of the model's file, with no copy of a sparse table.
func (m *Model) body() [][]byte {
	b := appendFixed(appendFixed(nil, &m.settings), &m.calibration)
	b = appendCount(b, len(m.labels))
	for _, label := range m.labels {
		b = appendBytes(b, label)
	}
	b = appendCount(appendBytes(appendBytes(b, m.kind), m.attachment), len(m.tables))
	var pieces [][]byte
	at := int64(preludeBytes)
	for _, t := range m.tables {
		b = appendCount(appendCount(binary.AppendUvarint(b, uint64(t.scripts)), t.dim()), len(t.labels))
		for _, label := range t.labels {
			b = appendCount(b, int(label))
		}
		b = appendFixed(appendFixed(b, t.offsets[:len(t.labels)]), t.priors[:len(t.labels)])
		b = appendFixed(b, &t.usual)
		b = append(b, make([]byte, padding(at+int64(len(b))))...)
		var profiles []byte
		if m.Dense {
			profiles = appendFixed(nil, t.dense.Words())
		} else {
			profiles = t.sparse.Bytes()
		}
		pieces = append(pieces, b, profiles)
		at += int64(len(b) + len(profiles))
		b = nil
	}
	return pieces
}

func (m *Model) fileSize() int64 {
	size := int64(preludeBytes + checksumBytes)
	for _, piece := range m.body() {
		size += int64(len(piece))
	}
	return size
}

// WriteTo writes the model's file. What Only and WithPriors did is not part of it.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return seal(w, modelMagic, m.body()...) }

// Save writes the model's file to path. If that fails, any old file stays whole.
func (m *Model) Save(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := m.WriteTo(w)
		return err
	})
}
