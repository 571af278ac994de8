/* Places on a sphere as large as the Earth, and rasters of them. Lengths are in km. Since all
 * geometry is done on unit vectors, a raster's poles and its seam are places like any other. */
#ifndef NOISETILE_SOLVE_PLATES_SPHERE_H
#define NOISETILE_SOLVE_PLATES_SPHERE_H

#include "simd/loops.h"
#include "solve/raster.h"

#include <math.h>

#define NT_PLANET_RADIUS ((float)(NT_EQUATOR_METRES * NT_SPHERE_RADIUS / 1000))

typedef float nt_xyz __attribute__((vector_size(16)));

NT_INLINE float nt_dot(nt_xyz a, nt_xyz b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

NT_INLINE nt_xyz nt_cross(nt_xyz a, nt_xyz b)
{
    return (nt_xyz){a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                    a[0] * b[1] - a[1] * b[0]};
}

NT_INLINE nt_xyz nt_unit(nt_xyz a)
{
    return a * (1 / sqrtf(nt_dot(a, a) + 1e-30F));
}

NT_INLINE nt_xyz nt_in_frame(const nt_xyz axes[3], nt_xyz a)
{
    return (nt_xyz){nt_dot(a, axes[0]), nt_dot(a, axes[1]), nt_dot(a, axes[2])};
}

/* The chord, which is as good as the arc for anything near enough to matter. */
NT_INLINE float nt_km_between(nt_xyz a, nt_xyz b)
{
    return NT_PLANET_RADIUS * sqrtf(nt_dot(a - b, a - b));
}

/* About `km` from a place, along a unit vector on the ground there. */
NT_INLINE nt_xyz nt_travel(nt_xyz from, nt_xyz heading, float km)
{
    return nt_unit(from + heading * (km / NT_PLANET_RADIUS));
}

/* ---- Rasters ---- */

typedef struct {
    nt_raster raster;
    float km; /* the height of a cell */
    struct {
        float cosine, sine;
    } columns[NT_MAX_RASTER_SIDE], rows[NT_MAX_RASTER_SIDE / 2];
} nt_globe;

void nt_globe_init(nt_globe *globe, int rows); /* a power of two */

#define NT_EACH_CELL(cell, column, row, globe)                                      \
    for (int row = 0, cell = 0; (row) < (globe)->raster.rows; (row)++) /* NOLINT */ \
        for (int column = 0; (column) < (globe)->raster.columns; (column)++, (cell)++) // NOLINT

NT_INLINE nt_xyz nt_cell_centre(const nt_globe *globe, int column, int row)
{
    const float cosine = globe->rows[row].cosine;
    return (nt_xyz){cosine * globe->columns[column].cosine, cosine * globe->columns[column].sine,
                    globe->rows[row].sine};
}

NT_INLINE nt_xyz nt_centre_of(const nt_globe *globe, int cell)
{
    return nt_cell_centre(globe, cell % globe->raster.columns, cell / globe->raster.columns);
}

/* Where a place lies, in cells from the raster's corner. */
void nt_locate_on(const nt_globe *globe, nt_xyz place, float at[2]);
int nt_globe_cell(const nt_globe *globe, nt_xyz place);
float nt_value_under(const nt_globe *globe, const float *values, nt_xyz place);

/* A place that cells may be nearest to. Zeroed, it is none. */
typedef struct {
    float xyz[3];
    int32_t label;
} nt_site;

NT_INLINE nt_site nt_site_at(nt_xyz place, int label)
{
    return (nt_site){{place[0], place[1], place[2]}, label};
}

/* Given the cells that hold a site, and the rest zeroed, gives each cell the nearest. Sets
 * `distances`, unless it is NULL. */
void nt_spread_sites(const nt_globe *globe, nt_site *sites, float *distances);

#endif
