/* From a grid of heights to triangles that stay near every one of them. */
#ifndef NOISETILE_RENDER_LEVEL_SURFACE_H
#define NOISETILE_RENDER_LEVEL_SURFACE_H

#include "base/buffer.h"

/* What becomes of the square between four samples. */
typedef enum { NT_CELL_ABSENT, NT_CELL_EXACT, NT_CELL_FREE } nt_cell_use;

typedef struct {
    size_t columns, rows;
    double tolerance;    /* how far above or below a sample the triangles may pass */
    float *heights;      /* row by row */
    const uint8_t *uses; /* the nt_cell_use to the south-east of each sample */
} nt_height_grid;

/* Appends the samples' numbers, as uint32_t: three to a triangle, anticlockwise from above. All
 * those on the border stay. Moves each height onto the triangles. */
bool nt_triangulate(const nt_height_grid *grid, nt_buffer *corners, nt_error *error);

#endif
