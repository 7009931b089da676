// Package profile learns a hypervector profile for each label from example
// texts, and classifies a text by the profile nearest to it.
//
// A [Trainer] takes labelled texts and makes a [Model]:
//
//	text → fold → character vectors → bind into n-grams → bundle → Hamming distance
//
// Profiles are sparse by default: the text is the set of bits that its n-grams
// and words pick, and the distance counts those that a profile's planes lack.
// [Options.Dense] gives the classic method, in which both are one vector of
// some ten thousand bits. The two share this API and one file format.
package profile
