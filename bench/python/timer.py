"""Prints the seconds that one way of classifying takes over the lines of standard input.

timer.py arrow | list | detect | FASTTEXT-MODEL
"""

import sys
import time
from collections.abc import Callable


def prepare(way: str, lines: list[str]) -> Callable[[], object]:
    if way not in ("arrow", "list", "detect"):
        import fasttext

        model = fasttext.load_model(way)
        return lambda: model.predict(lines)

    import hdlang
    import pyarrow as pa

    if way == "detect":
        return lambda: [hdlang.detect(line) for line in lines]
    texts = pa.array(lines) if way == "arrow" else lines
    return lambda: hdlang.detect_all(texts)


work = prepare(sys.argv[1], sys.stdin.buffer.read().decode(errors="replace").split("\n")[:-1])
work()  # untimed, as on the other side
start = time.perf_counter()
work()
print(time.perf_counter() - start)
