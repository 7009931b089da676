#!/usr/bin/env bash
# Builds static binaries, and packs each with the docs, licences and credits. It also makes the
# Python wheel, for this machine's platform alone.
#
#   scripts/release.sh VERSION [FOLDER]
#
# The archives, the wheel and their SHA256SUMS go to FOLDER, by default dist in the checkout.
# PLATFORMS="linux/amd64 darwin/arm64" builds only those. It needs zip for Windows, and
# Python 3 and a C compiler for the wheel.
set -euo pipefail

version=${1:-}
if [[ ! $version =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]]; then
	echo "usage: $0 VERSION [FOLDER], with a version such as v1.2.3" >&2
	exit 2
fi
root=$(cd "$(dirname "$0")/.." && pwd)
out=${2:-$root/dist}
mkdir -p "$out"
out=$(cd "$out" && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$root"

# copy_licences FROM TO [FIND-OPTION...] copies every licence file under FROM, since parts
# of a module may have their own. It fails if there is none: no code ships without one.
copy_licences() {
	local files file
	files=$(cd "$1" && find . "${@:3}" -type f ! -name '*.go' \
		\( -iname 'licen[cs]e*' -o -iname 'unlicense*' -o -iname 'copying*' -o -iname 'notice*' -o -name PATENTS \))
	if [[ -z $files ]]; then
		echo "$0: no licence file in $1" >&2
		exit 1
	fi
	while read -r file; do
		mkdir -p "$2/$(dirname "$file")"
		install -m 644 "$1/$file" "$2/$file"
	done <<<"$files"
}

# add_notices FOLDER PACKAGE puts in it the docs, and the licences of all that the package is built from.
add_notices() {
	local path source
	mkdir -p "$1/licences"
	cp -R LICENSE README.md CHANGELOG.md scripts/NOTICE docs "$1"
	# The source is not packed, so links to it go to the repository.
	for path in docs/*.md; do
		sed "s|](\.\./|](https://$(go list -m)/blob/$version/|g" "$path" >"$1/$path"
	done
	cp langid/{wordfreq-NOTICE.md,unicode-LICENSE.txt} "$1/licences"
	copy_licences "$(go env GOROOT)" "$1/licences/go" -maxdepth 1
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' "$2" | sort -u |
		while read -r path source; do
			copy_licences "$source" "$1/licences/$path"
		done
}

# NOTICE points to these for the models' credits.
ls docs/{credits,models,transliteration}.md >/dev/null

archives=()
for platform in ${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64}; do
	export CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/}
	name=hdlang-$version-$GOOS-$GOARCH
	go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/hdlang
	add_notices "$stage/$name" ./cmd/hdlang
	if [[ $GOOS == windows ]]; then
		archive=$name.zip
		(cd "$stage" && zip -qrX "$archive" "$name")
	else
		archive=$name.tar.gz
		tar -C "$stage" --owner=0 --group=0 --numeric-owner -czf "$stage/$archive" "$name"
	fi
	mv "$stage/$archive" "$out"
	archives+=("$archive")
	echo "$out/$archive"
done

unset GOOS GOARCH
CGO_ENABLED=1 add_notices "$stage/wheel" ./cmd/libhdlang
wheel=$(python3 python/backend.py "$out" "$version" "$stage/wheel")
archives+=("$wheel")
echo "$out/$wheel"

(cd "$out" && sha256sum "${archives[@]}" >SHA256SUMS)
