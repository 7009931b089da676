#!/usr/bin/env bash
# Runs job.py on Spark in local mode, and compares its results with a single process's.
#
#   examples/spark/compare.sh DATA.tsv
#
# DATA.tsv is label<TAB>text with no header. spark-submit and hdlang must be on the PATH.
set -euo pipefail

data=${1:?usage: $0 DATA.tsv}
job=$(dirname "$0")/job.py
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

spark() {
	SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=localhost spark-submit --master 'local[2]' \
		--conf spark.ui.enabled=false --conf spark.log.level=WARN "$job" "$@"
}

spark count "$data" "$work/spark.shard"
hdlang train --epochs 0 -o "$work/spark.hdl" "$work/spark.shard"
hdlang train --epochs 0 -o "$work/single.hdl" "$data"
cmp "$work/spark.hdl" "$work/single.hdl"
echo "the models are the same: $(wc -c <"$work/spark.hdl") bytes"

cut -f 2 "$data" >"$work/texts.txt"
spark classify "$work/texts.txt" "$work/answers"
hdlang classify "$work/texts.txt" | cmp - <(cat "$work"/answers/part-*)
echo "the answers are the same: $(cat "$work"/answers/part-* | wc -l) lines"

# Partitions that differ: only the last objects have a label of their own, and only the last line's is in capitals.
printf '{"text":"das ist gut"}\n%.0s' {1..40} >"$work/objects.jsonl"
printf '{"text":"this is good","label":1}\n%.0s' {1..5} >>"$work/objects.jsonl"
spark classify "$work/objects.jsonl" "$work/objects" --format jsonl
hdlang classify "$work/objects.jsonl" | cmp - <(cat "$work"/objects/part-*)
echo "the answer has one name"

printf 'de\tdas ist gut\n%.0s' {1..20} >"$work/spelt.tsv"
printf 'en\tthis is good\n%.0s' {1..20} >>"$work/spelt.tsv"
printf 'DE\tsehr gut\n' >>"$work/spelt.tsv"
spark count "$work/spelt.tsv" "$work/spelt.shard"
hdlang train --epochs 0 -o "$work/spark.hdl" "$work/spelt.shard"
hdlang train --epochs 0 -o "$work/single.hdl" "$work/spelt.tsv"
cmp "$work/spark.hdl" "$work/single.hdl"
echo "each label has one spelling"
