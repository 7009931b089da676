"""Takes the arrays of a column through Arrow's PyCapsule interface, with no Arrow library."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import CFUNCTYPE, PYFUNCTYPE, c_char_p, c_int, c_int64, c_void_p, py_object
from typing import Protocol, runtime_checkable


@runtime_checkable
class ArrayExporter(Protocol):
    def __arrow_c_array__(self) -> tuple[object, object]: ...


@runtime_checkable
class StreamExporter(Protocol):
    def __arrow_c_stream__(self) -> object: ...


Release = CFUNCTYPE(None, c_void_p)
Get = CFUNCTYPE(c_int, c_void_p, c_void_p)


class Schema(ctypes.Structure):
    _fields_ = (
        ("strings", c_void_p * 3),
        ("numbers", c_int64 * 2),
        ("children_and_dictionary", c_void_p * 2),
        ("release", Release),
        ("private_data", c_void_p),
    )


class Array(ctypes.Structure):
    _fields_ = (
        ("length", c_int64),
        ("numbers", c_int64 * 4),
        ("buffers_children_and_dictionary", c_void_p * 3),
        ("release", Release),
        ("private_data", c_void_p),
    )


class Stream(ctypes.Structure):
    _fields_ = (("get_schema", Get), ("get_next", Get), ("get_last_error", CFUNCTYPE(c_char_p, c_void_p)))


_address_in = PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))


def arrays(column: ArrayExporter | StreamExporter) -> Iterator[tuple[Schema, Array]]:
    """Yield each of a column's arrays, which is valid until the next."""
    if isinstance(column, ArrayExporter):
        capsules = column.__arrow_c_array__()  # which release what they hold
        schema = Schema.from_address(_address_in(capsules[0], b"arrow_schema"))
        yield schema, Array.from_address(_address_in(capsules[1], b"arrow_array"))
        return
    capsule = column.__arrow_c_stream__()
    stream = Stream.from_address(_address_in(capsule, b"arrow_array_stream"))
    schema = Schema()
    with _filled(schema, stream, "get_schema"):
        while True:
            array = Array()
            with _filled(array, stream, "get_next"):
                if not array.release:
                    return
                yield schema, array


@contextmanager
def _filled(target: Schema | Array, stream: Stream, getter: str) -> Iterator[None]:
    code = getattr(stream, getter)(ctypes.byref(stream), ctypes.byref(target))
    if code:
        raise OSError(code, (stream.get_last_error(ctypes.byref(stream)) or b"").decode(errors="replace"))
    try:
        yield
    finally:
        if target.release:
            target.release(ctypes.byref(target))
