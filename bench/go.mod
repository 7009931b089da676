module github.com/hdlang/hdlang/bench

go 1.27.0

require (
	github.com/abadojack/whatlanggo v1.0.1
	github.com/bits-and-blooms/bitset v1.30.3
	github.com/klauspost/cpuid/v2 v2.4.2
	github.com/pemistahl/lingua-go v1.4.0
	github.com/hdlang/hdlang v0.0.0
)

require (
	github.com/clipperhouse/uax29/v2 v2.7.1 // indirect
	github.com/shopspring/decimal v1.6.0 // indirect
	golang.org/x/exp v0.0.0-20261211212107-2c960c75c82f // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	google.golang.org/protobuf v1.36.12 // indirect
)

replace github.com/hdlang/hdlang => ../
