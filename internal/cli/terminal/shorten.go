package terminal

// Shorten returns s or, if it is longer, its first n characters and an ellipsis.
func Shorten(s string, n int) string {
	for i := range s {
		if n--; n < 0 {
			return s[:i] + "…"
		}
	}
	return s
}
