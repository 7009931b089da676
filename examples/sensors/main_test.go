package main

import "os"

func Example() {
	os.Args = []string{"sensors", "train.csv", "test.csv"}
	main()
	// Output:
	// walking
	// sitting
	// cycling
	// running
}
