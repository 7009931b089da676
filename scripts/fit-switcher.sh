#!/bin/sh
# Fits the weights by which a model of languages tags words, and rewrites
# tag/weights.go. Run it after a change to the built-in model.
#
#   scripts/fit-switcher.sh DATA
#
# DATA holds the development splits below: token<TAB>tag for the code-switched
# corpora, and label<TAB>text for the rest. docs/tagging.md says what they are.
set -eu

data=$(cd "${1:?usage: $0 DATA}" && pwd)
cd "$(dirname "$0")/.."

go test ./tag -v -timeout 0 -run '^TestFitSwitcher$' \
	-mixed "$data/lince-spaeng/dev.conll:lang1=en,lang2=es
		$data/sagt-turdeu/dev.conll:TR=tr,DE=de
		$data/fire2014-hineng/dev.conll:H=hi-Latn,E=en
		$data/fire2014-hineng/train.conll:H=hi-Latn,E=en" \
	-plain "$data/lid-dev/flores.tsv $data/lid-dev/requests.tsv $data/lid-dev/sms.tsv"
