/* The inputs of a node that is solved over the whole map, and the pixels that are wanted of it. */
#ifndef NOISETILE_DRAINAGE_LAND_H
#define NOISETILE_DRAINAGE_LAND_H

#include "base/store.h"
#include "geo/map_points.h"
#include "noise/noise.h"

#include <math.h>
#include <stdatomic.h>

enum { NT_LAND_GROUND, NT_LAND_RUGGEDNESS, NT_LAND_RAIN, NT_LAND_INPUTS };

/* Part of a map that is 2^zoom blocks wide. */
typedef struct {
    int zoom;
    int64_t x, y;      /* of its first pixel */
    int columns, rows; /* the columns are whole blocks */
    int input_count;
    float *inputs[NT_LAND_INPUTS];
    int stride; /* from one of their rows to the next */
} nt_land_patch;

static inline double nt_patch_detail(const nt_land_patch *patch)
{
    return ldexp(NT_BLOCK, patch->zoom);
}

/* The one that starts at the patch's pixel (left, top). Its bits repeat round the sphere. */
static inline nt_block nt_block_in_patch(const nt_land_patch *patch, nt_surface surface, int left,
                                         int top)
{
    const double detail = nt_patch_detail(patch);
    const double u = ((double)(patch->x + left + NT_BLOCK_CENTRE) + 0.5) / detail;
    const double v = ((double)(patch->y + top + NT_BLOCK_CENTRE) + 0.5) / detail;
    return (nt_block){.projection = nt_tile_projection(surface),
                      .centre = {{surface == NT_SPHERE ? u - floor(u) : u}, {v}},
                      .resolution = detail,
                      .detail = detail,
                      .columns = {0, NT_BLOCK},
                      .rows = {0, patch->rows - top < NT_BLOCK ? patch->rows - top : NT_BLOCK}};
}

typedef struct {
    uint64_t identity; /* differs whenever the inputs do, other than by the seed and the surface */
    uint64_t stream;
    int64_t seed;
    nt_ground ground;
    nt_isa isa;
    const atomic_bool *cancelled; /* or NULL: slow work gives up soon after it is set */
    /* A pixel's bits depend on where its block starts, counting from the patch's corner. */
    bool (*sample)(void *context, const nt_land_patch *patch, nt_error *error);
    void *context;
} nt_land;

typedef struct {
    const nt_map_points *map;
    nt_span columns, rows;
    bool slopes;
    double detail; /* in pixels per unit of u */
    /* The land's ground at these pixels, which is computed only if it is asked for. */
    const nt_samples *(*ground)(void *context);
    void *context;
} nt_land_pixels;

#endif
