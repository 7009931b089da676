// Tests libhdlang through its header, as a C program uses it.
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hdlang.h"

static void succeeds(hdlang_error *error) {
	if (error != NULL) {
		fprintf(stderr, "%s\n", error->message);
	}
	assert(error == NULL);
}

static void fails(hdlang_code code, hdlang_error *error) {
	assert(error != NULL && error->code == code && strlen(error->message) > 0);
	hdlang_free_error(error);
}

int main(void) {
	hdlang_model *model, *restricted;
	fails(HDLANG_BAD_VALUE, hdlang_load("no such file", &model));
	fails(HDLANG_BAD_VALUE, hdlang_load_bytes("not a model", 11, &model));
	assert(model == NULL);
	succeeds(hdlang_load(NULL, &model));

	const char *french = "Où est la gare la plus proche ?";
	hdlang_result results[2];
	succeeds(hdlang_classify(model, french, strlen(french), results));
	assert(strcmp(results[0].label, "fr") == 0 && results[0].score > 0.5);
	succeeds(hdlang_classify(model, NULL, 0, results));
	assert(strcmp(results[0].label, "und") == 0);

	const char *mixed = "The children were playing in the garden all evening. Мы долго говорили о работе.";
	size_t count = 1;
	results[1].label = NULL;
	succeeds(hdlang_shares(model, mixed, strlen(mixed), results, &count));
	assert(count == 1 && strcmp(results[0].label, "en") == 0 && results[0].score < 0.9 && results[1].label == NULL);

	const char *names[] = {"en", "ru"};
	succeeds(hdlang_only(model, names, 2, &restricted));
	hdlang_free(model);
	int64_t offsets[] = {0, 52, 52, (int64_t)strlen(mixed)};
	int32_t labels[3];
	double confidences[3];
	succeeds(hdlang_classify_many(restricted, mixed, offsets, 3, labels, confidences));
	assert(restricted->label_count == 3 && labels[0] == 0 && labels[1] == 2 && labels[2] == 1);

	// Each of these is a panic in Go.
	offsets[1] = 1000;
	fails(HDLANG_INTERNAL, hdlang_classify_many(restricted, mixed, offsets, 3, labels, confidences));
	fails(HDLANG_INTERNAL, hdlang_classify(NULL, french, strlen(french), results));
	fails(HDLANG_INTERNAL, hdlang_load(NULL, NULL));

	if (fork() == 0) {
		fails(HDLANG_FORKED, hdlang_classify(restricted, french, strlen(french), results));
		hdlang_free(restricted);
		_exit(0);
	}
	int status;
	wait(&status);
	assert(status == 0);

	hdlang_free(restricted);
	hdlang_free(NULL);
	puts("passed");
}
