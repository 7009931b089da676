"""Converts between Python's values and those of the C library, which does all the work."""

import ctypes
import operator
import os
from array import array
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, islice
from typing import NamedTuple, Protocol, runtime_checkable

from . import _arrow, _library
from ._library import CResult, Handle

Texts = Iterable[str | None] | _arrow.ArrayExporter | _arrow.StreamExporter

# A batch's size, with the function that classifies it and the arguments that give it.
_Batch = tuple[int, str, tuple[object, ...]]

BATCH_TEXTS = 1024  # of Python's strings, which are copied


@runtime_checkable
class _PandasColumn(Protocol):
    dtype: object

    def isna(self) -> Iterable[bool]: ...
    def __iter__(self) -> Iterator[str]: ...


class Result(NamedTuple):
    """A label, with the probability that it is right. The label is "und" if none fits."""

    label: str
    confidence: float


class Model:
    """A model from `hdlang train`, or the built-in language detector if there is no path.

    It never changes, and is safe to share among threads. A pickle holds the file's content, so the
    file need not be where the pickle is opened.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._file: bytes | None = None
        self._restrictions: tuple[tuple[bytes, ...], ...] = ()
        self._opened: Handle | None = None
        if path is not None:
            name = os.fsencode(path)
            with open(path, "rb") as file:
                Handle(_library.current(), "load", name)  # refuses a large file of another kind before it is read
                self._file = file.read()

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_opened": None}

    def _handle(self) -> Handle:
        """Return the model as this process has it: after a fork or a pickle, it is opened again."""
        library, handle = _library.current(), self._opened
        if handle is None or handle.library is not library:
            if self._file is None:
                handle = Handle(library, "load", None)
            else:
                handle = Handle(library, "load_bytes", self._file, len(self._file))
            for labels in self._restrictions:
                handle = _restrict(handle, labels)
            self._opened = handle
        return handle

    @property
    def labels(self) -> list[str]:
        """The labels that the model may answer with, besides "und"."""
        return self._handle().labels[:-1]

    def only(self, *labels: str | Iterable[str]) -> "Model":
        """Return a model that answers with one of the labels, or "und". They may come in a list."""
        groups = ([group] if isinstance(group, str) else group for group in labels)
        names = tuple(_encode(label) for group in groups for label in group)
        model = Model()
        model._file, model._restrictions = self._file, (*self._restrictions, names)
        model._opened = _restrict(self._handle(), names)
        return model

    def detect(self, text: str) -> Result:
        """Return the label of a text."""
        data, result = _encode(text), CResult()
        self._handle().call("classify", data, len(data), ctypes.byref(result))
        return Result(result.label.decode(errors="replace"), result.score)

    def detect_all(self, texts: Texts) -> tuple[list[str], list[float]]:
        """Return the label and the confidence of each text. A null is "und".

        texts is a list or another iterable, a pandas or polars column, or an Arrow array.
        A column in Arrow's layout is read in place.
        """
        handle = self._handle()
        names = handle.labels
        labels: list[str] = []
        confidences: list[float] = []
        for count, function, arguments in _batches(texts):
            indices, scores = array("i", [0]) * count, array("d", [0]) * count
            handle.call(function, *arguments, indices.buffer_info()[0], scores.buffer_info()[0])
            labels += [names[i] for i in indices]
            confidences += scores.tolist()
        return labels, confidences

    def rank(self, text: str, k: int) -> list[Result]:
        """Return up to k labels, the likeliest first."""
        return [Result(*pair) for pair in self._list("rank", text, max(operator.index(k), 0))]

    def shares(self, text: str) -> dict[str, float]:
        """Return each language's share of a text that may mix several, the largest first."""
        return dict(self._list("shares", text, len(self._handle().labels)))

    def _list(self, function: str, text: str, most: int) -> list[tuple[str, float]]:
        data, handle = _encode(text), self._handle()
        count = ctypes.c_size_t(min(most, len(handle.labels)))
        results = (CResult * count.value)()
        handle.call(function, data, len(data), results, ctypes.byref(count))
        return [(result.label.decode(errors="replace"), result.score) for result in results[: count.value]]


def _encode(text: object) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    return text.encode("utf-8", "surrogatepass")


def _encode_all(texts: list[str | None]) -> list[bytes]:
    try:
        return list(map(str.encode, texts))  # type: ignore[arg-type]  # no Python runs for each text
    except (TypeError, UnicodeEncodeError):
        return [b"" if text is None else _encode(text) for text in texts]


def _restrict(handle: Handle, labels: tuple[bytes, ...]) -> Handle:
    return Handle(handle.library, "only", handle.address, (ctypes.c_char_p * len(labels))(*labels), len(labels))


def _batches(texts: Texts) -> Iterator[_Batch]:
    if type(texts) is list:  # the checks below take as long as classifying a few dozen words
        yield from _copied_batches(texts)
        return
    if isinstance(texts, str | bytes | Mapping) or hasattr(type(texts), "columns"):
        raise TypeError(f"expected a list or one column of texts, not {type(texts).__name__}")
    if isinstance(texts, _PandasColumn):
        texts = _from_pandas(texts)
    if isinstance(texts, _arrow.ArrayExporter | _arrow.StreamExporter):
        for schema, chunk in _arrow.arrays(texts):
            yield chunk.length, "classify_arrow", (ctypes.byref(schema), ctypes.byref(chunk))
        return
    yield from _copied_batches(texts)


def _copied_batches(texts: Iterable[str | None]) -> Iterator[_Batch]:
    rest = iter(texts)
    while batch := _encode_all(list(islice(rest, BATCH_TEXTS))):
        offsets = array("q", accumulate(map(len, batch), initial=0))
        yield len(batch), "classify_many", (b"".join(batch), offsets.buffer_info()[0], len(batch))


def _from_pandas(column: _PandasColumn) -> Texts:
    """Unwrap a pandas column. One of Python objects may hold what Arrow refuses, such as a lone surrogate."""
    to_arrow = getattr(getattr(column, "array", column), "__arrow_array__", None)
    if to_arrow and getattr(column.dtype, "storage", None) == "pyarrow":
        chunks: Texts = to_arrow()
        return chunks
    return (None if is_null else text for text, is_null in zip(column, column.isna(), strict=True))
