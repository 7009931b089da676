package main

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/hdlang/hdlang/bench/internal/lab"
	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

const (
	dim    = 10240
	stored = 21 // vectors in a memory: so many fit the first-level cache
)

func op(name string, work func()) side { return side{name, 0, warm(work)} }

func algebra() {
	vectors()
	searches()
	largeSearches()
	bundles()
	numbers()
	encoders()
}

func vectors() {
	x, y, dst := hdc.Random(dim, 1), hdc.Random(dim, 2), hdc.New(dim)
	xSet, dstSet, random := x.BitSet(), dst.BitSet(), rand.NewPCG(1, 2)
	copying := op("copying a vector", func() { copy(dst.Words(), x.Words()) })
	filling := op("filling one from math/rand's PCG", func() {
		words := hdc.New(dim).Words()
		for i := range words {
			words[i] = random.Uint64()
		}
	})
	row("a vector", op("Random", func() { hdc.Random(dim, 1) }), filling)
	row("a character", op("Item", func() { hdc.Item(dim, 1, 'a') }), filling)
	row("100 levels", op("Levels", func() { hdc.Levels(dim, 100, 1) }), op("100 calls of Random", func() {
		for seed := range uint64(100) {
			hdc.Random(dim, seed)
		}
	}))
	row("two vectors", op("SetBind", func() { dst.SetBind(x, y) }), op("bitset", func() { dstSet.InPlaceSymmetricDifference(xSet) }))
	row("a vector", op("SetPermute", func() { dst.SetPermute(x, 1) }), copying)
	data := lab.Must(x.MarshalBinary())
	row("a vector", op("AppendBinary", func() { lab.Must(x.AppendBinary(data[:0])) }), op("bitset", func() { lab.Must(xSet.MarshalBinary()) }))
	setData := lab.Must(xSet.MarshalBinary())
	row("a vector", op("UnmarshalBinary", func() { lab.Check(new(hdc.Vector).UnmarshalBinary(data)) }),
		op("bitset", func() { lab.Check(new(bitset.BitSet).UnmarshalBinary(setData)) }))
}

func searches() {
	memory, sets := randomMemory(dim, stored), make([]*bitset.BitSet, stored)
	for i := range sets {
		sets[i] = memory.At(i).Clone().BitSet()
	}
	query, first := hdc.Random(dim, stored), memory.At(0)
	querySet, distances, top := query.BitSet(), make([]int32, stored), make([]hdc.Match, 0, 5)
	pair := op("bitset", func() { querySet.SymmetricDifferenceCardinality(sets[0]) })
	scan := op("bitset's distances", func() {
		for i, set := range sets {
			distances[i] = int32(querySet.SymmetricDifferenceCardinality(set))
		}
	})
	for _, k := range simd.Available() {
		row("two vectors", op("Distance", func() { hdc.Distance(query, first) }).using(k), pair)
		row("21 vectors", op("Distances", func() { memory.Distances(distances, query) }).using(k), scan)
	}
	row("21 vectors", op("Nearest", func() { memory.Nearest(query) }), scan)
	row("21 vectors", op("TopK, 5", func() { memory.TopK(top, query, 5) }), scan)
}

func randomMemory(dim, n int) *hdc.Memory {
	memory := hdc.NewMemory(dim)
	memory.Grow(n)
	for seed := range uint64(n) {
		memory.Add(hdc.Random(dim, seed))
	}
	return memory
}

