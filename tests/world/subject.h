/* The world that a test is looking at. Single quotes in its text stand for double ones. */
#ifndef TESTS_WORLD_SUBJECT_H
#define TESTS_WORLD_SUBJECT_H

#include "support/field.h"

extern nt_world subject;
extern nt_error subject_error;

/* `top` is more keys of the file. The output is the node `out`. */
bool parse_subject(const char *top, const char *nodes);

nt_field field_of_node(const char *node);
nt_sample *sample_node(const char *node, nt_window window); /* with slopes; free() them */

/* How far the slopes in a tile are from the differences of its pixels, as a share of themselves. */
double slope_error(const char *node, nt_window window);

#endif
