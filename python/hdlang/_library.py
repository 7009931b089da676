"""Loads libhdlang, whose interface is cmd/libhdlang/hdlang.h, once in each process."""

import ctypes
import os
import sys
import threading
import weakref
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path

# It has this name on every system.
PATH = Path(__file__).with_name("libhdlang.so")


class CError(ctypes.Structure):
    _fields_ = (("code", c_int), ("message", c_char_p))


class CModel(ctypes.Structure):
    _fields_ = (("labels", POINTER(c_char_p)), ("label_count", c_size_t))


class CResult(ctypes.Structure):
    _fields_ = (("label", c_char_p), ("score", c_double))


EXCEPTIONS = {1: ValueError, 2: TypeError}  # by hdlang_code

PARAMETERS = {
    "load": (c_char_p, c_void_p),
    "load_bytes": (c_char_p, c_size_t, c_void_p),
    "only": (c_void_p, c_void_p, c_size_t, c_void_p),
    "classify": (c_void_p, c_char_p, c_size_t, c_void_p),
    "rank": (c_void_p, c_char_p, c_size_t, c_void_p, c_void_p),
    "shares": (c_void_p, c_char_p, c_size_t, c_void_p, c_void_p),
    "classify_many": (c_void_p, c_char_p, c_void_p, c_size_t, c_void_p, c_void_p),
    "classify_arrow": (c_void_p, c_void_p, c_void_p, c_void_p, c_void_p),
}


class Library:
    """A loaded copy of libhdlang. ctypes releases the GIL during each call."""

    def __init__(self, path: str) -> None:
        dll = ctypes.CDLL(path)
        self._functions = {name: dll["hdlang_" + name] for name in PARAMETERS}
        for name, function in self._functions.items():
            function.argtypes, function.restype = PARAMETERS[name], c_void_p
        self.free, self._free_error = dll["hdlang_free"], dll["hdlang_free_error"]
        for function in self.free, self._free_error:
            function.argtypes, function.restype = (c_void_p,), None

    def call(self, name: str, *arguments: object) -> None:
        address = self._functions[name](*arguments)
        if address:
            error = CError.from_address(address)
            exception = EXCEPTIONS.get(error.code, RuntimeError)(error.message.decode(errors="replace"))
            self._free_error(address)
            raise exception


class Handle:
    """An hdlang_model, from the call of that name. It is freed when the last user lets go."""

    def __init__(self, library: Library, name: str, *arguments: object) -> None:
        self.library = library
        self.address = c_void_p()
        library.call(name, *arguments, ctypes.byref(self.address))
        # At exit, a daemon thread may still be using it.
        weakref.finalize(self, library.free, self.address).atexit = False  # type: ignore[misc]
        model = ctypes.cast(self.address, POINTER(CModel)).contents
        self.labels: list[str] = [label.decode(errors="replace") for label in model.labels[: model.label_count]]

    def call(self, name: str, *arguments: object) -> None:
        self.library.call(name, self.address, *arguments)


_lock = threading.Lock()
_current: Library | None = None
_copies = 0  # that this process and its ancestors have loaded


def current() -> Library:
    """Return the library that works in this process, which is loaded on first use."""
    global _current, _copies
    if _current is not None:
        return _current
    with _lock:
        if _current is None:
            _copies += 1
            _current = Library(str(PATH)) if _copies == 1 else _load_again()
        return _current


def _load_again() -> Library:
    """Start a new Go runtime in a forked child, where the inherited one has lost its threads.

    The loader gives back the library that it has for a file or a name that it knows, so this
    is a copy of the file in memory, under a name that no ancestor used.
    """
    if sys.platform != "linux":
        raise RuntimeError("hdlang was used before a fork, which it survives only on Linux: use the spawn method")
    descriptor = ctypes.CDLL(None).memfd_create(b"libhdlang", 1)  # close on exec; not every build of os has the call
    with open(descriptor, "wb") as copy:
        copy.write(PATH.read_bytes())
        copy.flush()
        return Library(f"/proc/self/fd{'/' * _copies}{descriptor}")


def _forget() -> None:
    global _current, _lock
    _current, _lock = None, threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget)
