// The body of a counting kernel, included once for each kind of n-gram. The
// includer defines the kind, and this file forgets it again:
//
//	PRIME   load CH0 and CH1 for the leaf at the cursor
//	LEAF    one of the leaf macros of majority_tree.h
//	LEAVES  two leaves: LEAF_BY_LEAF, or something faster
//	PAIRED  if the leaves are carries out of UNITS
//
// STEP is the bytes that the cursor moves for each leaf.

	FIND_END

column:
	START_COLUMN
	ZERO(PLANE0); ZERO(PLANE1); ZERO(PLANE2); ZERO(PLANE3)
	ZERO(PLANE4); ZERO(PLANE5); ZERO(PLANE6); ZERO(PLANE7)
	PRIME

#ifdef PAIRED
	ZERO(UNITS)
	UNLESS_OPTION(one)
	FETCH(1, CH0, UNITS)
	BIND(0, CH1, UNITS)

one:
#endif

	// The leaves that do not fill the largest group come first, fewest first:
	// each carry then lands in a plane that is still empty.
	UNLESS_BIT(0, two)
	LEAF(PLANE0, 0, CH0, CH1, CH2)
	ADVANCE(1)
	PRIME

two:
	UNLESS_BIT(1, four)
	TWO(PLANE1, TA, 0, CH0, CH1, CH2, CH3)
	ADVANCE(2)
	PRIME

four:
	UNLESS_BIT(2, eight)
	FOUR(PLANE2, TA, TB, 0)
	ADVANCE(4)

eight:
	UNLESS_BIT(3, groups)
	EIGHT(PLANE3, TA, TB, TC, 0)
	ADVANCE(8)

groups:
	ODD_SIXTEEN(even)

even:
	IF_AT_END(store)

group:
	GROUP(TA)
	HALF(PLANE5, TA)
	HALF(PLANE6, TA)
	XOR(TA, PLANE7)
	ADVANCE(16)
	UNLESS_AT_END(group)

store:
#ifdef PAIRED
	STORE(UNITS)
#endif
	STORE(PLANE0); STORE(PLANE1); STORE(PLANE2); STORE(PLANE3)
	STORE(PLANE4); STORE(PLANE5); STORE(PLANE6); STORE(PLANE7)
	NEXT_COLUMN(column)
	FINISH

#undef PRIME
#undef LEAF
#undef LEAVES
#ifdef PAIRED
#undef PAIRED
#endif
