"""Tests of the installed package."""

import multiprocessing
import pickle
import re
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import hdlang
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

CHECKOUT = Path(__file__).resolve().parents[2]

ENGLISH = "The children were playing in the garden all evening."
FRENCH = "Où est la gare la plus proche ?"
GERMAN = "Das hat mir heute wirklich sehr geholfen."
RUSSIAN = "Мы долго говорили о работе."
TEXTS = [ENGLISH, None, FRENCH, "", "감사합니", RUSSIAN, None, GERMAN, FRENCH]  # a view holds 12 bytes itself
LABELS = ["en", "und", "fr", "und", "ko", "ru", "und", "de", "fr"]

Column = Callable[[list[str | None]], hdlang.Texts]

COLUMNS: dict[str, Column] = {
    "list": list,
    "iterator": iter,
    "arrow string": lambda texts: pa.array(texts, pa.string()),
    "arrow large string": lambda texts: pa.array(texts, pa.large_string()),
    "arrow view": lambda texts: pa.array(texts, pa.string_view()),
    "arrow slice": lambda texts: pa.array([GERMAN, None, None, *texts, GERMAN])[3:-1],
    "arrow chunks": lambda texts: pa.chunked_array([texts[:3], [], texts[3:]], pa.string()),
    "arrow dictionary": lambda texts: pa.array([RUSSIAN, *texts]).dictionary_encode()[1:],
    "arrow small dictionary": lambda texts: pa.array(texts, pa.dictionary(pa.int8(), pa.string())),
    "pandas": pd.Series,
    "pandas objects": lambda texts: pd.Series(texts, dtype=object),
    "pandas python strings": lambda texts: pd.Series(texts, dtype="string[python]"),
    "pandas category": lambda texts: pd.Series(texts, dtype="category"),
    "polars": lambda texts: pl.Series(texts, dtype=pl.String),
    "polars category": lambda texts: pl.Series(texts, dtype=pl.Categorical),
}


def train(path: Path, data: str) -> Path:
    subprocess.run(["go", "run", "./cmd/hdlang", "train", "-o", path, data], cwd=CHECKOUT, check=True)
    return path


