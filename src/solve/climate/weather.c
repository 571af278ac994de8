/* Latitude gives the open sea its belts of showers and storms. Land that heats in summer bends
 * them: air flows towards it from the equator, rises to its east and sinks to its west. Four winds
 * then carry that rain over the relief. */
#include "weather.h"
#include "simd/loops.h"
#include "tuning.h"
#include "wind.h"

#include <math.h>
#include <stdlib.h>

/* What depends on latitude alone. */
typedef struct {
    float cosine;
    float polar;           /* the sine squared */
    float north;           /* 1 in the north and -1 in the south, by way of 0 */
    float subtropics;      /* from 0 to 1 */
    float trades;          /* the share of showers that they bring */
    float showers, storms; /* mm a year on the open sea, were it as warm as the equator */
    float vapour;          /* the share of that which its air can hold */
    float chill;
} belt;

typedef struct {
    nt_raster raster;
    float cell;     /* km from one row to the next */
    float rim_land; /* the share of a plane's edges that is land */
    belt belts[NT_WEATHER_ROWS];
    float *heights, *plateau; /* km: of the ground, and of the country round it */
    float *inland;            /* the share of land nearby */
    float *heat;              /* that summer gives the air, in a wide neighbourhood */
    float *showers, *storms;  /* as in a belt, once land has bent them */
    float *humidity, *yield;  /* see wind.h */
    float memory[];
} solver;

enum { ARRAYS = 8, SIDE = NT_WEATHER_ROWS /* of a plane */ };

/* x near 0, levelling off at -1 and 1. */
static float saturate(float x)
{
    return x / sqrtf(1 + x * x);
}

static float fourth_power(float x)
{
    return (x * x) * (x * x);
}

static float bell(double x, double width)
{
    return (float)nt_exp2(-M_LOG2E * fmin(x * x / (width * width), 30));
}

static belt belt_at(double latitude)
{
    const nt_circle_point point = nt_turn(latitude / 360);
    const float polar = (float)(point.sine * point.sine);
    return (belt){
        .cosine = (float)fabs(point.cosine),
        .polar = polar,
        .north = saturate((float)latitude / NT_DOLDRUMS_WIDTH),
        .subtropics = bell(fabs(latitude) - NT_SUBTROPICS, NT_SUBTROPICS_WIDTH),
        .trades = NT_TRADES_SHARE * bell(latitude, NT_TRADES_WIDTH),
        .showers = NT_SHOWERS + NT_DOLDRUMS_RAIN * bell(latitude, NT_DOLDRUMS_WIDTH),
        .storms = NT_STORMS_RAIN * bell(fabs(latitude) - NT_STORMS, NT_STORMS_WIDTH),
        .vapour = (float)nt_exp2(-NT_POLAR_DRYING * polar),
        .chill = polar * nt_between(polar * polar, 1, NT_EVEN_COOLING),
    };
}

/* The mean round a plane, so many cells in from its edges. */
static float mean_of_rim(const float *values, int inset)
{
    const int last = SIDE - 1 - inset;
    double sum = 0;
    for (int i = inset; i <= last; i++) {
        sum += (double)values[inset * SIDE + i] + values[last * SIDE + i] +
               values[i * SIDE + inset] + values[i * SIDE + last];
    }
    return (float)(sum / (4 * (last - inset + 1)));
}

/* The share of a blur round a cell that falls on the plane. Deviations are in cells. */
static float share_on_plane(int column, int row, float east_west, float north_south)
{
    const float x = (float)column + 0.5F;
    const float y = (float)row + 0.5F;
    return (saturate(x / east_west) + saturate((SIDE - x) / east_west)) *
           (saturate(y / north_south) + saturate((SIDE - y) / north_south)) / 4;
}

/* Blurs over so many km. A wide plane goes on as its rim does, and a small one is an islet. */
static void spread(const solver *s, float *values, float east_west, float north_south)
{
    const float x = east_west / s->cell;
    const float y = north_south / s->cell;
    if (s->raster.is_sphere) {
        nt_blur(s->raster, values, x, y);
        return;
    }
    const float beyond = mean_of_rim(values, 0) * share_on_plane(SIDE / 2, SIDE / 2, x, y);
    nt_blur(s->raster, values, x, y);
    for (int at = 0; at < SIDE * SIDE; at++) {
        values[at] = nt_between(beyond, values[at], share_on_plane(at % SIDE, at / SIDE, x, y));
    }
}

