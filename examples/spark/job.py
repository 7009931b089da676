"""Classifies and counts on Apache Spark, by piping partitions through hdlang.

    spark-submit job.py classify INPUT OUTPUT [FLAGS...]    lines of text to a folder of answers
    spark-submit job.py count INPUT SHARD [FLAGS...]        label<TAB>text lines to one shard

FLAGS go to the verb. hdlang must be on the PATH, in the same folder on every machine.
"""
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from pyspark import RDD, SparkConf, SparkContext


def classify(lines: RDD, output: str, flags: list[str]) -> None:
    # Spark runs a task on each core, so a task takes one thread.
    command = shlex.join(["hdlang", "classify", "--threads", "1", *flags])
    lines.pipe(command, env={"PATH": os.environ["PATH"]}, checkCode=True).saveAsTextFile(output)


def shard_of(files: dict[str, bytes], flags: list[str]) -> bytes:
    """Runs hdlang count on the files. RDD.pipe will not do, as a shard is binary."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        subprocess.run(["hdlang", "count", "--threads", "1", "-o", "out.shard", *flags, *files], cwd=folder, check=True)
        return Path(folder, "out.shard").read_bytes()


def count(lines: RDD, output: str, flags: list[str]) -> None:
    # A partition is too little to guess the layout from, and must be read like all the others.
    layout = ["--header=false", "--label-field", "1", "--text-field", "2"]

    def count_partition(partition):
        if data := "".join(line + "\n" for line in partition if line.strip()).encode():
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
