/* From the rain map to pixels, through a quadratic B-spline. */
#include "drainage/coverage.h"
#include "drainage/spline.h"
#include "rain_map.h"

typedef struct {
    const nt_land *land;
    double latitude;
} rain_recipe;

static bool build(void *context, void *entry, nt_error *error)
{
    const rain_recipe *recipe = context;
    return nt_solve_rain(recipe->land, recipe->latitude, entry, error);
}

/* In cells from the border's start. The outermost cell of that is only ever a neighbour. */
NT_INLINE double cells_along(double at)
{
    const double cells = at * NT_RAIN_SIDE + NT_RAIN_BORDER;
    return cells < 1 ? 1 : cells > NT_RAIN_STRIDE - 1.5 ? NT_RAIN_STRIDE - 1.5 : cells;
}

/* Finds each pixel's cell, and how far across that it lies. */
static void locate_row(const nt_map_points *map, int first, bool wraps, int32_t cells[NT_BLOCK],
                       float fractions[2][NT_BLOCK])
{
    NT_EACH_AT_ONCE(i, 0, NT_BLOCK) {
        const double u = map->at[0][first + i];
        const double turns = (u - 0.5 + NT_DOUBLE_ROUNDER) - NT_DOUBLE_ROUNDER;
        const double x = cells_along(u - wraps * turns);
        const double y = cells_along(map->at[1][first + i]);
        cells[i] = (int32_t)y * NT_RAIN_STRIDE + (int32_t)x;
        fractions[0][i] = (float)(x - (int32_t)x);
        fractions[1][i] = (float)(y - (int32_t)y);
    }
}

static void read_row(const nt_rain_map *rain, const nt_map_points *map, int first, bool wraps,
                     nt_samples *out)
{
    int32_t cells[NT_BLOCK];
    float fractions[2][NT_BLOCK];
    locate_row(map, first, wraps, cells, fractions);
    NT_EACH_AT_ONCE(i, 0, NT_BLOCK) {
        const nt_sloped found =
            nt_turn_to_block(map, first + i,
                             nt_spline_at(rain->at, cells[i], NT_RAIN_STRIDE, fractions[0][i],
                                          fractions[1][i], NT_RAIN_SIDE));
        out->channels[0].at[first + i] = found.value;
        out->channels[1].at[first + i] = found.du;
        out->channels[2].at[first + i] = found.dv;
    }
}

bool nt_rain_on_pixels(nt_store_user store, const void **kept, const nt_land *land, double latitude,
                       const nt_land_pixels *pixels, nt_samples *out, nt_error *error)
{
    const nt_store_key key = nt_sheet_key(land, (nt_sheet_address){0});
    rain_recipe recipe = {land, latitude};
    const nt_rain_map *rain = nt_store_build(store, &key, sizeof *rain, build, &recipe, error);
    for (int row = pixels->rows.first; rain != NULL && row < pixels->rows.end; row++) {
        read_row(rain, pixels->map, row * NT_BLOCK, land->ground.surface == NT_SPHERE, out);
    }
    nt_store_release(store.store, *kept);
    *kept = rain;
    return rain != NULL;
}
