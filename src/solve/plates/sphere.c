#include "sphere.h"

void nt_globe_init(nt_globe *globe, int rows)
{
    globe->raster = (nt_raster){2 * rows, rows, true};
    globe->km = (float)M_PI * NT_PLANET_RADIUS / (float)rows;
    for (int i = 0; i < 2 * rows; i++) {
        const nt_circle_point longitude = nt_turn((i + 0.5) / (2 * rows) - 0.5);
        const nt_circle_point latitude = nt_row_latitude(globe->raster, i / 2);
        globe->columns[i].cosine = (float)longitude.cosine;
        globe->columns[i].sine = (float)longitude.sine;
        globe->rows[i / 2].cosine = (float)latitude.cosine;
        globe->rows[i / 2].sine = (float)latitude.sine;
    }
}

void nt_locate_on(const nt_globe *globe, nt_xyz place, float at[2])
{
    const nt_doubles angles =
        nt_atan2_doubles((nt_doubles){place[1], sqrtf(place[0] * place[0] + place[1] * place[1])},
                         (nt_doubles){place[0], place[2]});
    at[0] = (float)(angles[0] * M_1_PI + 1) * (float)globe->raster.rows;
    at[1] = (float)(angles[1] * M_1_PI) * (float)globe->raster.rows;
}

int nt_globe_cell(const nt_globe *globe, nt_xyz place)
{
    float at[2];
    nt_locate_on(globe, place, at);
    return nt_cell_at(globe->raster, (int)at[0], (int)at[1]);
}

float nt_value_under(const nt_globe *globe, const float *values, nt_xyz place)
{
    float at[2];
    nt_locate_on(globe, place, at);
    return nt_interpolate(globe->raster, values, at[0], at[1]);
}

/* ---- The nearest site: Danielsson's vector distance transform (1980), on the sphere ---- */

NT_INLINE nt_xyz place_of(nt_site site)
{
    return (nt_xyz){site.xyz[0], site.xyz[1], site.xyz[2]};
}

NT_INLINE float squared_distance(nt_xyz place, nt_site site)
{
    const nt_xyz way = place - place_of(site);
    return nt_dot(place_of(site), place_of(site)) > 0 ? nt_dot(way, way) : 4;
}

/* Each cell of a row looks at the one beside it in the row before, and then each way round, for as
 * far past the seam as that changes anything. */
static void sweep_row(const nt_globe *globe, nt_site *sites, int row, int before)
{
    const int count = globe->raster.columns;
    nt_site *own = &sites[row * count];
    nt_xyz centres[NT_MAX_RASTER_SIDE];
    float least[NT_MAX_RASTER_SIDE];
    for (int i = 0; i < count; i++) {
        const nt_site other = sites[nt_cell_at(globe->raster, i, before)];
        centres[i] = nt_cell_centre(globe, i, row);
        least[i] = squared_distance(centres[i], own[i]);
        const float distance = squared_distance(centres[i], other);
        own[i] = distance < least[i] ? other : own[i];
        least[i] = nt_smaller(distance, least[i]);
    }
    for (int step = -1; step <= 1; step += 2) {
        bool has_changed = true;
        for (int k = 0, from = 0; k < count || has_changed; k++) {
            const int i = (from + step) & (count - 1);
            const float distance = squared_distance(centres[i], own[from]);
            if ((has_changed = distance < least[i])) {
                own[i] = own[from];
                least[i] = distance;
            }
            from = i;
        }
    }
}

/* Down, up and down again, since the way to a site may bend towards either pole. */
void nt_spread_sites(const nt_globe *globe, nt_site *sites, float *distances)
{
    const int rows = globe->raster.rows;
    for (int pass = 0; pass < 3; pass++) {
        for (int i = 0; i < rows; i++) {
            const int row = pass == 1 ? rows - 1 - i : i;
            sweep_row(globe, sites, row, pass == 1 ? row + 1 : row - 1);
        }
    }
    if (distances != NULL) {
        NT_EACH_CELL(cell, column, row, globe) {
            distances[cell] =
                NT_PLANET_RADIUS *
                sqrtf(squared_distance(nt_cell_centre(globe, column, row), sites[cell]));
        }
    }
}
