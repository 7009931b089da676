#!/bin/sh
# Rebuilds translit/hi/model.hdl and translit/kn/model.hdl, and scores them.
#
#   scripts/train-translit.sh DATA
#
# For CODE in hi and kn, DATA holds dakshina-CODE/train.tsv and dev.tsv, of
# roman<TAB>native, and lid-words/CODE/mixed.tsv, of word<TAB>count.
# docs/transliteration.md says where they come from.
set -eu

data=$(cd "${1:?usage: $0 DATA}" && pwd)
cd "$(dirname "$0")/.."

for code in hi kn; do
	model=translit/$code/model.hdl
	go run ./cmd/hdlang train --translit -o "$model" --words "$data/lid-words/$code/mixed.tsv" "$data/dakshina-$code/train.tsv"
	go run ./cmd/hdlang eval -m "$model" "$data/dakshina-$code/dev.tsv"
done
