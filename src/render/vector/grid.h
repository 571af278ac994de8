/* The samples that a vector tile is traced from: the pixels of the same tile as an image, and a
 * margin of its neighbours'. */
#ifndef NOISETILE_RENDER_VECTOR_GRID_H
#define NOISETILE_RENDER_VECTOR_GRID_H

#include "format/mvt/mvt.h"
#include "request/spec.h"
#include "sample/sampler.h"

enum {
    NT_GRID_MARGIN = 8,
    NT_GRID_SIDE = NT_STANDARD_TILE + 2 * NT_GRID_MARGIN,
    NT_GRID_STEP = NT_MVT_EXTENT / NT_STANDARD_TILE, /* in the tile's coordinates */
    /* Lines and polygons reach this far past the tile, so that a wide stroke shows no border. */
    NT_VECTOR_BUFFER = 4 * NT_GRID_STEP,
};

typedef struct {
    float at[NT_GRID_SIDE][NT_GRID_SIDE]; /* by row and column */
} nt_grid;

/* Where a row or column lies in the tile. */
static inline int32_t nt_grid_coordinate(int index)
{
    return (index - NT_GRID_MARGIN) * NT_GRID_STEP + NT_GRID_STEP / 2;
}

typedef struct {
    nt_grid heights;
    bool has_lakes;
    nt_grid lakes; /* how much of a pixel is lake or wide river */
} nt_terrain_grids;

static inline bool nt_is_sea(const nt_terrain_grids *grids, int x, int y, float sea_level)
{
    return grids->heights.at[y][x] < sea_level &&
           !(grids->has_lakes && grids->lakes.at[y][x] >= NT_SHORE);
}

bool nt_sample_grids(nt_sampler *sampler, const nt_spec *spec, nt_terrain_grids *grids,
                     nt_error *error);

#endif
