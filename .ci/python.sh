# The C library and the Python package: builds them as docs/python.md says, lints the Python, and
# runs the tests and the page's recipes against the real pyarrow, polars, pandas and DuckDB.
source .ci/common.sh
source .ci/conda.sh

go build -buildmode=c-shared -o "$scratch/libhdlang.so" ./cmd/libhdlang
sed -n '/^```c$/,/^```$/{//!p}' docs/python.md >"$scratch/detect.c"
for source in cmd/libhdlang/testdata/test.c "$scratch/detect.c"; do
	cc -Wall -Wextra -Werror -I cmd/libhdlang -o "$scratch/$(basename "$source" .c)" "$source" -L"$scratch" -lhdlang -Wl,-rpath,"$scratch"
done
expect '^passed$' "$scratch/test"
expect '^fr$' "$scratch/detect"

install_python_package
sources=(python bench/python)
"$conda/ruff" check --no-cache --config python/pyproject.toml "${sources[@]}"
"$conda/ruff" format --no-cache --config python/pyproject.toml --check "${sources[@]}"
MYPYPATH=python PYTHONPATH='' "$conda/mypy" --config-file python/pyproject.toml --cache-dir "$scratch/mypy" "${sources[@]}"
"$conda/pytest" -q -p no:cacheprovider python/tests
