# Runs everything in bench/ once on the sample data, to show that it works. The figures mean nothing.
source .ci/common.sh
source .ci/conda.sh
install_python_package

train=$PWD/testdata/comments/train.tsv test=$PWD/testdata/comments/test.tsv conll=$PWD/testdata/tagged/train.conll
cd bench
go test -bench . -benchtime 1x ./...
make --silent BIN="$scratch"

# A model of the samples stands in for lid.176.ftz.
sed 's/^/__label__/; s/\t/ /' "$train" >"$scratch/train.txt"
fasttext supervised -input "$scratch/train.txt" -output "$scratch/fasttext" -thread 1 -verbose 0
expect '^\| fastText \|' "$scratch/peers" -rounds 1 -ftz "$scratch/fasttext.bin" "$test"

expect '^\| SparseMemory' "$scratch/table" -rounds 1 -corpus 20000 -train "$train" -test "$test" -dense "$train" \
	-sentences "$train" -pairs "$test" -words "$test" -comments "$test" -document "$test" -conll "$conll" \
	-python "$conda/python" -ftz "$scratch/fasttext.bin"
