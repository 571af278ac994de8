/* From the floor, the continents and the belts to one height, with the sea at 0. */
#include "basins.h"
#include "planet.h"

/* What the planet's spare rasters hold meanwhile. */
enum {
    INLAND,   /* km inside the edge of the shelf */
    SHELF,    /* its width */
    PLATFORM, /* the height of the plains */
    SURFACE,  /* for nt_fill_basins */
};

/* Where the crust sags, the sea comes far over it. Where it stands high, it ends in an escarpment.
 */
static void lay_platforms(nt_planet *planet)
{
    const nt_globe *globe = &planet->fine;
    float(*spare)[NT_FINE_CELLS] = planet->spare;
    float *apron = spare[SURFACE];
    nt_fill_with_noise(planet, globe, NT_RAGGED_NOISE, spare[INLAND]);
    nt_fill_with_noise(planet, globe, NT_SAG_NOISE, spare[SHELF]);
    nt_fill_with_noise(planet, globe, NT_UPLAND_NOISE, spare[PLATFORM]);
    memcpy(apron, planet->relief, sizeof planet->relief);
    nt_blur(globe->raster, apron, NT_APRON_WIDTH / globe->km, NT_APRON_WIDTH / globe->km);
    NT_EACH_CELL(cell, column, row, globe) {
        const float ragged = spare[INLAND][cell];
        const float sag = nt_positive(spare[SHELF][cell] + NT_LEAST_SAG);
        const float high = nt_positive(1 + NT_UPLAND_SPREAD * spare[PLATFORM][cell] -
                                       NT_UPLAND_SAG * spare[SHELF][cell]);
        spare[INLAND][cell] =
            nt_coarse_value(planet, planet->inland, column, row) + NT_RAGGED_EDGE * ragged;
        spare[SHELF][cell] =
            NT_NARROW_SHELF + sag * nt_positive(NT_WIDE_SHELF * sag + NT_RAGGED_COAST * ragged);
        spare[PLATFORM][cell] = NT_LOWLAND + NT_UPLAND * high * high +
                                NT_TABLELAND * nt_eased_over(NT_TABLELAND_EDGE, high) +
                                NT_APRON * apron[cell];
    }
}

/* `out` km from a coast: its shelf, and then a slope down to the floor. */
static float offshore(float out, float shelf, float slope_width, float floor)
{
    const float down = (out - shelf) / slope_width;
    const float share = nt_between(nt_eased(down), nt_eased(down / NT_RISE_WIDTH), NT_RISE_SHARE);
    return out < shelf ? -NT_SHELF_DEPTH * out / shelf : nt_between(-NT_SHELF_DEPTH, floor, share);
}

/* With the continents grown by `gain` km all round. */
static float height_at(const nt_planet *planet, int cell, float gain)
{
    const float floor = planet->floor[cell];
    const float shelf = planet->spare[SHELF][cell];
    const float ashore = planet->spare[INLAND][cell] + gain - shelf;
    const float continent =
        ashore < 0 ? offshore(-ashore, shelf, NT_SLOPE_WIDTH, floor)
                   : planet->spare[PLATFORM][cell] * ashore / (ashore + NT_ESCARPMENT + shelf);
    const float front = nt_smaller(planet->results[NT_BELT_FRONT][cell], NT_ARC_SHELF);
    const float belt = offshore(-front, NT_ARC_SHELF, NT_ARC_SLOPE_WIDTH, floor);
    /* Ashore, a trench's side curves up, out of the way of any mountain. */
    const float trench = planet->trench[cell];
    const float side = -NT_TRENCH_SLOPE * trench * (1 + nt_positive(-trench) / NT_BELT_REACH);
    return nt_smaller(nt_larger(continent, belt) + planet->relief[cell], side);
}

