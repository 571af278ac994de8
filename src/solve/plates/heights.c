/* From the floor, the continents and the belts to one height, with the sea at 0. */
#include "planet.h"

typedef struct {
    const nt_planet *planet;
    const float *inland; /* km inside the edge of the shelf */
    const float *shelf;  /* its width */
    const float *platform; /* the height of the plains */
} crust;

/* From the floor up to the edge of a shelf, which lies `out` km away: a slope, over a rise of mud. */
static float slope_up(float floor, float out, float width)
{
    const float share = 0.72F * nt_eased(1 - out / width) + 0.28F * nt_eased(1 - out / (3.5F * width));
    return nt_between(floor, -NT_SHELF_DEPTH, share);
}

/* With every coast moved `gain` km out to sea. */
static float height_at(const crust *all, int cell, float gain)
{
    const nt_planet *planet = all->planet;
    const float inland = all->inland[cell] + gain;
    const float ashore = inland - all->shelf[cell];
    const float front = planet->results[NT_BELT_FRONT][cell];
    const float floor = planet->floor[cell];
    const float continent =
        inland < 0 ? slope_up(floor, -inland, NT_SLOPE_WIDTH)
        : ashore < 0 ? -NT_SHELF_DEPTH * -ashore / (inland - ashore)
                     : all->platform[cell] * ashore / (ashore + NT_COASTAL_PLAIN + all->shelf[cell]);
    const float belt = front > -20 ? nt_smaller(front, 20) * (NT_SHELF_DEPTH / 20) : nt_between(floor, -NT_SHELF_DEPTH, 0.6F * nt_eased(1 + (front + 20) / 110) + 0.4F * nt_eased(1 + (front + 20) / (NT_BELT_REACH - 20)));
    const float height = nt_larger(continent, belt) + planet->relief[cell];
    const float trench = planet->trench[cell];
    return trench > 0 ? nt_smaller(height, -NT_TRENCH_SLOPE * trench) : nt_smaller(height, trench * trench * 0.2F - trench * 30);
}

/* Of a sample of the cells: `heights`, or else those that `gain` gives. */
static float share_below(const crust *all, const float *heights, float level, float gain)
{
    float below = 0;
    float whole = 0;
    for (int cell = 0; cell < NT_FINE_CELLS; cell += 29) {
        const float area = all->planet->fine.rows[cell / (2 * NT_FINE_ROWS)].cosine;
        below += (heights != NULL ? heights[cell] : height_at(all, cell, gain)) < level ? area : 0;
        whole += area;
    }
    return below / whole;
}

/* Lowers each cell of a row to what can drain to the row before, or along its own. */
static bool drain_row(const nt_globe *globe, const float *heights, float *surface, int row, int before)
{
    const int count = globe->raster.columns;
    const float rise = NT_SEDIMENT_GRADE * globe->km;
    const float *above = &surface[before * count];
    float *own = &surface[row * count];
    bool has_changed = false;
    for (int k = 0, from = count - 1; k < 2 * count; k++) {
        const int i = k < count ? k : 2 * count - 1 - k;
        const float outlet = nt_smaller(above[i] < 0 ? above[i] : above[i] + rise, own[from] < 0 ? own[from] : own[from] + rise * globe->rows[row].cosine);
        const float level = nt_larger(heights[row * count + i], outlet < 0 ? NT_LOWEST_CRUST : outlet);
        has_changed |= level < own[i] - 1;
        own[i] = nt_smaller(own[i], level);
        from = k == count - 1 ? 0 : i;
    }
    return has_changed;
}

/* Rivers fill hollows, and seas that are cut off, to plains: Planchon and Darboux (2002). */
static void fill_basins(nt_planet *planet, float *heights, float *surface)
{
    const nt_globe *globe = &planet->fine;
    float farthest = 0;
    for (int cell = 0; cell < NT_COARSE_CELLS; cell++) {
        farthest = nt_smaller(farthest, planet->inland[cell]);
    }
    NT_EACH_CELL(cell, column, row, globe) {
        const bool is_ocean = heights[cell] < 0 && planet->inland[row / 2 * NT_FINE_ROWS + column / 2] <= nt_larger(-NT_OPEN_OCEAN, 0.7F * farthest);
        surface[cell] = is_ocean ? heights[cell] : NT_HIGHEST_CRUST;
    }
    int passes = 0;
    for (bool has_changed = true; has_changed && passes < 8; passes++) {
        has_changed = false;
        for (int row = 1; row < NT_FINE_ROWS; row++) {
            has_changed |= drain_row(globe, heights, surface, row, row - 1);
        }
        for (int row = NT_FINE_ROWS - 2; row >= 0; row--) {
            has_changed |= drain_row(globe, heights, surface, row, row + 1);
        }
    }
#ifdef DEBUG
    printf("passes %d ", passes);
#endif
    for (int cell = 0; cell < NT_FINE_CELLS; cell++) {
        heights[cell] = surface[cell] > heights[cell] ? nt_between(nt_positive(heights[cell]), surface[cell], NT_FILL) : heights[cell];
    }
}

void nt_find_heights(nt_planet *planet)
{
    const nt_globe *globe = &planet->fine;
    float *inland = planet->spare[0];
    float *shelf = planet->spare[1];
    float *platform = planet->spare[2];
    float *heights = planet->results[NT_CRUST_HEIGHT];
    nt_fill_with_noise(planet, globe, 1300, 0.6F, inland);
    nt_fill_with_noise(planet, globe, 4500, 0.55F, shelf);
    nt_fill_with_noise(planet, globe, 3000, 0.55F, platform);
    memcpy(heights, planet->relief, sizeof planet->relief);
    nt_blur(globe->raster, heights, 10, 10);
    NT_EACH_CELL(cell, column, row, globe) {
        const float low = nt_positive(0.6F - shelf[cell]);
        const float high = nt_positive(1.5F + 0.75F * platform[cell] + 0.5F * shelf[cell]);
        const float ragged = inland[cell];
        inland[cell] = nt_coarse_value(planet, planet->inland, column, row) + 25 * ragged;
        shelf[cell] = nt_larger(50 + 190 * low * low + 170 * low * ragged - 50 * low * platform[cell], 25);
        platform[cell] = 130 + 110 * high * high + 0.45F * heights[cell];
    }
    const crust all = {planet, inland, shelf, platform};
    float gain = 0;
    for (float step = 2048; step > 1; step /= 2) {
        gain += share_below(&all, NULL, 0, gain) > planet->ocean ? step : -step;
    }
    for (int cell = 0; cell < NT_FINE_CELLS; cell++) {
        heights[cell] = nt_within(height_at(&all, cell, gain), NT_LOWEST_CRUST, NT_HIGHEST_CRUST);
    }
    fill_basins(planet, heights, inland);
    float level = 0;
    for (float step = 256; step > 0.2F; step /= 2) {
        level += share_below(&all, heights, level, 0) < planet->ocean ? step : -step;
    }
    for (int cell = 0; cell < NT_FINE_CELLS; cell++) {
        heights[cell] = nt_within(heights[cell] - level, NT_LOWEST_CRUST, NT_HIGHEST_CRUST);
    }
#ifdef DEBUG
    printf("gain %.0f level %.0f ", gain, level);
#endif
}
