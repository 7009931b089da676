package hdc

import (
	"math/bits"

	"github.com/hdlang/hdlang/internal/simd"
)

const columns = simd.BlockWords

// Permute returns v with its bits moved the given number of steps, backwards if
// negative, along one cycle through all of them: only a multiple of the
// dimension brings any bit home. Permuting preserves distances and distributes
// over Bind.
//
// A step moves each word up eight places, which lets an Encoder permute by
// addressing alone. The words thus form eight columns. The word that leaves the
// end of one column enters the next, and the word that leaves the last enters
// the first, rotated left by a bit.
func Permute(v Vector, steps int) Vector {
	permuted := New(v.Dim())
	permuted.SetPermute(v, steps)
	return permuted
}

// SetPermute sets v to Permute(src, steps). It allocates only if v is src.
func (v Vector) SetPermute(src Vector, steps int) {
	dim, n := v.Dim(), len(v.words)
	src.mustHaveDim(dim)
	if &v.words[0] == &src.words[0] {
		src = src.Clone()
	}
	if steps < -dim || steps > dim {
		steps %= dim
	}
	switch shift := columns * steps; {
	case steps >= 0 && steps <= n/columns:
		copy(v.words[shift:], src.words)
		for i := n - shift; i < n; i++ {
			to, turn := wrap(i, i+shift-n)
			v.words[to] = bits.RotateLeft64(src.words[i], turn)
		}
	case steps < 0 && -steps <= n/columns:
		copy(v.words, src.words[-shift:])
		for i := n + shift; i < n; i++ {
			from, turn := wrap(i, i-shift-n)
			v.words[i] = bits.RotateLeft64(src.words[from], -turn)
		}
	default:
		permuteFar(v.words, src.words, (steps+dim)%dim)
	}
}

// wrap returns where word i lands, and by how many bits it is rotated, when a
// move takes it that many words past the end.
func wrap(i, past int) (to, turn int) {
	next := i&(columns-1) + 1
	return past&^(columns-1) + next&(columns-1), next / columns
}

// permuteFar reads src column by column, and writes dst in the same way, starting
// steps further along the cycle.
func permuteFar(dst, src []uint64, steps int) {
	n := len(src)
	height := func(column int) int { return (n - column + columns - 1) / columns }
	turn, row, column := steps/n, steps%n, 0
	for row >= height(column) {
		row -= height(column)
		column++
	}
	to := row*columns + column
	for first := range min(columns, n) {
		for from := first; from < n; from += columns {
			dst[to] = bits.RotateLeft64(src[from], turn)
			to += columns
			if to >= n {
				to = to&(columns-1) + 1
				if to == min(columns, n) {
					to, turn = 0, turn+1
				}
			}
		}
	}
}
