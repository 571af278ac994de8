/* What the tests of exports share. */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include "export/export.h"
#include "support/contains.h"
#include "support/query.h"
#include "support/support.h"

#include <string.h>

/* Runs each test in an empty folder of its own. */
void use_scratch_folders(TCase *tests);

nt_run_options on_threads(size_t threads);

/* The tile as the server would send it. */
nt_bytes served_tile(const nt_spec *spec);

void write_text(const char *path, const char *text);
void assert_file_is(const char *path, nt_bytes expected);
void assert_file_says(const char *path, const char *text);
size_t count_matches(const char *pattern);

/* Stands in for a full disk: from now on, no file may grow past `size`. */
void limit_file_size(size_t size);
void lift_file_size_limit(void);

/* Runs `action` in a child that is killed in the middle of the write that passes `size`. */
void kill_at_file_size(size_t size, void (*action)(void));

#endif
