/* Where a block's pixels lie in the lattice, and what is wanted of them. */
#ifndef NOISETILE_DRAINAGE_READING_H
#define NOISETILE_DRAINAGE_READING_H

#include "sheets.h"

/* Where a column or a row of pixels lies in the lattice. */
typedef struct {
    int64_t sheet;
    int cell;       /* in the sheet, apron included */
    float fraction; /* of that cell */
    float weights[3], slopes[3];
    float fade, fade_slope; /* 1 where the lattice shows in full */
} nt_axis_sample;

typedef struct {
    nt_drained_quantity quantity;
    const nt_samples *ground;
    nt_samples *out;
    bool slopes;
    const nt_land *land;
    float across;      /* the lattice's cells across the map */
    float pixel_cells; /* the width of a pixel at this level of detail */
    nt_axis_sample samples[2][NT_BLOCK];
} nt_reading;

/* Both are for some columns and rows, `spans`, that lie in one sheet. The first sets each pixel.
 * The second adds, to flow or cover, the streams that are too narrow for the lattice to show. */
void nt_interpolate_sheet(const nt_reading *read, const nt_sheet *sheet, const nt_span spans[2]);
void nt_draw_streams(const nt_reading *read, const nt_sheet *sheet, const nt_span spans[2]);

/* Rivers cut the sea bed no deeper down than this. */
#define NT_DEEPEST_MOUTH (-20.0F)

#endif
