package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A counterCheck feeds a Counter, with all its buffers against guard pages, and
// keeps the same counts the plain way.
type counterCheck struct {
	t       *testing.T
	random  *rand.Rand
	counter *Counter
	table   []uint64
	text    []uint32
	got     []uint64
	votes   []int // ones minus zeros
	grams   int
}

const counterTestOrder = 6 // the highest tried

func newCounterCheck(t *testing.T, width int) *counterCheck {
	random := rand.New(rand.NewPCG(4, 4))
	c := &counterCheck{
		t:       t,
		random:  random,
		counter: new(Counter),
		table:   guardedNoise(t, random, 12*BlockWords+width),
		text:    guarded[uint32](t, MaxRun+counterTestOrder),
		got:     guardedNoise(t, random, width),
		votes:   make([]int, 64*width),
	}
	c.counter.Reset(width)
	c.counter.total = guardedNoise(t, random, len(c.counter.total))
	c.counter.run = guardedNoise(t, random, len(c.counter.run))
	return c
}

// draw returns n characters from an alphabet whose last vector ends the table.
func (c *counterCheck) draw(n, alphabet int) []uint32 {
	text := c.text[len(c.text)-n:]
	for i := range text {
		text[i] = uint32((12 - c.random.IntN(alphabet)) * BlockWords)
	}
	return text
}

func (c *counterCheck) vote(text []uint32, order int) {
	for ; len(text) >= order; text = text[1:] {
		c.grams++
		for w := range c.got {
			var word uint64
			for k, start := range text[:order] {
				word ^= c.table[int(start)-(order-1-k)*BlockWords+w]
			}
			for bit := range 64 {
				c.votes[64*w+bit] += 2*int(word>>bit&1) - 1
			}
		}
	}
}

func (c *counterCheck) addGrams(n, order, alphabet int) {
	text := c.draw(n+order-1, alphabet)
	c.counter.AddGrams(c.table, text, order)
	c.vote(text, order)
}

func (c *counterCheck) addPairs(n int, opening bool, alphabet int) {
	text := c.draw(n+2, alphabet)
	c.counter.AddBigramsAndTrigrams(c.table, text, opening)
	c.vote(text, 3)
	if !opening {
		text = text[1:]
	}
	c.vote(text, 2)
}

func (c *counterCheck) verifyAndReset() {
	c.t.Helper()
	if c.counter.Len() != c.grams {
		c.t.Fatalf("counted %d n-grams, want %d", c.counter.Len(), c.grams)
	}
	for _, limit := range []int{0, c.grams / 2, c.grams/2 - 1, c.grams - 1} {
		if limit < 0 || limit >= c.grams {
			continue
		}
		c.counter.Exceeds(c.got, limit)
		for i, vote := range c.votes {
			if count := (vote + c.grams) / 2; (bitAt(c.got, i) == 1) != (count > limit) {
				c.t.Fatalf("%d n-grams: bit %d is wrong for a count of %d and a limit of %d", c.grams, i, count, limit)
			}
		}
	}
	c.counter.Reset(len(c.got))
	clear(c.votes)
	c.grams = 0
}

func TestCounterOfOneRun(t *testing.T) {
	lengths := []int{63, 64, 65, 127, 128, 129, 240, MaxRun - 1, MaxRun}
	for n := range 34 {
		lengths = append(lengths, n)
	}
	eachKernel(t, func(t *testing.T) {
		for _, words := range []int{1, 17, 48} {
			c := newCounterCheck(t, CounterWidth(words))
			for _, n := range lengths {
				for _, alphabet := range []int{1, 8} { // one letter drives counts to their limit
					for order := 1; order <= counterTestOrder; order++ {
						c.addGrams(n, order, alphabet)
						c.verifyAndReset()
					}
					for _, opening := range []bool{false, true} {
						c.addPairs(n, opening, alphabet)
						c.verifyAndReset()
					}
				}
			}
		}
	})
}

func TestCounterOfManyRuns(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		c := newCounterCheck(t, 32)
		for _, runs := range []int{2, 2, 2, 3, 40, 2, 5, 9} {
			for _, alphabet := range []int{1, 8} {
				for range runs {
					if n, order := c.random.IntN(MaxRun+1), c.random.IntN(5); order == 0 {
						c.addPairs(n, n%2 == 0, alphabet)
					} else {
						c.addGrams(n, order, alphabet)
					}
				}
				c.verifyAndReset()
			}
		}
	})
}

func TestCounterOfWholeVectors(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		c := newCounterCheck(t, 32)
		pool := [][]uint64{make([]uint64, 32)}
		for range 9 {
			pool = append(pool, guardedNoise(t, c.random, 32))
		}
		for _, n := range []int{1, 2, 3, 7, 15, 16, 31, 128, 129, MaxRun, MaxRun + 1, 617} {
			for _, bound := range []bool{false, true} {
				keys, values := make([][]uint64, n), make([][]uint64, n)
				for i := range keys {
					keys[i], values[i] = pool[c.random.IntN(len(pool))], pool[0]
					if bound {
						values[i] = pool[c.random.IntN(len(pool))]
					}
					for bit := range c.votes {
						c.votes[bit] += 2*(bitAt(keys[i], bit)^bitAt(values[i], bit)) - 1
					}
				}
				if bound {
					c.counter.AddBound(keys, values)
				} else {
					c.counter.AddVectors(keys)
				}
				c.grams = n
				c.verifyAndReset()
			}
		}
	})
}

func TestMajorityOfThree(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(5, 5))
		for _, width := range []int{1, 15, 16, 17, 160} {
			a, b, c, got := guardedNoise(t, random, width), guardedNoise(t, random, width), guardedNoise(t, random, width), guardedNoise(t, random, width)
			MajorityOfThree(got, a, b, c)
			for i, word := range got {
				if want := a[i]&b[i] | a[i]&c[i] | b[i]&c[i]; word != want {
					t.Fatalf("word %d of %d is %x, want %x", i, width, word, want)
				}
			}
		}
	})
}

func TestDrawTies(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(6, 6))
		for _, width := range []int{1, 2, 4, 7, 8, 160} {
			above, atLeast, got := guardedNoise(t, random, width), guardedNoise(t, random, width), guardedNoise(t, random, width)
			above[0], atLeast[0] = ^uint64(tieStep), ^uint64(tieSalt) // the largest product
			want := make([]uint64, width)
			drawTiesPortable(want, above, atLeast)
			DrawTies(got, above, atLeast)
			if !slices.Equal(got, want) {
				t.Errorf("%d words are %x, want %x", width, got, want)
			}
		}
	})
}
