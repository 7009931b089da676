// What the AVX2 and AVX-512 majority kernels share. Each defines COLUMN, the
// bytes that it takes at a time, and the macros that READ and WRITE so many, in
// READ_INSTRUCTIONS instructions.

#define PLANES DI // this column of the lowest plane
#define TABLE  SI // this column of the table
#define TEXT0  R8 // the first character
#define END    R9 // where the cursor stops
#define CURSOR DX
#define COUNT  R10 // leaves in a column
#define STRIDE R11 // bytes in a plane
#define LEFT   R12 // bytes of a plane still to do
#define OUT    R13 // the next plane to store
#define OPTION R14 // the order, or whether the opening bigram counts
#define CH0    AX
#define CH1    BX
#define CH2    CX
#define CH3    R15

// R15 is free even when linking dynamically, as these kernels use no globals.

#define ARGUMENTS \
	MOVQ planes+0(FP), PLANES;  \
	MOVQ width+8(FP), STRIDE;   \
	MOVQ table+16(FP), TABLE;   \
	MOVQ text+24(FP), TEXT0;    \
	MOVQ n+32(FP), COUNT;       \
	MOVQ option+40(FP), OPTION; \
	SHLQ $3, STRIDE;            \
	MOVQ STRIDE, LEFT

#define FIND_END             IMUL3Q $STEP, COUNT, END; ADDQ TEXT0, END
#define START_COLUMN         MOVQ TEXT0, CURSOR; MOVQ PLANES, OUT
#define NEXT_COLUMN(label)   ADDQ $COLUMN, PLANES; ADDQ $COLUMN, TABLE; SUBQ $COLUMN, LEFT; JNZ label
#define ADVANCE(n)           ADDQ $(STEP*n), CURSOR
#define UNLESS_BIT(b, label) TESTQ $(1<<b), COUNT; JZ label
#define IF_AT_END(label)     CMPQ CURSOR, END; JEQ label
#define UNLESS_AT_END(label) CMPQ CURSOR, END; JNE label
#define UNLESS_OPTION(label) TESTQ OPTION, OPTION; JZ label
#define FINISH               VZEROUPPER; RET

#define CHAR(i, ch)     MOVL (4*(i))(CURSOR), ch
#define FETCH(k, ch, v) READ(-64*k, (TABLE)(ch*8), v)
#define BIND(k, ch, v)  READ_XOR(-64*k, (TABLE)(ch*8), v)
#define STORE(v)        WRITE(v, (OUT)); ADDQ STRIDE, OUT
#define ZERO(v)         XOR(v, v)

#define FIND_PARTNERS SUBQ TEXT0, OPTION
#define VECTOR(v, i)  MOVQ (STEP*(i))(CURSOR), CH0; READ(0, (CH0)(TABLE*1), v)
#define PARTNER(v, i) MOVQ (STEP*(i))(CURSOR)(OPTION*1), CH1; READ_XOR(0, (CH1)(TABLE*1), v)

// ANYGRAM walks back through OPTION characters, a block lower for each.
#define ANYGRAM(v, i, p, q, r) \
	MOVQ OPTION, CH0;                   \
	MOVQ TABLE, CH1;                    \
	ZERO(v);                            \
	MOVL (4*(i)-4)(CURSOR)(CH0*4), CH2; \
	READ_XOR(0, (CH1)(CH2*8), v);       \
	SUBQ $64, CH1;                      \
	DECQ CH0;                           \
	JNZ  (-3-READ_INSTRUCTIONS)(PC)

// ADD_PLANES is the body of addPlanes. OUT and CURSOR walk up the planes of
// total and of run, until END and TEXT0.
#define ADD_PLANES \
	MOVQ total_base+0(FP), PLANES; \
	MOVQ total_len+8(FP), END;     \
	MOVQ run_base+24(FP), TABLE;   \
	MOVQ run_len+32(FP), TEXT0;    \
	MOVQ width+48(FP), STRIDE;     \
	LEAQ (PLANES)(END*8), END;     \
	LEAQ (TABLE)(TEXT0*8), TEXT0;  \
	SHLQ $3, STRIDE;               \
	MOVQ STRIDE, LEFT;             \
column:                            \
	MOVQ PLANES, OUT;              \
	MOVQ TABLE, CURSOR;            \
	ZERO(TA);                      \
both:                              \
	READ(0, (OUT), TC);            \
	READ(0, (CURSOR), TB);         \
	FULL(TC, TA, TB);              \
	STORE(TC);                     \
	ADDQ STRIDE, CURSOR;           \
	CMPQ CURSOR, TEXT0;            \
	JB   both;                     \
carry:                             \
	CMPQ OUT, END;                 \
	JAE  next;                     \
	READ(0, (OUT), TC);            \
	HALF(TC, TA);                  \
	STORE(TC);                     \
	JMP  carry;                    \
next:                              \
	NEXT_COLUMN(column);           \
	FINISH

// EXCEEDS is the body of exceeds. The verdict on 128 bytes stays in registers, while
// CURSOR walks up their planes. EACH_PART(op, base) applies op to those registers.
#define EXCEEDS \
	MOVQ dst_base+0(FP), OUT;        \
	MOVQ dst_len+8(FP), STRIDE;      \
	MOVQ planes_base+24(FP), PLANES; \
	MOVQ planes_len+32(FP), END;     \
	LEAQ (PLANES)(END*8), END;       \
	SHLQ $3, STRIDE;                 \
	MOVQ STRIDE, LEFT;               \
column:                              \
	MOVQ limit+48(FP), COUNT;        \
	MOVQ PLANES, CURSOR;             \
	EACH_PART(CLEAR, (CURSOR));      \
plane:                               \
	SHRQ $1, COUNT;                  \
	JCS  one;                        \
	EACH_PART(READ_OR, (CURSOR));    \
	JMP  next;                       \
one:                                 \
	EACH_PART(READ_AND, (CURSOR));   \
next:                                \
	ADDQ STRIDE, CURSOR;             \
	CMPQ CURSOR, END;                \
	JB   plane;                      \
	EACH_PART(WRITE_AT, (OUT));      \
	ADDQ $128, PLANES;               \
	ADDQ $128, OUT;                  \
	SUBQ $128, LEFT;                 \
	JNZ  column;                     \
	FINISH

#define CLEAR(at, base, v) ZERO(v)

// MAJORITY_OF_THREE is the body of majorityOfThree: a full adder's carry.
#define MAJORITY_OF_THREE \
	MOVQ dst_base+0(FP), OUT;    \
	MOVQ dst_len+8(FP), END;     \
	MOVQ a_base+24(FP), CH0;     \
	MOVQ b_base+48(FP), CH1;     \
	MOVQ c_base+72(FP), CH2;     \
	XORL CURSOR, CURSOR;         \
column:                          \
	READ(0, (CH0)(CURSOR*8), TA); \
	READ(0, (CH1)(CURSOR*8), TB); \
	READ(0, (CH2)(CURSOR*8), TC); \
	FULL(TC, TA, TB);            \
	WRITE(TA, (OUT)(CURSOR*8));  \
	ADDQ $(COLUMN/8), CURSOR;    \
	UNLESS_AT_END(column);       \
	FINISH
