/* Floods everything, and lets it drain: Planchon and Darboux (2002). */
#include "basins.h"
#include "planet.h"

/* The lowest that a cell may be, to drain to one that is `km` away. The sea asks for nothing. */
NT_INLINE float above_outlet(float outlet, float km)
{
    return outlet < 0 ? NT_LOWEST_CRUST : outlet + NT_SEDIMENT_GRADE * km;
}

/* Lowers each cell of a row to what drains to the row before, or either way along its own. */
static bool drain_row(const nt_globe *globe, const float *heights, float *surface, int row,
                      int before)
{
    const int count = globe->raster.columns;
    const float width = globe->km * globe->rows[row].cosine;
    float *own = &surface[row * count];
    bool has_changed = false;
    for (int k = 0; k < 2 * count; k++) {
        const int i = k < count ? k : 2 * count - 1 - k;
        const float ground = heights[row * count + i];
        if (own[i] > ground) {
            const float beside = own[(k < count ? i - 1 : i + 1) & (count - 1)];
            const float level =
                nt_larger(ground, nt_smaller(above_outlet(beside, width),
                                             above_outlet(surface[before * count + i], globe->km)));
            has_changed |= level < own[i] - 1;
            own[i] = nt_smaller(own[i], level);
        }
    }
    return has_changed;
}

void nt_fill_basins(const nt_globe *globe, int ocean, float *heights, float *surface)
{
    const int rows = globe->raster.rows;
    const int count = nt_cell_count(globe->raster);
    for (int cell = 0; cell < count; cell++) {
        surface[cell] = INFINITY;
    }
    surface[ocean] = nt_smaller(heights[ocean], -1);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int row = 1; row < rows; row++) {
            has_changed |= drain_row(globe, heights, surface, row, row - 1);
        }
        for (int row = rows - 2; row >= 0; row--) {
            has_changed |= drain_row(globe, heights, surface, row, row + 1);
        }
    }
    for (int cell = 0; cell < count; cell++) {
        if (surface[cell] > heights[cell]) {
            heights[cell] = nt_between(nt_positive(heights[cell]), surface[cell], NT_FILL);
        }
    }
}
