/* Sampling a field, a block at a time. */
#ifndef NOISETILE_SAMPLE_SAMPLER_H
#define NOISETILE_SAMPLE_SAMPLER_H

#include "base/buffer.h"
#include "geo/window.h"
#include "graph/field.h"
#include "solve/solving.h"

/* One thread's working memory. */
typedef struct nt_sampler nt_sampler;

nt_sampler *nt_sampler_create(nt_isa isa); /* NULL without memory */
void nt_sampler_destroy(nt_sampler *sampler);

/* Its use of solutions. Until its owner sets another store there, it keeps a few for itself. */
nt_solving *nt_sampler_solving(nt_sampler *sampler);

/* Starts on a window that has passed nt_field_estimate. `field` and `error` must last while it is
 * sampled. */
bool nt_sampler_begin(nt_sampler *sampler, const nt_field *field, const nt_window *window,
                      bool slopes, nt_error *error);

/* The part of a window that lies in one block. It lasts until the sampler's next call. */
typedef struct {
    const nt_samples
        *outputs[NT_MAX_CHANNELS]; /* h, or else each of the field's channels; the rest NULL */
    nt_span rows, columns;         /* of the block; the outputs hold those rows in full */
    bool failed;                   /* and the error given to nt_sampler_begin says why */
} nt_piece;

/* The largest piece that starts at the window's pixel (column, row) and stops short of `end_row`.
 */
nt_piece nt_sample_piece(nt_sampler *sampler, size_t column, size_t row, size_t end_row);

/* The same piece with no outputs, and where all the pixels of its block lie. */
nt_piece nt_locate_piece(nt_sampler *sampler, size_t column, size_t row, size_t end_row,
                         nt_map_points *map);

/* Starts on scattered places instead, in the detail of tiles with this resolution. */
bool nt_sampler_begin_places(nt_sampler *sampler, const nt_field *field, double detail, bool slopes,
                             nt_error *error);

/* From 1 to a block's worth of them, on ground of this width. They fill the outputs in order, with
 * derivatives to the east and south. None changes the bits of another. */
nt_piece nt_sample_places(nt_sampler *sampler, double width, nt_places places);

/* Calls `use` with the first drain of the field that it has begun on, if that has one. */
bool nt_use_drain(nt_sampler *sampler, nt_solution_user *use, void *context);

typedef struct {
    double h, du, dv;
} nt_sample;

/* One pixel of each output that there is. */
void nt_read_samples(const nt_samples *const outputs[NT_MAX_CHANNELS], int index,
                     nt_sample samples[]);

/* A sample of each of the field's outputs at (u, v), in the detail that `window` would show.
 * `window` is the tile that holds the point, and has passed nt_field_estimate. */
bool nt_sample_point(nt_sampler *sampler, const nt_field *field, const nt_window *window, double u,
                     double v, nt_sample samples[], nt_error *error);

#endif