@pytest.fixture(scope="module")
def model_file(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return train(tmp_path_factory.mktemp("model") / "comments.hdl", "testdata/comments/train.tsv")


def test_detect() -> None:
    result = hdlang.detect(FRENCH)
    assert result.label == "fr"
    assert 0.5 < result.confidence <= 1
    assert hdlang.detect("") == ("und", 0)


@pytest.mark.parametrize("copies", [0, 1, 300])
@pytest.mark.parametrize("kind", COLUMNS)
def test_detect_all_agrees_with_detect(kind: str, copies: int) -> None:
    labels, confidences = hdlang.detect_all(COLUMNS[kind](TEXTS * copies))
    assert labels == LABELS * copies
    assert confidences == [hdlang.detect(text or "").confidence for text in TEXTS] * copies


def test_a_column_of_nulls() -> None:
    for column in pa.nulls(2), pl.Series([None, None]), pd.Series([float("nan")] * 2):
        assert hdlang.detect_all(column) == (["und", "und"], [0, 0])


def test_arrow_memory_is_released() -> None:
    before = pa.total_allocated_bytes()
    hdlang.detect_all(pa.chunked_array([TEXTS, TEXTS]))
    hdlang.detect_all(pa.array(TEXTS))
    assert pa.total_allocated_bytes() == before


def test_lone_surrogates_and_nuls() -> None:
    text = "\ud83d\x00 " + FRENCH
    assert hdlang.detect(text).label == "fr"
    assert hdlang.detect_all([text])[0] == hdlang.detect_all(pd.Series([text], dtype=object))[0] == ["fr"]


@pytest.mark.parametrize("text", [None, 5, b"bytes", [FRENCH]])
def test_a_text_of_the_wrong_type(text: str) -> None:
    for call in hdlang.detect, hdlang.shares:
        with pytest.raises(TypeError):
            call(text)


@pytest.mark.parametrize(
    "texts",
    [
        *(FRENCH, None, 5, b"", {"text": FRENCH}, [FRENCH, 5], [b"bytes"]),
        *(pa.array([1]), pa.array([b"bytes"]), pa.array([[FRENCH]]), pa.array([1]).dictionary_encode()),
        *(pa.table({"text": TEXTS}), pd.DataFrame({"text": TEXTS}), pl.DataFrame({"text": TEXTS})),
        *(pd.Series([1.5]), pd.Series([FRENCH, 5]), pl.Series([1])),
    ],
)
def test_texts_of_the_wrong_type(texts: hdlang.Texts) -> None:
    with pytest.raises(TypeError):
        hdlang.detect_all(texts)


def test_only() -> None:
    for model in hdlang.only("de", "en"), hdlang.Model().only(["de", "en"]):
        assert model.labels == ["de", "en"]
        assert model.detect_all([GERMAN, RUSSIAN])[0] == ["de", "und"]
    with pytest.raises(ValueError, match="nonesuch"):
        hdlang.only("nonesuch")


def test_rank() -> None:
    ranked = hdlang.rank(FRENCH, 3)
    assert len(ranked) == 3
    assert ranked[0] == hdlang.detect(FRENCH)
    assert hdlang.rank(FRENCH, 10**30)[:3] == ranked
    assert hdlang.rank(FRENCH, 0) == []


def test_shares() -> None:
    shares = hdlang.shares(f"{ENGLISH} {ENGLISH} {RUSSIAN}")
    assert list(shares) == ["en", "ru"]
    assert shares["en"] == pytest.approx(0.8, abs=0.1)


def test_bad_files(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError):
        hdlang.Model(tmp_path / "missing.hdl")
    with pytest.raises(ValueError, match="LICENSE"):
        hdlang.Model(CHECKOUT / "LICENSE")
    with pytest.raises(ValueError, match="does not classify"):
        hdlang.Model(train(tmp_path / "tagger.hdl", "testdata/tagged/train.conll"))


def test_a_pickle_needs_no_file(model_file: Path, tmp_path: Path) -> None:
    path = tmp_path / "copy.hdl"
    path.write_bytes(model_file.read_bytes())
    model = hdlang.Model(path).only("de", "fr")
    path.unlink()
    copy = pickle.loads(pickle.dumps(model))
    assert copy.labels == ["de", "fr"]
    assert copy.detect(GERMAN) == model.detect(GERMAN) != hdlang.only("de", "fr").detect(GERMAN)


def test_the_gil_is_released() -> None:
    column = pa.array([ENGLISH * 100] * 5000)
    worker = threading.Thread(target=hdlang.detect_all, args=(column,))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that only a call which releases the GIL lets this thread run
    try:
        hdlang.detect(ENGLISH)
        worker.start()
        assert worker.is_alive()
    finally:
        sys.setswitchinterval(interval)
        worker.join()


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_multiprocessing(method: str, model_file: Path) -> None:
    with multiprocessing.get_context(method).Pool(2) as pool:
        for detect_all in hdlang.detect_all, hdlang.Model(model_file).only("de", "fr").detect_all:
            assert pool.map_async(detect_all, [TEXTS] * 4).get(60) == [detect_all(TEXTS)] * 4


def work_and_fork(generations: int) -> list[str]:
    # A runtime that has lost its threads hangs at its first collection of garbage, which this brings on.
    for _ in range(300):
        hdlang.only("de", "en", "fr", "ko", "ru")
        hdlang.detect_all(TEXTS * 30)
    if generations == 0:
        return hdlang.detect_all(TEXTS)[0]
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(work_and_fork, generations - 1).result(60)


@pytest.mark.skipif(sys.platform != "linux", reason="only there does the package survive a fork")
def test_forks_while_a_thread_is_in_the_library() -> None:
    done = threading.Event()

    def keep_busy() -> None:
        while not done.is_set():
            hdlang.detect_all(TEXTS * 1000)

    thread = threading.Thread(target=keep_busy)
    thread.start()
    try:
        assert work_and_fork(3) == LABELS
    finally:
        done.set()
        thread.join()


def test_the_manual(model_file: Path, tmp_path: Path) -> None:
    """Run each recipe in the docs by itself, and compare what it prints with its `# ` lines."""
    (tmp_path / "comments.hdl").write_bytes(model_file.read_bytes())
    pl.DataFrame({"text": [ENGLISH, FRENCH, None, GERMAN, ENGLISH]}).write_parquet(tmp_path / "pages.parquet")
    pages = (CHECKOUT / "README.md").read_text() + (CHECKOUT / "docs/python.md").read_text()
    recipes = re.findall(r"(?ms)^```python\n(.*?)^```", pages)
    assert recipes
    for recipe in recipes:
        printed = subprocess.check_output([sys.executable, "-c", recipe], cwd=tmp_path, text=True)
        assert printed.splitlines() == re.findall(r"(?m)^# (.*)", recipe), recipe
