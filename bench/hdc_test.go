// Package bench times hdlang beside its peers. It is a module of its own, so
// that no user of the library downloads them.
package bench

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/bits-and-blooms/bitset"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

const dim = 10240

func onEachKernel(b *testing.B, run func(b *testing.B)) {
	for _, k := range simd.Available() {
		b.Run(k.String(), func(b *testing.B) {
			defer simd.Use(k)()
			run(b)
		})
	}
}

// timeOnEachKernel times one call of op.
func timeOnEachKernel(b *testing.B, op func()) {
	onEachKernel(b, func(b *testing.B) {
		for b.Loop() {
			op()
		}
	})
}

func randomMemory(n int) *hdc.Memory {
	m := hdc.NewMemory(dim)
	for i := range n {
		m.Add(hdc.Random(dim, uint64(i)))
	}
	return m
}

func onesCountLoop(a, b []uint64) (distance int) {
	b = b[:len(a)]
	for i, word := range a {
		distance += bits.OnesCount64(word ^ b[i])
	}
	return distance
}

func BenchmarkDistance(b *testing.B) {
	x, y := hdc.Random(dim, 1), hdc.Random(dim, 2)
	timeOnEachKernel(b, func() { hdc.Distance(x, y) })
	b.Run("bitset", func(b *testing.B) {
		x, y := x.BitSet(), y.BitSet()
		for b.Loop() {
			x.SymmetricDifferenceCardinality(y)
		}
	})
	b.Run("OnesCount64", func(b *testing.B) {
		for b.Loop() {
			onesCountLoop(x.Words(), y.Words())
		}
	})
}

// The smaller memory fits the first-level cache, and the larger the second.
func BenchmarkDistances(b *testing.B) {
	for _, n := range []int{21, 200} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { benchmarkDistances(b, randomMemory(n)) })
	}
}

func benchmarkDistances(b *testing.B, m *hdc.Memory) {
	query, dst := hdc.Random(dim, 1<<32), make([]int32, m.Len())
	perVector := func(search func()) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				search()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(len(dst)), "ns/vector")
		}
	}
	querySet, sets := query.BitSet(), make([]*bitset.BitSet, m.Len())
	for i := range sets {
		sets[i] = m.At(i).BitSet()
	}
	onEachKernel(b, perVector(func() { m.Distances(dst, query) }))
	b.Run("bitset", perVector(func() {
		for i, set := range sets {
			dst[i] = int32(querySet.SymmetricDifferenceCardinality(set))
		}
	}))
	b.Run("OnesCount64", perVector(func() {
		for i, set := range sets {
			dst[i] = int32(onesCountLoop(query.Words(), set.Words()))
		}
	}))
}

func BenchmarkNearestOf200(b *testing.B) {
	m, query := randomMemory(200), hdc.Random(dim, 1<<32)
	timeOnEachKernel(b, func() { m.Nearest(query) })
}

func BenchmarkTop10Of200(b *testing.B) {
	m, query, top := randomMemory(200), hdc.Random(dim, 1<<32), make([]hdc.Match, 0, 10)
	timeOnEachKernel(b, func() { m.TopK(top, query, 10) })
}

func BenchmarkAddWeighted(b *testing.B) {
	bundler, v, weight := hdc.NewBundler(dim), hdc.Random(dim, 1), int32(3)
	timeOnEachKernel(b, func() {
		bundler.AddWeighted(v, weight)
		weight = -weight
	})
}

func BenchmarkMajority(b *testing.B) {
	bundler, dst := hdc.NewBundler(dim), hdc.New(dim)
	for seed := range uint64(10) {
		bundler.Add(hdc.Random(dim, seed))
	}
	timeOnEachKernel(b, func() { bundler.Majority(dst) })
}

func BenchmarkBundle(b *testing.B) {
	m := randomMemory(617)
	keys, values, dst := make([]hdc.Vector, m.Len()), make([]hdc.Vector, m.Len()), hdc.New(dim)
	for i := range keys {
		keys[i], values[i] = m.At(i), m.At(i*37%100)
	}
	for _, n := range []int{2, 3, 9} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { timeOnEachKernel(b, func() { hdc.Bundle(keys[:n]...) }) })
	}
	b.Run("617pairs", func(b *testing.B) { timeOnEachKernel(b, func() { dst.SetRecord(keys, values) }) })
}

// These operations are plain Go, the same on every kernel.
func BenchmarkAlgebra(b *testing.B) {
	x, y, dst := hdc.Random(dim, 1), hdc.Random(dim, 2), hdc.New(dim)
	total, part := hdc.NewBundler(dim), hdc.NewBundler(dim)
	data, err := x.MarshalBinary()
	if err != nil {
		b.Fatal(err)
	}
	for _, op := range []struct {
		name string
		run  func()
	}{
		{"Random", func() { hdc.Random(dim, 1) }},
		{"Levels100", func() { hdc.Levels(dim, 100, 1) }},
		{"Bind", func() { dst.SetBind(x, y) }},
		{"Permute", func() { dst.SetPermute(x, 1) }},
		{"Merge", func() { total.Merge(part) }},
		{"Marshal", func() { _, err = x.AppendBinary(data[:0]) }},
		{"Unmarshal", func() { err = dst.UnmarshalBinary(data) }},
	} {
		b.Run(op.name, func(b *testing.B) {
			for b.Loop() {
				op.run()
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}

// zipfTexts draws texts from an alphabet whose letters are as unevenly used as a
// language's. Their lengths vary about a mean, as a branch predictor would find.
func zipfTexts(first rune, letters, meanLength int) [][]rune {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.1, 4, uint64(letters-1))
	texts := make([][]rune, 300_000/meanLength)
	for i := range texts {
		texts[i] = make([]rune, meanLength/2+random.IntN(meanLength+1))
		for j := range texts[i] {
			texts[i][j] = first + rune(zipf.Uint64())
		}
	}
	return texts
}

func BenchmarkEncode(b *testing.B) {
	lines := zipfTexts('a', 27, 150)
	for _, c := range []struct {
		name   string
		orders []int
		texts  [][]rune
	}{
		{"latin150/3", []int{3}, lines},
		{"latin150/2+3", []int{2, 3}, lines},
		{"latin150/2", []int{2}, lines},
		{"latin150/4", []int{4}, lines},
		{"latin150/1-5", []int{1, 2, 3, 4, 5}, lines},
		{"latin12/2+3", []int{2, 3}, zipfTexts('a', 27, 12)},
		{"latin10000/2+3", []int{2, 3}, zipfTexts('a', 27, 10000)},
		{"cyrillic150/2+3", []int{2, 3}, zipfTexts('а', 34, 150)},
		{"han50/2+3", []int{2, 3}, zipfTexts('一', 4000, 50)},
	} {
		b.Run(c.name, func(b *testing.B) {
			encoder, dst := hdc.NewEncoder(dim, 1, c.orders...), hdc.New(dim)
			onEachKernel(b, func(b *testing.B) {
				chars := 0
				for i := 0; b.Loop(); i++ {
					text := c.texts[i%len(c.texts)]
					encoder.Encode(dst, text)
					chars += len(text)
				}
				b.ReportMetric(float64(chars)/1e6/b.Elapsed().Seconds(), "Mchar/s")
			})
		})
	}
}
