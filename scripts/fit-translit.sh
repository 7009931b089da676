#!/bin/sh
# Fits the weights by which new transliterators rank spellings, and rewrites
# translit/weights.go.
#
#   scripts/fit-translit.sh DATA
#
# DATA is as for train-translit.sh. Only the development pairs are read.
set -eu

data=$(cd "${1:?usage: $0 DATA}" && pwd)
cd "$(dirname "$0")/.."

go test ./translit -v -timeout 0 -run '^TestFitWeights$' \
	-fit "hi/model.hdl:$data/dakshina-hi/dev.tsv kn/model.hdl:$data/dakshina-kn/dev.tsv"
