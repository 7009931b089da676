package simd

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unicode/utf8"
	"unsafe"
)

func guardedCopy[T byte | int32 | uint32 | float32](t *testing.T, src []T, spare int) []T {
	dst := guarded[T](t, len(src)+spare)
	return dst[:copy(dst, src)]
}

// lengths has both sides of every cut-off.
var sparseLengths = []int{0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 18, 31, 32, 33, 47, 48, 49, 63, 64, 65, 66, 85, 86, 127, 129, 255, 256, 257, 512, 513, 600}

func randomTable(r *rand.Rand) *FoldTable {
	table := new(FoldTable)
	for c := range uint32(1 << 16) {
		entry := 1 + r.Uint32N(0xFFFF) | r.Uint32N(32)<<FoldScript
		for flag, odds := range map[uint32]int{FoldSymbol: 4, FoldOpens: 12, FoldCloses: 12, FoldStops: 200} {
			if (c*2654435761+flag*40503+flag>>9)>>8%uint32(odds) == 0 {
				entry |= flag
			}
		}
		if c >= utf8.RuneSelf && r.IntN(20) == 0 {
			entry &^= FoldRune
		}
		if c >= 0xD800 && c < 0xE000 {
			entry |= FoldStops
		}
		binary.LittleEndian.PutUint32(table[4*c:], entry)
	}
	return table
}

// plainDecode is Decode by package utf8.
func plainDecode(src string, table *FoldTable, symbols bool) (read int, chars []rune, scripts uint32) {
	for previous := uint32(0); read < len(src); {
		r, size := utf8.DecodeRuneInString(src[read:])
		entry := table.Entry(r)
		if r == utf8.RuneError && size == 1 || r > 0xFFFF || entry&FoldStops != 0 || previous&FoldOpens != 0 && entry&FoldCloses != 0 {
			break
		}
		if entry&FoldSymbol != 0 && !symbols && entry&FoldRune != 0 {
			chars = append(chars, ' ')
		} else if entry&FoldRune != 0 {
			chars = append(chars, rune(entry&FoldRune))
		}
		read, previous, scripts = read+size, entry, scripts|1<<(entry>>FoldScript&31)
	}
	return read, chars, scripts
}

func TestDecode(t *testing.T) {
	table := randomTable(rand.New(rand.NewPCG(1, 1)))
	for c := range rune(1 << 16) {
		if table.Entry(c)&FoldRune == 0 {
			table[4*c+2] &^= FoldSymbol >> 16
		}
	}
	eachKernel(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(2, 2))
		for _, n := range sparseLengths {
			src, dst := guarded[byte](t, n), guarded[rune](t, n+Slack)
			for trial := range 300 {
				var text []byte
				for len(text) < n {
					text = utf8.AppendRune(text, r.Int32N([]int32{0x80, 0x90, 0x900, 0x10400}[trial%4]))
				}
				if copy(src, text); trial%3 == 0 && n > 0 {
					copy(src[r.IntN(n):], []string{"\x80", "\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80", "\xFF", "\xE2\x82", "\xC3", "\xF0\x9F\x98"}[r.IntN(8)])
				}
				input := unsafe.String(unsafe.SliceData(src), n)
				wantRead, want, wantScripts := plainDecode(input, table, trial%2 == 0)
				read, written, scripts := Decode(dst, input, table, trial%2 == 0)
				if read != wantRead || !slices.Equal(dst[:written], want) || scripts != wantScripts {
					t.Fatalf("Decode(%q) = %d, %x, %x; want %d, %x, %x", input, read, dst[:written], scripts, wantRead, want, wantScripts)
				}
			}
		}
	})
}

func randomChars(r *rand.Rand, n int, alphabet string) []rune {
	letters, chars := []rune(alphabet), make([]rune, n)
	for i := range chars {
		chars[i] = letters[r.IntN(len(letters))]
	}
	return chars
}

func TestSqueeze(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		if got := string(Squeeze(slices.Grow([]rune("  sooo   good "), Slack))); got != " so good " {
			t.Errorf("got %q", got)
		}
		r := rand.New(rand.NewPCG(3, 3))
		for _, n := range slices.Repeat(sparseLengths, 10) {
			chars := append(randomChars(r, n, " aa語"), ' ')
			got := Squeeze(guardedCopy(t, chars, Slack))
			if want := chars[:squeezePortable(chars)]; !slices.Equal(got, want) {
				t.Fatalf("got %q, want %q", string(got), string(want))
			}
		}
	})
}

