//go:build cgo

// The entry points. A forked child has none of the Go runtime's threads, and a call
// into Go may hang there, so each call is refused before it gets that far.

#include <stdlib.h>

#include "_cgo_export.h"

static int forked;
static hdlang_error fork_error = {HDLANG_FORKED, "libhdlang was loaded before fork(), and cannot be used in the child"};

#ifdef _WIN32
#define API __declspec(dllexport)
#else
#define API
#include <pthread.h>

static void note_fork(void) { forked = 1; }

__attribute__((constructor)) static void watch_forks(void) { pthread_atfork(NULL, NULL, note_fork); }
#endif

#define UNLESS_FORKED(call) (forked ? &fork_error : (call))

// The casts are to void *, since cgo cannot declare a const parameter.

API hdlang_error *hdlang_load(const char *path, hdlang_model **model) {
	return UNLESS_FORKED(hdlangGoLoad((void *)path, model));
}

API hdlang_error *hdlang_load_bytes(const void *file, size_t length, hdlang_model **model) {
	return UNLESS_FORKED(hdlangGoLoadBytes((void *)file, length, model));
}

API hdlang_error *hdlang_only(const hdlang_model *model, const char *const *labels, size_t count, hdlang_model **restricted) {
	return UNLESS_FORKED(hdlangGoOnly((void *)model, (void *)labels, count, restricted));
}

API hdlang_error *hdlang_classify(const hdlang_model *model, const char *text, size_t length, hdlang_result *result) {
	return UNLESS_FORKED(hdlangGoClassify((void *)model, (void *)text, length, result));
}

API hdlang_error *hdlang_rank(const hdlang_model *model, const char *text, size_t length, hdlang_result *results, size_t *count) {
	return UNLESS_FORKED(hdlangGoRank((void *)model, (void *)text, length, results, count));
}

API hdlang_error *hdlang_shares(const hdlang_model *model, const char *text, size_t length, hdlang_result *results, size_t *count) {
	return UNLESS_FORKED(hdlangGoShares((void *)model, (void *)text, length, results, count));
}

API hdlang_error *hdlang_classify_many(const hdlang_model *model, const char *texts, const int64_t *offsets, size_t count,
                                       int32_t *labels, double *confidences) {
	return UNLESS_FORKED(hdlangGoClassifyMany((void *)model, (void *)texts, (void *)offsets, count, labels, confidences));
}

API hdlang_error *hdlang_classify_arrow(const hdlang_model *model, const struct ArrowSchema *schema, const struct ArrowArray *array,
                                        int32_t *labels, double *confidences) {
	return UNLESS_FORKED(hdlangGoClassifyArrow((void *)model, (void *)schema, (void *)array, labels, confidences));
}

API void hdlang_free(hdlang_model *model) {
	if (model != NULL && !forked) {
		hdlang_free_error(hdlangGoFree(model));
	}
}

API void hdlang_free_error(hdlang_error *error) {
	if (error != NULL && error != &fork_error) {
		free((void *)error->message);
		free(error);
	}
}