/* Slopes are for each km. */
static float eastward_slope(const solver *s, const float *values, int column, int row)
{
    const float width = s->cell * (s->raster.is_sphere ? s->belts[row].cosine : 1);
    return (values[nt_cell_at(s->raster, column + 1, row)] -
            values[nt_cell_at(s->raster, column - 1, row)]) /
           (2 * width);
}

static float poleward_slope(const solver *s, const float *values, int column, int row)
{
    return (values[nt_cell_at(s->raster, column, row - 1)] -
            values[nt_cell_at(s->raster, column, row + 1)]) *
           s->belts[row].north / (2 * s->cell);
}

static void survey_land(solver *s, const float *ground)
{
    for (int at = 0; at < nt_cell_count(s->raster); at++) {
        const belt *b = &s->belts[at / s->raster.columns];
        const float height = nt_within(ground[at] / 1000, NT_SEA_HEIGHT, NT_HIGHEST_GROUND);
        const float summer = 2 * b->cosine * sqrtf(b->polar);
        s->heights[at] = s->plateau[at] = height;
        s->inland[at] = height > NT_SEA_HEIGHT ? 1 : 0;
        s->heat[at] = s->inland[at] * summer * (1 + height / NT_HEATING_HEIGHT);
    }
    s->rim_land = s->raster.is_sphere ? 0 : mean_of_rim(s->inland, 0);
    spread(s, s->plateau, NT_PLATEAU_SPREAD, NT_PLATEAU_SPREAD);
    spread(s, s->inland, NT_INLAND_SPREAD, NT_INLAND_SPREAD);
    spread(s, s->heat, NT_HEAT_SPREAD, NT_HEAT_SPREAD / 2);
}

/* The factor by which rising air adds to rain. Sinking air takes as much away. */
static float gain_from(float ascent)
{
    const float change = NT_GREATEST_CHANGE * saturate(ascent);
    return (1 + change) / (1 - change);
}

static void circulate(const solver *s, int column, int row)
{
    const belt *b = &s->belts[row];
    const int at = row * s->raster.columns + column;
    const float monsoon = NT_MONSOON * b->cosine * poleward_slope(s, s->heat, column, row);
    const float descent = NT_DESCENT * eastward_slope(s, s->heat, column, row);
    const float convection = NT_SUMMER_CONVECTION * b->polar * b->cosine * s->inland[at];
    s->showers[at] = b->showers * gain_from(b->subtropics * (monsoon - descent) + convection);
    s->storms[at] = b->storms * gain_from(monsoon);

    /* Wet land gives its rain back to the air, and dry land has none to give. */
    const float wet = (s->showers[at] + s->storms[at]) / NT_WETTING_RAIN;
    const float recycled = 1 - 1 / (1 + fourth_power(wet));
    /* Even a little sea nearby keeps the air moist. */
    const float remote = fourth_power(s->inland[at] * s->inland[at]);
    s->humidity[at] =
        s->heights[at] > NT_SEA_HEIGHT ? recycled * (1 - NT_INLAND_DRYING * remote) : 1;
}

/* Storms ride the westerlies. Showers come on the trades, or else from the equator. */
static void add_rain(const solver *s, nt_wind wind, float *rain)
{
    const nt_wind_ground ground = {s->raster, s->cell, s->heights, s->humidity};
    nt_blow(&ground, wind, wind == NT_FROM_WEST ? 1 : NT_SHOWERS_FORCING, s->yield);
    const float *source = wind == NT_FROM_WEST ? s->storms : s->showers;
    for (int row = 0; row < s->raster.rows; row++) {
        const belt *b = &s->belts[row];
        const float shares[] = {[NT_FROM_WEST] = 1,
                                [NT_FROM_EAST] = b->trades,
                                [NT_FROM_NORTH] = (1 - b->trades) * (1 - b->north) / 2,
                                [NT_FROM_SOUTH] = (1 - b->trades) * (1 + b->north) / 2};
        NT_EACH_AT_ONCE(at, row * s->raster.columns, (row + 1) * s->raster.columns) {
            rain[at] += b->vapour * shares[wind] * source[at] * s->yield[at];
        }
    }
}