// largeSearches takes as many vectors as a hundredth of the corpus has bytes.
func largeSearches() {
	n := *corpus / 100
	input := func(n, dim int) string { return fmt.Sprintf("%d of %d bits", n, dim) }
	short, query := randomMemory(256, n), hdc.Random(256, 1<<40)
	loop := op("a loop of OnesCount64", func() {
		q, least := [4]uint64(query.Words()), 256
		for v := short.Words(); len(v) >= 4; v = v[4:] {
			least = min(least, bits.OnesCount64(v[0]^q[0])+bits.OnesCount64(v[1]^q[1])+bits.OnesCount64(v[2]^q[2])+bits.OnesCount64(v[3]^q[3]))
		}
		runtime.KeepAlive(least)
	})
	for _, k := range simd.Available() {
		row(input(n, 256), op("Nearest", func() { short.Nearest(query) }).using(k), loop)
	}

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	long, queries := randomMemory(2048, n), make([]hdc.Vector, 64)
	for i := range queries {
		queries[i] = hdc.Random(2048, uint64(n+i))
	}
	row(input(n, 2048), op("TopKAll, 64 queries", func() { long.TopKAll(queries, 5) }), op("TopK for each", func() {
		for _, query := range queries {
			long.TopK(nil, query, 5)
		}
	}))
	fewer := randomMemory(2048, n/10)
	pairs := func(name string, recall float64) side {
		return op(name, func() { _ = slices.Collect(fewer.NearPairs(512, recall)) })
	}
	row(input(n/10, 2048), pairs("NearPairs within 512, recall 0.95", 0.95), pairs("recall 1: every pair", 1))
}

// numbers times the encoders on a row as long as those of the ISOLET data set.
func numbers() {
	const features = 617
	random, levels := rand.New(rand.NewPCG(1, 2)), hdc.NewLevelEncoder(dim, 1, 100, 0, 1)
	var keys, values []hdc.Vector
	var readings []float64
	for i := range features {
		readings = append(readings, random.Float64())
		keys, values = append(keys, hdc.Random(dim, uint64(i))), append(values, levels.At(readings[i]))
	}
	bundler, term, dst := hdc.NewBundler(dim), hdc.New(dim), hdc.New(dim)
	stepwise := func(name string, set func(i int)) side {
		return op(name+" and a Bundler", func() {
			bundler.Reset()
			for i := range keys {
				set(i)
				bundler.Add(term)
			}
			bundler.Majority(dst)
		})
	}
	binding := stepwise("SetBind", func(i int) { term.SetBind(keys[i], values[i]) })
	projection := lab.Must(hdc.FitProjection(dim, 1, [][]float64{readings, make([]float64, features)}))
	for _, k := range simd.Available() {
		record := op("SetRecord", func() { dst.SetRecord(keys, values) }).using(k)
		row("617 pairs", record, binding.using(k))
		row("617 numbers", op("Projection.Encode", func() { projection.Encode(dst, readings) }).using(k), record)
	}
	row("617 vectors", op("SetSequence", func() { dst.SetSequence(values...) }),
		stepwise("SetPermute", func(i int) { term.SetPermute(values[i], features-1-i) }))
}

// A tally is the plain way to bundle: a counter for each bit.
type tally [dim]int32

func (t *tally) add(v hdc.Vector) {
	for i, word := range v.Words() {
		for bit := range 64 {
			t[64*i+bit] += int32(word>>bit&1)*2 - 1
		}
	}
}

func (t *tally) majority(dst hdc.Vector) {
	for i := range dst.Words() {
		var word uint64
		for bit := range 64 {
			word |= uint64(uint32(-t[64*i+bit])>>31) << bit
		}
		dst.Words()[i] = word
	}
}

func bundles() {
	const plain = "a loop over counters"
	var counts, total tally
	var nine []hdc.Vector
	bundler, empty, dst, weight := hdc.NewBundler(dim), hdc.NewBundler(dim), hdc.New(dim), int32(1)
	for seed := range uint64(9) {
		nine = append(nine, hdc.Random(dim, seed))
		bundler.Add(nine[seed])
	}
	three := op("a new Bundler", func() {
		b := hdc.NewBundler(dim)
		for _, v := range nine[:3] {
			b.Add(v)
		}
		b.Majority(hdc.New(dim))
	})
	row("3 vectors", op("Bundle", func() { hdc.Bundle(nine[:3]...) }), three)
	row("3 vectors", op("SetBundle", func() { dst.SetBundle(nine[:3]...) }), three)
	row("9 vectors", op("Bundle", func() { hdc.Bundle(nine...) }), op(plain, func() {
		counts = tally{}
		for _, v := range nine {
			counts.add(v)
		}
		counts.majority(dst)
	}))
	row("a vector", op("Bundler.AddWeighted", func() {
		bundler.AddWeighted(nine[0], weight)
		weight = -weight
	}), op(plain, func() { total.add(nine[0]) }))
	row("a bundler", op("Bundler.Majority", func() { bundler.Majority(dst) }), op(plain, func() { counts.majority(dst) }))
	row("two bundlers", op("Bundler.Merge", func() { empty.Reset(); empty.Merge(bundler) }), op(plain, func() {
		total = tally{}
		for i := range total {
			total[i] += counts[i]
		}
	}))
}

