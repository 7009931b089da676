// Package learn makes classifiers of hypervectors. It knows nothing of what
// they encode: text, rows of numbers or anything else.
//
// An [Input] is a dense [hdc.Vector], or the codes of a sparse one. A [Trainer]
// takes labelled inputs and learns a profile, the typical hypervector, for each
// label. The [Classifier] then answers with the label of the nearest profile,
// and with a confidence that was calibrated on examples held out from training.
//
// Two more layers serve callers with special needs. [Fit] learns from examples
// that are encoded on demand, which saves memory. [Scores] takes a comparison
// through its steps one by one, for inputs that are long or come in batches.
package learn