/* The place that lies farthest from the continents, and is no volcano's or trench's. */
static nt_xyz find_ocean(const nt_planet *planet)
{
    int farthest = 0;
    float least = INFINITY;
    NT_EACH_CELL(cell, column, row, &planet->fine) {
        const float inland =
            planet->spare[INLAND][cell] + 10 * planet->results[NT_BELT_FRONT][cell];
        farthest = inland < least ? cell : farthest;
        least = nt_smaller(inland, least);
    }
    return nt_centre_of(&planet->fine, farthest);
}

static void lay_heights(nt_planet *planet, const nt_globe *globe, nt_xyz ocean, float gain,
                        float *heights)
{
    const int scale = NT_FINE_ROWS / globe->raster.rows;
    NT_EACH_CELL(cell, column, row, globe) {
        heights[cell] = height_at(planet, scale * (row * 2 * NT_FINE_ROWS + column), gain);
    }
    nt_fill_basins(globe, nt_globe_cell(globe, ocean), heights, planet->spare[SURFACE]);
}

static float share_below(const nt_globe *globe, const float *heights, float level)
{
    double share = 0;
    for (int row = 0; row < globe->raster.rows; row++) {
        int count = 0;
        for (int column = 0; column < globe->raster.columns; column++) {
            count += heights[row * globe->raster.columns + column] < level;
        }
        share += count * (double)globe->rows[row].cosine;
    }
    return (float)(share * M_PI_2 / nt_cell_count(globe->raster));
}

/* The coast crosses between two cells where a straight line through their heights does. */
static void measure_coast(nt_planet *planet)
{
    const nt_globe *globe = &planet->fine;
    const float *heights = planet->results[NT_CRUST_HEIGHT];
    float *distances = planet->results[NT_COAST_DISTANCE];
    NT_EACH_CELL(cell, column, row, globe) {
        planet->sites[cell] = (nt_site){0};
        for (int side = 0; side < 2; side++) {
            const int next = nt_cell_at(globe->raster, column + side, row + 1 - side);
            if ((heights[cell] < 0) != (heights[next] < 0)) {
                const nt_xyz coast = nt_centre_of(globe, cell) * fabsf(heights[next]) +
                                     nt_centre_of(globe, next) * fabsf(heights[cell]);
                planet->sites[cell] = nt_site_at(nt_unit(coast), 0);
            }
        }
    }
    nt_spread_sites(globe, planet->sites, distances);
    for (int cell = 0; cell < NT_FINE_CELLS; cell++) {
        distances[cell] = copysignf(distances[cell], heights[cell]);
    }
}

/* The ocean gets its share by two bisections: of the continents' size, which keeps their shelves;
 * and then, for what little is left, of the sea's level. */
void nt_find_heights(nt_planet *planet)
{
    float *heights = planet->results[NT_CRUST_HEIGHT];
    lay_platforms(planet);
    const nt_xyz ocean = find_ocean(planet);
    float gain = 0;
    for (int step = 1024; step >= 4; step /= 2) {
        lay_heights(planet, &planet->rough, ocean, gain, heights);
        gain += (float)(share_below(&planet->rough, heights, 0) > planet->ocean ? step : -step);
    }
    /* Finer cells may find a strait that those missed, and a whole sea behind it. */
    for (int more = 4, tries = 0; tries < 8; more *= 2, tries++) {
        lay_heights(planet, &planet->fine, ocean, gain += (float)more, heights);
        if (share_below(&planet->fine, heights, -NT_SHELF_DEPTH / 4) < planet->ocean) {
            break;
        }
        more += 16;
    }
    float level = 0;
    for (int step = 1024; step >= 1; step /= 2) {
        level += (float)(share_below(&planet->fine, heights, level) < planet->ocean ? step : -step);
    }
    for (int cell = 0; cell < NT_FINE_CELLS; cell++) {
        heights[cell] = nt_within(heights[cell] - level, NT_LOWEST_CRUST, NT_HIGHEST_CRUST);
    }
    measure_coast(planet);
}
