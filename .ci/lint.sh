# Static checks of both modules, tests included.
source .ci/common.sh

GOBIN=$scratch go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0

for folder in . bench; do
	(cd "$folder" && go vet ./... && "$scratch/golangci-lint" run --allow-parallel-runners ./...)
done

# The files that only other builds compile.
"$scratch/golangci-lint" run --allow-parallel-runners --build-tags purego ./internal/simd
GOARCH=arm64 "$scratch/golangci-lint" run --allow-parallel-runners ./internal/simd
