// Package hdc is the algebra of binary hypervectors, also called binary spatter
// codes.
//
// A [Vector] is thousands of bits. Two drawn at [Random] differ in almost
// exactly half of them, so each can stand for a symbol, and three operations
// build structures from symbols: [Bind] pairs two vectors, [Permute] marks a
// place in a sequence, and [Bundle] makes a set that stays near its members.
// [Distance] compares the results, and a [Memory] finds the nearest of many.
//
// [Record] and [Sequence] join many vectors, and an [Encoder] bundles the n-grams
// of a text, far faster than those operations would one by one. A [NumberEncoder]
// gives the vector for a number, and a [Projection] for a row of them.
//
// Every result is exact, and the same for a given seed on every CPU. Mixing
// dimensions is a mistake in the program and panics, as a bad index does.
package hdc
