# Installs hdlang outside the checkout in each way that a user can, and runs it.
# The git URL serves the last commit, not the working tree.
source .ci/common.sh
source .ci/conda.sh

version=v0.0.1
checkout=$PWD

main_job() {
	expect "^hdlang $version," "$1" --version
	expect '^fr	' "$1" classify <<<'Où est la gare la plus proche ?'
	"$1" train -o comments.hdl "$checkout/testdata/comments/train.tsv"
	expect '^de	' "$1" classify -m comments.hdl <<<'Das hat mir heute sehr geholfen'
}

# has_notices FOLDER checks the licences and credits in it, and that no link in its pages is dead.
has_notices() {
	local file page link
	for file in LICENSE NOTICE docs/{credits,models,transliteration}.md licences/go/LICENSE; do
		[[ -s $1/$file ]] || fail "$1 lacks $file"
	done
	for file in wordfreq-NOTICE.md unicode-LICENSE.txt; do
		cmp "$checkout/langid/$file" "$1/licences/$file"
	done
	for page in "$1"/*.md "$1"/docs/*.md; do
		for link in $(grep -oP '\]\(\K[^):#]+(?=[)#])' "$page" || true); do
			[[ -e $(dirname "$page")/$link ]] || fail "$page links to $link, which is not there"
		done
	done
}

from_archive() {
	local name
	name=hdlang-$version-linux-$(go env GOARCH)
	"$checkout/scripts/release.sh" "$version" dist
	(cd dist && sha256sum --check --quiet SHA256SUMS)
	expect 'hdlang\.exe$' unzip -l "dist/hdlang-$version-windows-arm64.zip"
	tar -xzf "dist/$name.tar.gz"
	has_notices "$name"
	[[ -s $name/licences/github.com/valyala/fastjson/LICENSE ]] || fail "the archive lacks its modules' licences"
	expect 'CGO_ENABLED=0' go version -m "$name/hdlang"
	main_job "$name/hdlang"
}

from_wheel() {
	"$conda/python" -m pip install --quiet --no-index --root-user-action ignore --target site dist/hdlang-0.0.1-*.whl
	has_notices site/hdlang-0.0.1.dist-info/licenses
	PYTHONPATH=site expect '^fr$' "$conda/python" -c 'import hdlang; print(hdlang.detect("Où est la gare la plus proche ?").label)'
}

# serve_from_git has the go command fetch this module, and no other, from a tagged
# copy of the repository. The module cache is a new one, so that the made-up version
# does not outlive the check.
serve_from_git() {
	git init --quiet --bare hdlang.git
	git -C hdlang.git fetch --quiet --update-shallow "$checkout" "HEAD:refs/tags/$version"
	export GIT_ALLOW_PROTOCOL=file GIT_CONFIG_COUNT=1
	export GIT_CONFIG_KEY_0=url.file://$scratch/hdlang.git.insteadOf GIT_CONFIG_VALUE_0=https://$module
	GOFLAGS="$(go env GOFLAGS) -modcacherw -trimpath"
	export GOFLAGS GOPRIVATE=$module GOMODCACHE=$scratch/modules CGO_ENABLED=0
}

from_go_install() {
	GOBIN=$scratch/bin go install "$module/cmd/hdlang@$version"
	main_job bin/hdlang
}

# grows_under PROGRAM BYTES compares a program of .ci/testdata with the one that imports nothing of ours.
grows_under() {
	local growth=$(($(stat -c %s "bin/$1") - $(stat -c %s bin/plain)))
	((growth < $2)) || fail "importing $1 adds $growth bytes, and the limit is $2"
	echo "ok  importing $1 adds $growth bytes"
}

as_library() {
	cp -r "$checkout/.ci/testdata" user
	(cd user && go mod init example.com/user && go get "$module@$version" && go mod tidy && go build -o ../bin/ ./...)
	expect '^de$' bin/profile comments.hdl 'Das hat mir heute sehr geholfen'
	expect '^fr$' bin/small 'Où est la gare la plus proche ?'
	grows_under profile 2300000
	grows_under small 3300000
}

cd "$scratch"
from_archive
from_wheel
serve_from_git
from_go_install
as_library
