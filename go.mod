module github.com/hdlang/hdlang

go 1.27.0

require (
	github.com/bits-and-blooms/bitset v1.30.3
	github.com/clipperhouse/uax29/v2 v2.7.1
	github.com/klauspost/compress v1.21.1
	github.com/segmentio/asm v1.2.1
	github.com/valyala/fastjson v1.6.10
	golang.org/x/sync v0.25.0
	golang.org/x/sys v0.51.0
	golang.org/x/term v0.49.0
	golang.org/x/text v0.45.0
	pgregory.net/rapid v1.3.0
)