static float chill_at(const solver *s, int column, int row, float rain)
{
    const belt *b = &s->belts[row];
    const int at = row * s->raster.columns + column;
    const float winter = NT_INLAND_CHILL * s->inland[at];
    const float west_coast = NT_WEST_COAST_WARMTH * eastward_slope(s, s->inland, column, row);
    const float desert =
        NT_DESERT_WARMTH * s->inland[at] * NT_WETTING_RAIN / (NT_WETTING_RAIN + rain);
    const float plateau = NT_PLATEAU_WARMTH * s->plateau[at];
    /* The cosine also keeps east and west from meeting at a pole. */
    return b->chill + b->polar * b->cosine * (winter - west_coast) -
           (1 - b->polar) * (desert + plateau);
}

static float clear_of_edges(int cell)
{
    return nt_eased(nt_smaller((float)cell, (float)(SIDE - 1 - cell)) / NT_EDGE_CELLS);
}

/* A plane's edges get one value, which holds beyond them: the open sea's; or where land goes on,
 * that of the land, so that the square does not show. */
static void fade_edges(const solver *s, float *values, float at_sea)
{
    const float beyond = nt_between(at_sea, mean_of_rim(values, NT_EDGE_CELLS), s->rim_land);
    for (int at = 0; at < SIDE * SIDE; at++) {
        const float within = clear_of_edges(at % SIDE) * clear_of_edges(at / SIDE);
        values[at] = nt_between(beyond, values[at], within);
    }
}

static void solve(solver *s, const nt_weather *weather)
{
    const int count = nt_cell_count(s->raster);
    const int columns = s->raster.columns;
    survey_land(s, weather->ground);
    for (int at = 0; at < count; at++) {
        circulate(s, at % columns, at / columns);
        weather->rain[at] = 0;
    }
    for (nt_wind wind = NT_FROM_WEST; wind <= NT_FROM_SOUTH; wind++) {
        add_rain(s, wind, weather->rain);
    }
    nt_blur(s->raster, weather->rain, NT_DRIFT_CELLS, NT_DRIFT_CELLS);
    for (int at = 0; at < count; at++) {
        weather->rain[at] = nt_within(weather->rain[at], 0, NT_GREATEST_RAINFALL);
        weather->chill[at] = nt_within(chill_at(s, at % columns, at / columns, weather->rain[at]),
                                       NT_LEAST_CHILL, NT_GREATEST_CHILL);
    }
    if (!s->raster.is_sphere) {
        const belt *sea = &s->belts[0];
        fade_edges(s, weather->rain, sea->vapour * (sea->showers + sea->storms));
        fade_edges(s, weather->chill, sea->chill);
    }
}

bool nt_solve_weather(const nt_weather *weather)
{
    const nt_raster raster = weather->raster;
    const int count = nt_cell_count(raster);
    solver *s = malloc(sizeof *s + ARRAYS * (size_t)count * sizeof(float));
    if (s == NULL) {
        return false;
    }
    float **const arrays[ARRAYS] = {&s->heights, &s->plateau, &s->inland,   &s->heat,
                                    &s->showers, &s->storms,  &s->humidity, &s->yield};
    for (int i = 0; i < ARRAYS; i++) {
        *arrays[i] = &s->memory[i * count];
    }
    s->raster = raster;
    s->cell =
        (float)((raster.is_sphere ? NT_MODEL_EQUATOR : weather->width / 1000) / raster.columns);
    for (int row = 0; row < raster.rows; row++) {
        s->belts[row] =
            belt_at(raster.is_sphere ? 90 - 180 * (row + 0.5) / raster.rows : weather->latitude);
    }
    solve(s, weather);
    free(s);
    return true;
}
