# For the steps that run Python: installs it from conda-forge, once, and sets conda to its programs' folder.

python_packages=(python=3.12 fasttext mypy=1.20 pandas pip polars pyarrow pytest python-duckdb ruff=0.16)
conda=${XDG_CACHE_HOME:-$HOME/.cache}/hdlang-ci/python-$(cksum <<<"${python_packages[*]}" | cut -d' ' -f1)/bin
if [[ ! -e $conda/../complete ]]; then
	command -v micromamba >/dev/null || fail "this step needs micromamba, to install Python's libraries"
	rm -rf "${conda%/bin}"
	micromamba create --quiet --yes --prefix "${conda%/bin}" --override-channels --channel conda-forge "${python_packages[@]}"
	touch "$conda/../complete"
fi
export PYTHONDONTWRITEBYTECODE=1

# install_python_package builds hdlang's, and puts it where this step's Python finds it.
install_python_package() {
	"$conda/python" -m pip install --quiet --no-index --root-user-action ignore --target "$scratch/site" ./python
	export PYTHONPATH=$scratch/site
}
