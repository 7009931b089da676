// Libhdlang is hdlang as a C shared library, with the interface in hdlang.h:
//
//	go build -buildmode=c-shared -o libhdlang.so ./cmd/libhdlang
//
// It is the only part of the module that needs cgo. The entry points are in
// hdlang.c, and call the functions that this file exports.
package main

// #include "hdlang.h"
import "C"

import (
	"bytes"
	"unsafe"

	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/profile"
)

func main() {}

//export hdlangGoLoad
func hdlangGoLoad(path *C.char, out **C.hdlang_model) *C.hdlang_error {
	return open(out, func() (*profile.Model, error) {
		if path == nil {
			return langid.Model(), nil
		}
		return profile.Load(C.GoString(path))
	})
}

//export hdlangGoLoadBytes
func hdlangGoLoadBytes(file *byte, length C.size_t, out **C.hdlang_model) *C.hdlang_error {
	return open(out, func() (*profile.Model, error) {
		return profile.FromBytes(bytes.Clone(unsafe.Slice(file, length)))
	})
}

//export hdlangGoOnly
func hdlangGoOnly(handle *C.hdlang_model, labels **C.char, count C.size_t, out **C.hdlang_model) *C.hdlang_error {
	return open(out, func() (*profile.Model, error) {
		var names []string
		for _, label := range unsafe.Slice(labels, count) {
			names = append(names, C.GoString(label))
		}
		return modelOf(handle).Only(names...)
	})
}

//export hdlangGoClassify
func hdlangGoClassify(handle *C.hdlang_model, text *byte, length C.size_t, out *C.hdlang_result) *C.hdlang_error {
	return guard(func() error {
		m := modelOf(handle)
		result := m.Classify(unsafe.String(text, length))
		*out = m.result(result.Label, result.Confidence)
		return nil
	})
}

//export hdlangGoRank
func hdlangGoRank(handle *C.hdlang_model, text *byte, length C.size_t, out *C.hdlang_result, count *C.size_t) *C.hdlang_error {
	return guard(func() error {
		m, results := modelOf(handle), unsafe.Slice(out, *count)
		ranked := m.Rank(nil, unsafe.String(text, length), len(results))
		for i, result := range ranked {
			results[i] = m.result(result.Label, result.Confidence)
		}
		*count = C.size_t(len(ranked))
		return nil
	})
}

//export hdlangGoShares
func hdlangGoShares(handle *C.hdlang_model, text *byte, length C.size_t, out *C.hdlang_result, count *C.size_t) *C.hdlang_error {
	return guard(func() error {
		m, results := modelOf(handle), unsafe.Slice(out, *count)
		shares := m.Shares(nil, unsafe.String(text, length))
		shares = shares[:min(len(shares), len(results))]
		for i, share := range shares {
			results[i] = m.result(share.Label, share.Fraction)
		}
		*count = C.size_t(len(shares))
		return nil
	})
}

//export hdlangGoClassifyMany
func hdlangGoClassifyMany(handle *C.hdlang_model, texts unsafe.Pointer, offsets *int64, count C.size_t, labels *int32, confidences *float64) *C.hdlang_error {
	return guard(func() error {
		column := offsetColumn(texts, unsafe.Slice(offsets, count+1))
		modelOf(handle).classify(column, unsafe.Slice(labels, count), unsafe.Slice(confidences, count))
		return nil
	})
}

//export hdlangGoClassifyArrow
func hdlangGoClassifyArrow(handle *C.hdlang_model, schema, array unsafe.Pointer, labels *int32, confidences *float64) *C.hdlang_error {
	return guard(func() error {
		a := (*arrowArray)(array)
		column, err := arrowColumn((*arrowSchema)(schema), a)
		if err != nil {
			return err
		}
		modelOf(handle).classify(column, unsafe.Slice(labels, a.length), unsafe.Slice(confidences, a.length))
		return nil
	})
}

//export hdlangGoFree
func hdlangGoFree(handle *C.hdlang_model) *C.hdlang_error {
	return guard(func() error {
		release(handle)
		return nil
	})
}
