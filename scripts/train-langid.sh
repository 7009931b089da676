#!/bin/sh
# Rebuilds langid/model.hdl and langid/small/model.hdl.
#
#   scripts/train-langid.sh CORPUS
#
# CORPUS holds lid-train/LABEL/*.txt, a text a line, and lid-words/LABEL.tsv, of
# word<TAB>count. docs/credits.md says where they come from.
set -eu

corpus=$(cd "${1:?usage: $0 CORPUS}" && pwd)
cd "$(dirname "$0")/.."

# Priors go by how widely a language is written online. They are mild: enough to
# settle a word that several languages share, and no more.
priors=en=8
prior() {
	for label in $2; do priors=$priors,$label=$1; done
}
prior 4 "ar de es fa fr hi id it ja nl pl pt ru tr vi zh-Hans"
prior 1.5 "af az be bg bn ca cs da et fi he hi-Latn hr hu kk lt lv mk mr ms nb ro sk sl sq sr sv sw ta-Latn tl uk ur ur-Latn uz zh-Hant"
prior 0.5 "hsb kw nds rm"
prior 0.25 "ia pcm"

train() {
	go run ./cmd/hdlang train --words "$corpus/lid-words" --class-weights "$priors" "$@" "$corpus/lid-train"
}

# One order of n-grams reads two fifths fewer rows than two. The small model's
# rows are so crowded that it needs both.
train -o langid/model.hdl --size 12MB --ngrams 4 --epochs 24
train -o langid/small/model.hdl --size 900kB --ngrams 3,4 --epochs 10
