// hdlang's C interface. docs/python.md says how to build and link it.
//
// Text is UTF-8 with a length; any bytes will do. The library keeps no pointer that
// it is given. A model never changes, so many threads may use it at once.
#ifndef HDLANG_H
#define HDLANG_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
	HDLANG_BAD_VALUE = 1, // an argument, or the model's file
	HDLANG_BAD_TYPE,      // an Arrow column that is not text
	HDLANG_FORKED,        // the library was loaded before fork(), which Go's runtime does not survive
	HDLANG_INTERNAL       // a fault in the library, or an argument that is not what it claims
} hdlang_code;

// A call returns NULL, or an error that the caller gives to hdlang_free_error.
typedef struct {
	hdlang_code code;
	const char *message;
} hdlang_error;

// A model's labels last until hdlang_free. The last is "und", the answer when none fits.
typedef struct {
	const char *const *labels;
	size_t label_count;
	uintptr_t handle; // private
} hdlang_model;

typedef struct {
	const char *label; // one of the model's
	double score;      // the probability that the label is right, or its share of the text
} hdlang_result;

// hdlang_load opens a model's file, or the built-in language detector if path is NULL.
hdlang_error *hdlang_load(const char *path, hdlang_model **model);
hdlang_error *hdlang_load_bytes(const void *file, size_t length, hdlang_model **model);

// hdlang_only makes a model that answers with one of the labels, or "und". Each of
// the two models is freed on its own.
hdlang_error *hdlang_only(const hdlang_model *model, const char *const *labels, size_t count, hdlang_model **restricted);

hdlang_error *hdlang_classify(const hdlang_model *model, const char *text, size_t length, hdlang_result *result);

// hdlang_rank gives the likeliest labels, and hdlang_shares those that have a share
// of a mixed text, greatest first. *count is the room in results, and then their number.
hdlang_error *hdlang_rank(const hdlang_model *model, const char *text, size_t length, hdlang_result *results, size_t *count);
hdlang_error *hdlang_shares(const hdlang_model *model, const char *text, size_t length, hdlang_result *results, size_t *count);

// hdlang_classify_many is quicker than a call for each text. Text i runs from
// texts[offsets[i]] up to texts[offsets[i+1]], and its label is model->labels[labels[i]].
hdlang_error *hdlang_classify_many(const hdlang_model *model, const char *texts, const int64_t *offsets, size_t count,
                                   int32_t *labels, double *confidences);

// hdlang_classify_arrow is hdlang_classify_many for an array of Arrow's C data interface:
// string, large string or string view, or a dictionary of those. A null is "und". It reads
// the array in place, and does not release it.
struct ArrowSchema;
struct ArrowArray;
hdlang_error *hdlang_classify_arrow(const hdlang_model *model, const struct ArrowSchema *schema, const struct ArrowArray *array,
                                    int32_t *labels, double *confidences);

// These accept NULL.
void hdlang_free(hdlang_model *model);
void hdlang_free_error(hdlang_error *error);

#ifdef __cplusplus
}
#endif

#endif
