// Package profile learns a hypervector profile for each label from example
// texts, and classifies a text by the profile nearest to it.
//
// A [Trainer] takes labelled texts and makes a [Model]:
//
//	text → fold → character vectors → bind into n-grams → bundle → Hamming distance
//
// Profiles are sparse by default: the text is the set of bits that its n-grams
// and words pick, and the distance adds up a profile's weights for those bits.
// [Options.Dense] gives the classic method, in which both are one vector of
// some ten thousand bits. The two share this API and one file format.
//
// This package knows text. The learning itself is in package hdc/learn.
package profile
