module github.com/hdlang/hdlang/bench

go 1.26.8

require (
	github.com/bits-and-blooms/bitset v1.30.3
	github.com/hdlang/hdlang v0.0.0
)

require (
	github.com/klauspost/cpuid/v2 v2.4.2 // indirect
	golang.org/x/sys v0.51.0 // indirect
)

replace github.com/hdlang/hdlang => ../
