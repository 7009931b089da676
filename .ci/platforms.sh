# Other platforms: arm64 runs under emulation, and the rest compile, with their tests.
export CGO_ENABLED=0

GOARCH=arm64 go test -exec qemu-aarch64 -timeout 30m ./...

# GOAMD64=v3 lets the compiler fuse multiply-adds, which must not change what is learned.
if [ "$(go env GOARCH)" = amd64 ] && grep -qw fma /proc/cpuinfo; then
	models=$(mktemp -d)
	for level in v1 v3; do
		GOAMD64=$level go build -o "$models/hdlang" ./cmd/hdlang
		for settings in "testdata/comments/train.tsv" "--dense testdata/comments/train.tsv" "--method counts --epochs 1 testdata/comments/train.tsv" \
			"testdata/tagged/train.conll" "--translit testdata/translit/train.tsv"; do
			# shellcheck disable=SC2086 # the settings are several words
			"$models/hdlang" train -o "$models/model.hdl" $settings 2>/dev/null
			cat "$models/model.hdl" >>"$models/$level"
		done
	done
	cmp "$models/v1" "$models/v3"
	rm -r "$models"
	echo "ok  GOAMD64=v3"
fi

for platform in linux/arm64 linux/386 js/wasm wasip1/wasm windows/amd64 darwin/arm64; do
	GOOS=${platform%/*} GOARCH=${platform#*/} go build ./...
	GOOS=${platform%/*} GOARCH=${platform#*/} go vet ./...
	echo "ok  $platform"
done