func TestBindSparse(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(4, 4))
		for trial, n := range slices.Repeat(sparseLengths, 20) {
			recipe := &Recipe{Seed: r.Uint32(), Orders: r.Uint32N(1<<MaxOrder) & r.Uint32(), Words: r.Uint32N(3), Pairs: r.Uint32N(2)}
			chars := guardedCopy(t, randomChars(r, n, []string{" ", " a", " abcd", " abcdefghijklmnopqrstuvwxyzжя語😀"}[trial%4]), 0)
			got, want := guarded[uint32](t, recipe.Room(n)), make([]uint32, recipe.Room(n))
			got = got[:Bind(got, chars, recipe)]
			restore := Use(Portable)
			want = want[:Bind(want, chars, recipe)]
			restore()
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
				t.Fatalf("Bind(%q, %+v): %d codes differ from the portable kernel's %d", string(chars), recipe, len(got), len(want))
			}
		}
	})
}

func TestDistinct(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(5, 5))
		for _, n := range sparseLengths {
			for _, dim := range []uint32{1, 63, 64, 65, 1000, 1 << 20} {
				dst, codes := guarded[uint32](t, n+Slack), guarded[uint32](t, n)
				var want []uint32
				for i := range codes {
					codes[i] = r.Uint32()
					if bit := Pick(codes[i], 0xFFFFF000, dim); !slices.Contains(want, bit) {
						want = append(want, bit)
					}
				}
				if got := dst[:Distinct(dst, codes, 0xFFFFF000, dim)]; !slices.Equal(got, want) {
					t.Fatalf("%d codes, %d bits: got %v, want %v", n, dim, got, want)
				}
			}
		}
	})
}

func TestSumRows(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(6, 6))
		for _, width := range []int{1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 24, 31, 32, 33, 48, 64, 70} {
			table := guarded[byte](t, 10*width+Slack)
			for i := range table {
				table[i] = byte(r.Uint32())
			}
			copy(table[9*width:], slices.Repeat([]byte{0xFF}, width))
			for _, planes := range []int{1, 2, 4, 8} {
				sums := guarded[int32](t, Columns(width, planes))
				for trial, n := range slices.Repeat(sparseLengths, 2) {
					rows, want := make([]uint32, n), make([]int32, width*8/planes)
					for i := range rows {
						if rows[i] = 9; trial < len(sparseLengths) { // row 9 overflows soonest
							rows[i] = r.Uint32N(10)
						}
						for column := range width * 8 / planes {
							want[column] += int32(table[int(rows[i])*width+column%width]) >> (column / width * planes) & (1<<planes - 1)
						}
					}
					if SumRows(sums, table, width, planes, rows); !slices.Equal(sums[:len(want)], want) {
						t.Fatalf("width %d, %d planes, %d rows: got %v, want %v", width, planes, n, sums, want)
					}
				}
			}
		}
	})
}

func TestNearest(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(7, 7))
		for trial := range 400 {
			n := Lanes * (1 + trial%9)
			distances, offsets, biases := guarded[int32](t, n), guarded[float32](t, n), guarded[float32](t, n)
			for i := range n {
				distances[i] = r.Int32N(40)
				if trial%2 == 0 { // otherwise, many ties
					offsets[i], biases[i] = r.Float32()-0.5, r.Float32()
				}
				if i > trial {
					biases[i] = float32(math.Inf(1))
				}
			}
			var got, want Standing
			costs, wantCosts, scale := guarded[float32](t, n), make([]float32, n), r.Float32()*2
			Nearest(&got, costs, distances, offsets, biases, 5, scale)
			nearestPortable(&want, wantCosts, distances, offsets, biases, 5, scale)
			if got != want || !slices.Equal(costs, wantCosts) || int(got.Best) != slices.Index(costs, slices.Min(costs)) {
				t.Fatalf("got %+v, want %+v", got, want)
			}
			var total float32
			for _, cost := range costs {
				total += got.Share(cost)
			}
			if total < 0.999 || total > 1.001 {
				t.Fatalf("shares add up to %v", total)
			}
		}
	})
}

func TestExp2AndLog2(t *testing.T) {
	for x := float32(-100); x < 100; x += 0.37 {
		if ratio := float64(Exp2(x)) / math.Exp2(float64(x)); ratio < 0.9999 || ratio > 1.062 {
			t.Errorf("Exp2(%v) is %v times the truth", x, ratio)
		}
		if back := Log2(Exp2(x)); math.Abs(float64(back-x)) > 1e-4 {
			t.Errorf("Log2(Exp2(%v)) = %v", x, back)
		}
	}
}
