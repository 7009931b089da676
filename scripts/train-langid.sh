#!/usr/bin/env bash
# Rebuilds langid/model.hdl and langid/small/model.hdl.
#
#   scripts/train-langid.sh CORPUS
#
# CORPUS holds these, and docs/credits.md says where they come from:
#
#   lid-train/LABEL/SOURCE.txt   a text a line
#   lid-words/LABEL/SOURCE.tsv   word<TAB>count
#   lid-labels.tsv               label<TAB>share: how much each is written online, English being 1
#
# langid/labels.tsv lists the labels to learn, with their names and aliases, a
# share where the corpus's is wrong, and whether the small model has them.
set -euo pipefail

corpus=$(cd "${1:?usage: $0 CORPUS}" && pwd)
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

go build -o "$work/hdlang" ./cmd/hdlang
go run ./scripts/noise 60000 <"$corpus/lid-words/en/wordfreq.tsv" >"$work/noise.txt"

# train MODEL PATTERN FLAG... learns the labels whose last column matches the pattern.
train() {
	local model=$1 pattern=$2 data label folder
	shift 2
	data=$(mktemp -d -p "$work")

	# A prior is a share to the power 0.75. The shares are rough, and small
	# languages are asked about more often than they are written.
	awk -F '\t' -v OFS='\t' -v pattern="$pattern" '
		NR == FNR { share[$1] = $2; next }
		FNR == 1 { print "label", "name", "aliases", "prior"; next }
		$5 ~ pattern { print $1, $2, $3, ($4 == "" ? share[$1] : $4) ^ 0.75 }
	' "$corpus/lid-labels.tsv" langid/labels.tsv >"$data/languages.tsv"

	mkdir -p "$data/lid-train/und" "$data/lid-words"
	ln -s "$work/noise.txt" "$data/lid-train/und"
	for label in $(tail -n +2 "$data/languages.tsv" | cut -f 1); do
		for folder in lid-train lid-words; do
			if [[ -d $corpus/$folder/$label ]]; then
				cp -Rs "$corpus/$folder/$label" "$data/$folder"
			fi
		done
	done
	"$work/hdlang" train -o "$model" --languages "$data/languages.tsv" --words "$data/lid-words" "$@" "$data/lid-train"
}

train langid/model.hdl . --size 24MB
train langid/small/model.hdl yes --size 1MB
