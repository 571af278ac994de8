#include "map_points.h"
#include "simd/precise.h"

NT_INLINE void put(nt_map_points *map, int i, nt_doubles u, nt_doubles v, nt_doubles du,
                   nt_doubles dv)
{
    *(nt_doubles *)&map->at[0][i] = u;
    *(nt_doubles *)&map->at[1][i] = v;
    nt_store_as_floats(&map->rightwards[0].at[i], du);
    nt_store_as_floats(&map->rightwards[1].at[i], dv);
}

static void find_on_grid(const nt_map_query *block, nt_map_points *map)
{
    const double turns = block->surface == NT_SPHERE ? floor(block->centre[0][0]) : 0;
    _Alignas(64) double lines[2][NT_BLOCK];
    for (int i = 0; i < NT_BLOCK; i++) {
        const double offset = (i - NT_BLOCK_CENTRE) / block->resolution;
        lines[0][i] = block->centre[0][0] - turns + (block->centre[0][1] + offset);
        lines[1][i] = block->centre[1][0] + (block->centre[1][1] + offset);
    }
    NT_EACH_HALF_VECTOR(i, block->rows) {
        put(map, i, *(const nt_doubles *)&lines[0][i % NT_BLOCK],
            nt_splat_doubles(lines[1][i / NT_BLOCK]), nt_splat_doubles(1), nt_splat_doubles(0));
    }
}

NT_INLINE nt_doubles position(const nt_map_query *block, int axis, int i)
{
    return *(const nt_doubles *)&block->points->position[axis][i];
}

static void find_on_plane(const nt_map_query *block, nt_map_points *map)
{
    NT_EACH_HALF_VECTOR(i, block->rows) {
        put(map, i, block->centre[0][0] + (block->centre[0][1] + position(block, 0, i)),
            block->centre[1][0] + (block->centre[1][1] + position(block, 1, i)),
            nt_splat_doubles(1), nt_splat_doubles(0));
    }
}

/* The northing is atanh(sine). East is (-y, x, 0) / cosine, and a step north climbs by cosine. */
static void find_on_sphere(const nt_map_query *block, nt_map_points *map)
{
    const nt_channel *right = block->points->axes[0];
    NT_EACH_HALF_VECTOR(i, block->rows) {
        const nt_doubles x = position(block, 0, i) * (1 / NT_SPHERE_RADIUS);
        const nt_doubles y = position(block, 1, i) * (1 / NT_SPHERE_RADIUS);
        const nt_doubles sine =
            nt_clamp_doubles(position(block, 2, i) * (1 / NT_SPHERE_RADIUS), -0.9999, 0.9999);
        nt_doubles du = {0};
        nt_doubles dv = {0};
        if (block->points->with_axes) {
            const nt_doubles secant_squared = 1 / (1 - sine * sine);
            du = secant_squared * (x * nt_load_as_doubles(&right[1].at[i]) -
                                   y * nt_load_as_doubles(&right[0].at[i]));
            dv = -secant_squared * nt_load_as_doubles(&right[2].at[i]);
        }
        put(map, i, 0.5 + nt_atan2_doubles(y, x) * (0.5 / M_PI),
            0.5 - nt_log2_doubles((1 + sine) / (1 - sine)) * (0.25 * M_LN2 / M_PI), du, dv);
    }
}

static void find(const nt_map_query *block, nt_map_points *map)
{
    if (block->points == NULL) {
        find_on_grid(block, map);
    } else if (block->surface == NT_PLANE) {
        find_on_plane(block, map);
    } else {
        find_on_sphere(block, map);
    }
}

const nt_map_finder NT_ISA_NAME(nt_find_on_map) = find;
