# Other platforms: arm64 runs under emulation, and the rest compile, with their tests.
export CGO_ENABLED=0

GOARCH=arm64 go test -exec qemu-aarch64 -timeout 30m ./...

for platform in linux/arm64 linux/386 js/wasm wasip1/wasm windows/amd64 darwin/arm64; do
	GOOS=${platform%/*} GOARCH=${platform#*/} go build ./...
	GOOS=${platform%/*} GOARCH=${platform#*/} go vet ./...
	echo "ok  $platform"
done
