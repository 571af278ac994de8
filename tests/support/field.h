/* Sampling fields in tests. */
#ifndef TESTS_FIELD_H
#define TESTS_FIELD_H

#include "sample/sampler.h"
#include "world/world.h"

/* A whole tile's samples, row by row. Without `slopes`, du and dv are 0. free() them. */
nt_sample *sample_tile(nt_isa isa, const nt_field *field, const nt_window *window, bool slopes);

/* The same, but what the sampler has solved before is not solved again. */
nt_sample *sample_with(nt_sampler *sampler, const nt_field *field, const nt_window *window,
                       bool slopes);

bool is_admitted(const nt_field *field, const nt_window *window);

/* The parameters' defaults. */
nt_field plain_field(nt_noise_type type, nt_surface surface);

/* Any type, smoothing, shape, time, erosion and so on, with a few octaves or `auto`. */
nt_field random_field(uint64_t *state);

/* A small tile of an odd size, anywhere on the surface, at a zoom from `low` to `high`. */
nt_window random_window(uint64_t *state, nt_surface surface, int low, int high);

/* These fail the test unless the samples agree bit for bit. */
void assert_instruction_sets_agree(const nt_field *field, const nt_window *window);
void assert_tile_equals_children(const nt_field *field, const nt_window *child);

#endif
