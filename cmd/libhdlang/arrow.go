package main

/*
#include <stdint.h>

// The leading fields of the two structures of Arrow's C data interface, whose layout is frozen.
typedef struct schema {
	const char *format, *name, *metadata;
	int64_t flags, n_children;
	struct schema **children, *dictionary;
} schema;

typedef struct array {
	int64_t length, null_count, offset, n_buffers, n_children;
	const void **buffers;
	struct array **children, *dictionary;
} array;
*/
import "C"

import (
	"errors"
	"fmt"
	"unsafe"
)

type (
	arrowSchema = C.schema
	arrowArray  = C.array
)

var errNotText = errors.New("the column is not text")

// A column gives the text in a row, in place. That of a null is empty.
type column func(row int) string

func arrowColumn(schema *arrowSchema, array *arrowArray) (column, error) {
	format := C.GoString(schema.format)
	if format == "n" {
		return func(int) string { return "" }, nil
	}
	values, err := arrowValues(format, schema, array)
	if err != nil {
		return nil, err
	}
	first, validity := int(array.offset), *array.buffers
	return func(row int) string {
		row += first
		if validity != nil && *(*byte)(unsafe.Add(validity, row/8))>>(row%8)&1 == 0 {
			return ""
		}
		return values(row)
	}, nil
}

// arrowValues reads an array's buffers, without regard to its offset or its nulls.
func arrowValues(format string, schema *arrowSchema, array *arrowArray) (column, error) {
	buffers, rows := unsafe.Slice(array.buffers, array.n_buffers), int(array.offset+array.length)
	if schema.dictionary != nil {
		entries, err := arrowColumn(schema.dictionary, array.dictionary)
		if err != nil {
			return nil, err
		}
		// An index is never negative, so it reads the same signed or unsigned.
		switch format {
		case "c", "C":
			return dictionaryColumn(entries, unsafe.Slice((*uint8)(buffers[1]), rows)), nil
		case "s", "S":
			return dictionaryColumn(entries, unsafe.Slice((*uint16)(buffers[1]), rows)), nil
		case "i", "I":
			return dictionaryColumn(entries, unsafe.Slice((*uint32)(buffers[1]), rows)), nil
		}
		return dictionaryColumn(entries, unsafe.Slice((*uint64)(buffers[1]), rows)), nil
	}
	switch {
	case format != "u" && format != "U" && format != "vu":
		return nil, fmt.Errorf("%w: its Arrow format is %q", errNotText, format)
	case array.length == 0: // its buffers may be missing
		return nil, nil
	case format == "u":
		return offsetColumn(buffers[2], unsafe.Slice((*int32)(buffers[1]), rows+1)), nil
	case format == "U":
		return offsetColumn(buffers[2], unsafe.Slice((*int64)(buffers[1]), rows+1)), nil
	}
	return viewColumn(buffers[2:], unsafe.Slice((*view)(buffers[1]), rows)), nil
}

func dictionaryColumn[Index uint8 | uint16 | uint32 | uint64](entries column, indices []Index) column {
	return func(row int) string { return entries(int(indices[row])) }
}

func offsetColumn[Offset int32 | int64](data unsafe.Pointer, offsets []Offset) column {
	text := unsafe.String((*byte)(data), offsets[len(offsets)-1])
	return func(row int) string { return text[offsets[row]:offsets[row+1]] }
}

// A view holds a text of up to 12 bytes itself, from prefix on, and points to a longer one.
type view struct {
	length         int32
	prefix         [4]byte
	buffer, offset int32
}

func viewColumn(buffers []unsafe.Pointer, views []view) column {
	const longestInline = 12
	return func(row int) string {
		v := &views[row]
		if v.length <= longestInline {
			return unsafe.String(&v.prefix[0], v.length)
		}
		return unsafe.String((*byte)(unsafe.Add(buffers[v.buffer], v.offset)), v.length)
	}
}
