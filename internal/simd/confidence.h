// JUDGE follows confidence.go step by step, with a text in each lane. Its
// operations round as Go's do, so that every kernel gives the same bits.
//
// Each architecture defines the registers below, and these macros. One with three
// operands sets the last to the second combined with the first.
//
//	PLUS, MINUS, TIMES, OVER, LESSER, GREATER   of floats
//	PLUS_BITS, MINUS_BITS                       of whole numbers
//	UP, DOWN, DOWN_SIGNED                       shifts
//	TO_FLOAT, TO_WHOLE, COPY
//	NUMBER(offset, dst), WEIGHT(offset, dst)    set every lane from judgeNumbers, or from the Logistics
//	LOAD(offset)                                sets word0 to word3 from that half of each Evidence
//	PUT(src, offset), GET(offset, dst)          store to the Verdict, and load from it
//
// LOAD may use x, y, z and term.

// HIGH and LOW set dst to a word's 16-bit halves, as floats.
#define HIGH(word, dst) DOWN_SIGNED(16, word, dst); TO_FLOAT(dst, dst)
#define LOW(word, dst)  UP(16, word, dst); HIGH(dst, dst)

// BY applies an operation to a register and one of judgeNumbers.
#define BY(operation, number, dst) NUMBER(number, scratch); operation(scratch, dst, dst)

#define LOG2(v) \
	MINUS_BITS(one, v, v); \
	TO_FLOAT(v, v);        \
	BY(TIMES, numbers_perMantissa, v)

// LOGISTIC turns the odds into a probability.
#define LOGISTIC \
	BY(LESSER, numbers_mostBits, odds); \
	MINUS(odds, zero, odds);            \
	BY(LESSER, numbers_mostBits, odds); \
	BY(TIMES, numbers_mantissa, odds);  \
	TO_WHOLE(odds, odds);               \
	PLUS_BITS(one, odds, odds);         \
	PLUS(one, odds, odds);              \
	OVER(odds, one, odds)

#define ADD_LANGUAGE(i, feature) \
	WEIGHT(Logistics_Language+4*i, term); \
	TIMES(feature, term, term);           \
	PLUS(term, odds, odds)

// ROLE adds the words of a role to y, and leaves them in x.
#define ROLE(role) \
	UP((24-8*role), word0, x); \
	DOWN(24, x, x);            \
	TO_FLOAT(x, x);            \
	PLUS(x, y, y)

// ROLE_ODDS leaves the count of words in length.
#define ROLE_ODDS \
	WEIGHT(Logistics_Language, odds);                           \
	PLUS(word1, odds, odds);                                    \
	COPY(zero, y);                                              \
	ROLE(0); BY(TIMES, numbers_quarter, x); ADD_LANGUAGE(1, x); \
	ROLE(1); ADD_LANGUAGE(2, x);                                \
	ROLE(2); BY(TIMES, numbers_quarter, x); ADD_LANGUAGE(3, x); \
	ROLE(3); BY(TIMES, numbers_quarter, x); ADD_LANGUAGE(4, x); \
	COPY(y, length)

#define LANGUAGE_ODDS \
	LOW(word3, x);                                                         \
	BY(TIMES, numbers_sixtyFourth, x);                                     \
	GREATER(zero, x, y); ADD_LANGUAGE(5, y);                               \
	LESSER(zero, x, y); ADD_LANGUAGE(6, y);                                \
	BY(TIMES, numbers_fullWeight, x); OVER(weight, x, x); ADD_LANGUAGE(7, x); \
	COPY(unknown, x); BY(TIMES, numbers_sixteenth, x); ADD_LANGUAGE(8, x); \
	WEIGHT(Logistics_Language+4*9, term);                                  \
	OVER(length, term, term);                                              \
	PLUS(term, odds, odds)

// KNOWN sets dst to the weight of a feature at each text's length.
#define KNOWN(i, dst) \
	WEIGHT(Logistics_Known+4*(5+i), dst); \
	WEIGHT(Logistics_Known+4*i, scratch); \
	TIMES(length, dst, dst);              \
	PLUS(scratch, dst, dst)

#define ADD_KNOWN(i, feature) \
	KNOWN(i, term);             \
	TIMES(feature, term, term); \
	PLUS(term, odds, odds)

#define LENGTH \
	COPY(weight, length);                   \
	BY(LESSER, numbers_longWeight, length); \
	LOG2(length);                           \
	BY(MINUS, numbers_two, length);         \
	BY(TIMES, numbers_half, length);        \
	MINUS(one, length, length)

// FOREIGN leaves that feature in y. It takes the tally's weight from z.
#define FOREIGN \
	LOW(word1, x); MINUS(x, z, y);     \
	GREATER(one, y, counted);          \
	HIGH(word1, x); MINUS(x, y, y);    \
	OVER(counted, y, y);               \
	BY(MINUS, numbers_fullWeight, z);  \
	BY(LESSER, numbers_sureWeight, z); \
	HIGH(word3, x); TIMES(x, z, z);    \
	BY(OVER, numbers_sureWeight, z);   \
	TIMES(unknown, z, z);              \
	GREATER(z, y, y)

#define GAIN \
	HIGH(word2, x);                  \
	OVER(counted, x, x);             \
	BY(TIMES, numbers_sixteenth, x); \
	MINUS(one, x, x)

#define LEAD \
	LOW(word2, x);                     \
	BY(PLUS, numbers_totalsPerBit, x); \
	LOG2(x);                           \
	BY(MINUS, numbers_three, x);       \
	BY(TIMES, numbers_half, x)

#define KNOWN_ODDS \
	LENGTH; KNOWN(0, odds);   \
	ADD_KNOWN(1, unknown);    \
	FOREIGN; ADD_KNOWN(2, y); \
	GAIN; ADD_KNOWN(3, x);    \
	LEAD; ADD_KNOWN(4, x)

// Until its own numbers are ready, the verdict holds the unknown rate and the mass.
#define JUDGE \
	NUMBER(numbers_one, one);          \
	LOAD(Evidence_Roles);              \
	PUT(word2, Verdict_IsLanguage);    \
	PUT(word3, Verdict_IsLeader);      \
	ROLE_ODDS;                         \
	LOAD(Evidence_Weights);            \
	LOW(word0, z);                     \
	GREATER(one, z, weight);           \
	HIGH(word0, unknown);              \
	LANGUAGE_ODDS;                     \
	LOGISTIC;                          \
	BY(GREATER, numbers_least, odds);  \
	GET(Verdict_IsLanguage, x);        \
	PUT(odds, Verdict_IsLanguage);     \
	OVER(weight, unknown, unknown);    \
	MINUS(x, unknown, unknown);        \
	KNOWN_ODDS;                        \
	LOGISTIC;                          \
	GET(Verdict_IsLeader, x);          \
	OVER(x, odds, odds);               \
	PUT(odds, Verdict_IsLeader)
