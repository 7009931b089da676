package main

// #include <stdlib.h>
// #include "hdlang.h"
import "C"

import (
	"errors"
	"fmt"
	"runtime/cgo"
	"slices"
	"unsafe"

	"github.com/hdlang/hdlang/profile"
)

// A model is what a C caller's hdlang_model stands for.
type model struct {
	*profile.Model
	labels  []*C.char        // in C's memory
	indices map[string]int32 // of each label in labels
}

// guard runs a call from C, and turns its error or its panic into an hdlang_error.
func guard(call func() error) (failure *C.hdlang_error) {
	defer func() {
		if cause := recover(); cause != nil {
			failure = newError(C.HDLANG_INTERNAL, fmt.Sprint(cause))
		}
	}()
	switch err := call(); {
	case err == nil:
		return nil
	case errors.Is(err, errNotText):
		return newError(C.HDLANG_BAD_TYPE, err.Error())
	default:
		return newError(C.HDLANG_BAD_VALUE, err.Error())
	}
}

func newError(code C.hdlang_code, message string) *C.hdlang_error {
	failure := (*C.hdlang_error)(C.calloc(1, C.sizeof_hdlang_error))
	*failure = C.hdlang_error{code: code, message: C.CString(message)}
	return failure
}

// open sets *out to the model that load gives, or to nil if it fails.
func open(out **C.hdlang_model, load func() (*profile.Model, error)) *C.hdlang_error {
	return guard(func() error {
		*out = nil
		loaded, err := load()
		if err != nil {
			return err
		}
		if kind, _ := loaded.Attachment(); kind != "" {
			return fmt.Errorf("a model of the kind %q does not classify texts", kind)
		}
		*out = newHandle(loaded)
		return nil
	})
}

func newHandle(loaded *profile.Model) *C.hdlang_model {
	labels := slices.DeleteFunc(loaded.Candidates(), func(label string) bool { return label == profile.Und })
	labels = append(labels, profile.Und)
	array := (**C.char)(C.calloc(C.size_t(len(labels)), C.sizeof_uintptr_t))
	m := &model{loaded, unsafe.Slice(array, len(labels)), map[string]int32{}}
	for i, label := range labels {
		m.labels[i] = C.CString(label)
		m.indices[label] = int32(i)
	}
	handle := (*C.hdlang_model)(C.calloc(1, C.sizeof_hdlang_model))
	*handle = C.hdlang_model{labels: array, label_count: C.size_t(len(labels)), handle: C.uintptr_t(cgo.NewHandle(m))}
	return handle
}

func modelOf(handle *C.hdlang_model) *model { return cgo.Handle(handle.handle).Value().(*model) }

func release(handle *C.hdlang_model) {
	for _, label := range modelOf(handle).labels {
		C.free(unsafe.Pointer(label))
	}
	cgo.Handle(handle.handle).Delete()
	C.free(unsafe.Pointer(handle.labels))
	C.free(unsafe.Pointer(handle))
}

func (m *model) result(label string, score float64) C.hdlang_result {
	return C.hdlang_result{label: m.labels[m.indices[label]], score: C.double(score)}
}

// classify answers for as many of the column's texts as there are labels.
func (m *model) classify(text column, labels []int32, confidences []float64) {
	const batchTexts = 256
	size := min(batchTexts, len(labels))
	batch, results := make([]string, 0, size), make([]profile.Result, 0, size)
	for start := 0; start < len(labels); start += batchTexts {
		batch = batch[:0]
		for i := start; i < min(start+batchTexts, len(labels)); i++ {
			batch = append(batch, text(i))
		}
		for i, result := range m.ClassifyAll(results, batch) {
			labels[start+i] = m.indices[result.Label]
			confidences[start+i] = result.Confidence
		}
	}
}
