/* The links of the drainage lattice that a tile shows, joined into lines. */
#ifndef NOISETILE_RENDER_VECTOR_STREAMS_H
#define NOISETILE_RENDER_VECTOR_STREAMS_H

#include "layers.h"

typedef struct nt_stretch {
    double ends[2][2];           /* in the tile's coordinates */
    const nt_named_place *river; /* or NULL */
    double flow, width, area;
    struct nt_stretch *next; /* in the same line */
    int inflows;
    bool is_continuation;
} nt_stretch;

typedef struct {
    bool (*goes_on)(const nt_stretch *line); /* into its `next`, as one line */
    void (*add_line)(nt_vector_tile *tile, const nt_stretch *first);
} nt_stream_drawing;

/* Fills the tile's `links`. */
bool nt_list_tile_streams(nt_vector_tile *tile, nt_error *error);

/* No line has more stretches than `tile->line` has points. */
bool nt_draw_streams(nt_vector_tile *tile, const nt_stream_drawing *drawing, nt_error *error);

#endif