// eachRunes is each for work on decoded texts.
func eachRunes(name string, data lab.Data, work func(chars []rune)) side {
	texts := make([][]rune, len(data))
	for i, e := range data {
		texts[i] = []rune(" " + e.Text + " ")
	}
	return side{name, data.Bytes(), warm(func() {
		for _, chars := range texts {
			work(chars)
		}
	})}
}

func encoders() {
	data := sentences().Head(*corpus / 100)
	encoder, bundler, gram, dst := hdc.NewEncoder(dim, 1, 2), hdc.NewBundler(dim), hdc.New(dim), hdc.New(dim)
	items := map[rune]hdc.Vector{}
	for _, char := range " " + data.Format(lab.Plain) {
		if _, ok := items[char]; !ok {
			items[char] = hdc.Item(dim, 1, char)
		}
	}
	stepwise := eachRunes("Permute, Bind and a Bundler", data, func(chars []rune) {
		bundler.Reset()
		for i := range chars[1:] {
			gram.SetPermute(items[chars[i]], 1)
			gram.SetBind(gram, items[chars[i+1]])
			bundler.Add(gram)
		}
		bundler.Majority(dst)
	})
	row("sentences", eachRunes("Encode, bigrams", data, func(chars []rune) { encoder.Encode(dst, chars) }), stepwise)
	row("sentences", eachRunes("EncodeDistinct, bigrams", data, func(chars []rune) { encoder.EncodeDistinct(dst, chars) }), stepwise)
	sparse(data)
}

// sparse times the steps of sparse classification, in a memory about as large as the built-in model.
func sparse(data lab.Data) {
	shape := hdc.SparseShape{Dim: 1 << 18, Profiles: 128, Planes: 2}
	encoder := lab.Must(hdc.NewSparseEncoder(1, hdc.SparseFeatures{Orders: []int{3, 5}, WordCodes: 2}))
	var codes []hdc.Code
	row("sentences", eachRunes("SparseEncoder.AppendCodes", data, func(chars []rune) { codes = encoder.AppendCodes(codes[:0], chars) }),
		eachRunes("Spans, a span at a time", data, func(chars []rune) {
			codes = codes[:0]
			for span := range encoder.Spans(chars) {
				codes = append(codes, span.Code)
			}
		}))

	texts, vectors := make([][]hdc.Code, len(data)), make([]hdc.Sparse, len(data))
	for i, e := range data {
		texts[i] = encoder.AppendCodes(nil, []rune(" "+e.Text+" "))
		vectors[i].Bundle(shape.Dim, texts[i])
	}
	eachIndex := func(name string, work func(i int)) side {
		return side{name, data.Bytes(), warm(func() {
			for i := range data {
				work(i)
			}
		})}
	}
	var v hdc.Sparse
	set := bitset.New(uint(shape.Dim))
	row("sentences", eachIndex("Sparse.Bundle", func(i int) { v.Bundle(shape.Dim, texts[i]) }), eachIndex("bitset: clear, then set", func(i int) {
		set.ClearAll()
		for _, code := range texts[i] {
			set.Set(uint(hdc.SparseBit(code, shape.Dim)))
		}
	}))

	rows := make([]byte, shape.Bytes())
	lab.Must(rand.NewChaCha8([32]byte{}).Read(rows))
	memory, width, sum := lab.Must(hdc.SparseMemoryFromBytes(shape, rows)), shape.RowBytes(), byte(0)
	var distances []int32
	row("sentences", eachIndex("SparseMemory.Distances, 128 profiles", func(i int) { distances = memory.Distances(distances, &vectors[i]) }),
		eachIndex("the limit: loading a byte of each row", func(i int) {
			total := sum
			for _, bit := range vectors[i].Bits() {
				total += rows[int(bit)*width]
			}
			sum = total
		}))
}
