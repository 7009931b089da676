"""Classifies and counts on Apache Spark, by piping partitions through hdlang.

    spark-submit job.py classify INPUT OUTPUT [FLAGS...]    lines of text to a folder of answers
    spark-submit job.py count INPUT SHARD [FLAGS...]        label<TAB>text lines to one shard

FLAGS go to the verb. hdlang must be on the PATH, in the same folder on every machine.
"""
import argparse
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyspark import RDD, SparkConf, SparkContext

SPECIMEN = '{"hdlang specimen":null'  # how the line from specimen() starts


def fields_of(line: str) -> list[tuple[str, str]]:
    """Returns a JSON object's keys, each with its value as JSON. hdlang reports a line that is broken."""
    try:
        return [(key, json.dumps(value)) for key, value in json.loads(line).items()]
    except (ValueError, AttributeError):
        return []


def specimen(lines: RDD[str]) -> str:
    """Returns an object that has every field of the input, each with its longest value."""
    fields = lines.flatMap(fields_of).reduceByKey(lambda a, b: max(a, b, key=lambda value: (len(value), value)))
    return SPECIMEN + "".join(f",{json.dumps(key)}:{value}" for key, value in sorted(fields.collect())) + "}"


def classify(lines: RDD[str], output: str, flags: list[str]) -> None:
    # hdlang learns a layout from the start of its input, and each partition starts differently.
    # So none may be left to guess: plain lines and tables get flags, and JSON one first line for all.
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--format", type=str.lower, default="lines")
    parser.add_argument("--text-field")
    given, _ = parser.parse_known_args(flags)
    layout = ["--format", given.format]
    is_json = given.format in ("jsonl", "ndjson", "json")
    if is_json:
        first = specimen(lines)
        lines = lines.mapPartitions(lambda partition: itertools.chain([first], partition))
        layout.append("--stream")
    elif given.format in ("csv", "tsv", "tab"):
        if not given.text_field:
            sys.exit("give the number of the table's column of texts, as in --text-field 2")
        layout.append("--header=false")
    # Spark runs a task on each core, so a task takes one thread.
    command = shlex.join(["hdlang", "classify", "--threads", "1", *layout, *flags])
    answers = lines.pipe(command, env={"PATH": os.environ["PATH"]}, checkCode=True)
    answers.filter(lambda line: not (is_json and line.startswith(SPECIMEN))).saveAsTextFile(output)


def shard_of(files: dict[str, bytes], flags: list[str]) -> bytes:
    """Runs hdlang count on the files. RDD.pipe will not do, as a shard is binary."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        subprocess.run(["hdlang", "count", "--threads", "1", "-o", "out.shard", *flags, *files], cwd=folder, check=True)
        return Path(folder, "out.shard").read_bytes()


def spellings(lines: RDD[str]) -> dict[str, str]:
    """Maps each spelling of a label to its commonest. hdlang does that within one run, but cannot across shards."""
    counts = Counter(lines.map(lambda line: line.partition("\t")[0]).countByValue())
    commonest: dict[str, str] = {}
    names = {}
    for label in sorted(counts, key=lambda label: (-counts[label], label)):
        shared = unicodedata.normalize("NFKC", label).lower().strip().strip("\ufeff\u200b")
        shared = re.sub(r"(?<=[^\W\d_])\.$", "", shared)  # en.
        shared = re.sub(r"^(-?\d+)\.0+$", r"\1", shared)  # 1.0
        names[label] = commonest.setdefault(shared, label)
    return names


def count(lines: RDD[str], output: str, flags: list[str]) -> None:
    # A partition is too little to guess the layout from, and must be read like all the others.
    layout = ["--header=false", "--label-field", "1", "--text-field", "2"]
    lines = lines.filter(lambda line: line.strip() != "")
    names = spellings(lines)

    def count_partition(partition: Iterable[str]) -> Iterator[bytes]:
        rows = (line.partition("\t") for line in partition)
        data = "".join(names[label] + tab + text + "\n" for label, tab, text in rows).encode()
        if data:
            yield shard_of({"part.tsv": data}, layout + flags)

    # Counts add exactly, so the order of the merges makes no difference.
    shard = lines.mapPartitions(count_partition).treeReduce(lambda a, b: shard_of({"a.shard": a, "b.shard": b}, flags))
    Path(output).write_bytes(shard)


def main() -> None:
    verbs = {"classify": classify, "count": count}
    if len(sys.argv) < 4 or sys.argv[1] not in verbs:
        sys.exit(__doc__)
    verb, source, output, *flags = sys.argv[1:]
    if Path(output).exists():
        sys.exit(f"{output} exists already")
    # Hadoop would also end a line at a lone carriage return, and hdlang does not.
    settings = SparkConf().setAppName(f"hdlang {verb}").set("spark.hadoop.textinputformat.record.delimiter", "\n")
    with SparkContext(conf=settings) as spark:
        verbs[verb](spark.textFile(source, minPartitions=4 * spark.defaultParallelism), output, flags)


if __name__ == "__main__":
    main()
