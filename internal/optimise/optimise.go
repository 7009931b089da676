// Package optimise fits a few numbers to a loss that has no useful gradient.
package optimise

// Minimise moves x to a minimum of loss, which reads it, by compass search: it
// tries a step each way along each axis, and halves the step when none helps.
func Minimise(x []float64, loss func() float64) {
	least := loss()
	step := 1.0
	for round := 0; round < 60 && step > 1.0/64; round++ {
		moved := false
		for i := range x {
			for _, delta := range []float64{step, -step} {
				x[i] += delta
				if l := loss(); l < least {
					least, moved = l, true
					break
				}
				x[i] -= delta
			}
		}
		if !moved {
			step /= 2
		}
	}
}
