package translit

var fitted = weights{
	search: scores{0.42, 0.33, 0.34, -0.28, -2, -0.6, -0.85, -0.15},
	final:  scores{0.21, 0.05, 0.42, -0.14, -1.6, -0.6, -0.64, -0.15, 0.41, 4},
}
