/* The steps from a PNG file to a picture. */
#ifndef NOISETILE_WORLD_PICTURE_GREYS_H
#define NOISETILE_WORLD_PICTURE_GREYS_H

#include "graph/picture.h"

enum { NT_MAX_PICTURE_SIDE = 1 << (NT_MAX_PICTURE_LEVELS - 1), NT_MAX_PICTURE_PIXELS = 1 << 25 };

/* From 0 to 1, row by row. */
typedef struct {
    int size[2];
    float *at;
} nt_greys;

static inline size_t nt_greys_count(const nt_greys *greys)
{
    return (size_t)greys->size[0] * (size_t)greys->size[1];
}

/* The index of the pixel that stands for `index`, which may lie past an edge. */
static inline int nt_pixel_within(int index, int size, bool wraps)
{
    if (index >= 0 && index < size) {
        return index;
    }
    return wraps ? (index % size + size) % size : index < 0 ? 0 : size - 1;
}

/* png.c: each pixel's luma times its opacity, as stored, whatever the file says of gamma or colour
 * profiles. `coarse` tells whether 8 bits hold every sample. Free `greys->at` in any case. */
bool nt_read_png(nt_bytes file, nt_greys *greys, bool *coarse, nt_error *error);

/* terraces.c: smooths away the steps that rounding to 8 bits leaves on slopes. */
bool nt_remove_terraces(nt_greys *greys, bool wraps, nt_error *error);

/* levels.c: the first sizes the levels, and returns how many floats they need. The second fills
 * them, in `room` for that many. */
size_t nt_plan_levels(nt_picture *picture, const int size[2], nt_picture_layout layout);
bool nt_fill_levels(nt_picture *picture, const nt_greys *greys, float *room, nt_error *error);

#endif
