module github.com/hdlang/hdlang/bench

go 1.26.0

require (
	github.com/abadojack/whatlanggo v1.0.1
	github.com/bits-and-blooms/bitset v1.30.3
	github.com/klauspost/cpuid/v2 v2.4.2
	github.com/pemistahl/lingua-go v1.4.0
	github.com/hdlang/hdlang v0.0.0
)

require (
	github.com/clipperhouse/uax29/v2 v2.7.0 // indirect
	github.com/shopspring/decimal v1.3.1 // indirect
	golang.org/x/exp v0.0.0-20221106115401-f9659909a136 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	google.golang.org/protobuf v1.31.0 // indirect
)

replace github.com/hdlang/hdlang => ../
