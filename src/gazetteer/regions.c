/* Continents, islands, seas, lakes and ranges. Each is a hill of some measure: the distance from a
 * shore, or the height above the land around. */
#include "survey.h"

#include <stdlib.h>
#include <string.h>

#define LEAST_CONTINENT 0.01      /* share of the surface: Australia has 1.5%, and Greenland 0.4% */
#define LEAST_FLAT_CONTINENT 2e12 /* m² as well, on a plane */
#define LEAST_AREA 5000.0 /* m² of any region, or 100 cells: a puddle or a rock has no name */

/* Ranges stand out from a blur of this many metres, within these cells. */
#define RANGE_SURROUNDS 1000.0
enum { LEAST_SURROUNDS = 5, MOST_SURROUNDS = 60 };
#define RANGE_SMOOTHING 0.25F /* of that blur: it hides single ridges */
#define RANGE_VALLEYS 2.0F    /* times their depth counts as height: a plateau is no range */
#define RANGE_FOOT 0.07F      /* of the boldest range's height above its surrounds */
#define LOW_RANGE 0.1F        /* of that, above the foot */

typedef struct {
    nt_place_kind kind;
    nt_overlay_id overlay;
    size_t most;
    float pass_share; /* see nt_divide_hills */
    int least_cells;
} region_rule;

/* A strait parts two seas if it is this much narrower than the lesser. */
static const region_rule seas = {NT_PLACE_SEA, NT_ON_SURFACE, NT_MOST_SEAS, 0.8F, 12};
static const region_rule lands = {NT_PLACE_ISLAND, NT_ON_SURFACE, NT_MOST_LANDS, 0, 3};
static const region_rule lakes = {NT_PLACE_LAKE, NT_ON_LAKES, NT_MOST_LAKES, 0, 2};

/* ---- From hills to places ---- */

/* Sums over a region's cells, of their offsets from its heart and the products of those. */
typedef struct {
    double count, x, y, xx, xy, yy;
} moments;

static void add_cell(const nt_gazetteer *all, nt_named_place *region, moments *sums, int cell)
{
    const int row = cell / NT_SURVEY_SIDE;
    const double x = nt_east_of(all, region->at[0], (cell % NT_SURVEY_SIDE + 0.5) / NT_SURVEY_SIDE);
    const double y = (row + 0.5) / NT_SURVEY_SIDE - region->at[1];
    *sums = (moments){sums->count + 1,  sums->x + x,      sums->y + y,
                      sums->xx + x * x, sums->xy + x * y, sums->yy + y * y};
    nt_widen_box(&region->box, (double[]){region->at[0] + x, region->at[1] + y});
}

/* Its long axis is the principal one of its cells. */
static void finish_region(nt_named_place *region, moments sums)
{
    const double xx = sums.xx - sums.x * sums.x / sums.count;
    const double xy = sums.xy - sums.x * sums.y / sums.count;
    const double yy = sums.yy - sums.y * sums.y / sums.count;
    region->angle = round(atan2(2 * xy, xx - yy) * 90 / M_PI);
    region->span = sqrt(sums.count) / NT_SURVEY_SIDE;
    for (int axis = 0; axis < 2; axis++) {
        region->box.low[axis] -= 0.5 / NT_SURVEY_SIDE;
        region->box.high[axis] += 0.5 / NT_SURVEY_SIDE;
    }
}

/* Adds a place for each of the largest hills, and leaves its number in `counts` at its top. */
static bool add_largest(nt_survey *survey, const region_rule *rule, nt_error *error)
{
    float *areas = memset(survey->spare, 0, sizeof survey->spare);
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        if (survey->links[i] >= 0) {
            areas[survey->links[i]] += nt_size_of_cell(survey, i) * nt_size_of_cell(survey, i);
        }
    }
    const double width = survey->spec->world->width;
    const double least_area = fmin(LEAST_AREA / (width * width), 100.0 / NT_SURVEY_CELLS);
    nt_buffer list = {0};
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        if (survey->links[i] == i && survey->counts[i] >= rule->least_cells &&
            areas[i] >= least_area) {
            nt_append(&list, &(nt_candidate){i, areas[i]}, sizeof(nt_candidate));
        }
        survey->counts[i] = 0;
    }
    const size_t count = nt_rank_candidates(&list, rule->most);
    const nt_candidate *ranked = (const void *)list.data;
    for (size_t k = 0; k < count; k++) {
        nt_add_place(survey->all, rule->kind, ranked[k].cell);
        survey->counts[ranked[k].cell] = survey->all->count;
    }
    free(list.data);
    return !list.failed || nt_fail_memory(error);
}

static bool add_regions(nt_survey *survey, const float *values, const region_rule *rule,
                        nt_error *error)
{
    nt_gazetteer *all = survey->all;
    const int first = all->count + 1;
    moments sums[NT_MOST_LANDS] = {0};
    nt_divide_hills(survey, values, rule->pass_share, rule->least_cells);
    if (!add_largest(survey, rule, error)) {
        return false;
    }
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        const int number = survey->links[i] >= 0 ? survey->counts[survey->links[i]] : 0;
        if (number > 0) {
            all->owners[rule->overlay][i] = (uint16_t)number;
            all->places[number].size += nt_size_of_cell(survey, i) * nt_size_of_cell(survey, i);
            add_cell(all, &all->places[number], &sums[number - first], i);
        }
    }
    for (int number = first; number <= all->count; number++) {
        finish_region(&all->places[number], sums[number - first]);
    }
    return true;
}

/* ---- Land and water ---- */

/* From each cell of some classes to the nearest of another, or to the map's edge; and 0 in the
 * others. A chamfer transform: it sweeps down and then up, each row twice for the antimeridian. */
static void measure_from_shores(nt_survey *survey, nt_cell_class first, nt_cell_class last)
{
    float *distances = survey->values;
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        distances[i] = survey->classes[i] >= first && survey->classes[i] <= last ? INFINITY : 0;
    }
    for (int way = 1; way >= -1; way -= 2) {
        const int behind[4][2] = {{-way, 0}, {0, -way}, {-1, -way}, {1, -way}};
        for (int step = 0; step < 2 * NT_SURVEY_CELLS; step++) {
            const int index = step / (2 * NT_SURVEY_SIDE) * NT_SURVEY_SIDE + step % NT_SURVEY_SIDE;
            const int cell = way > 0 ? index : NT_SURVEY_CELLS - 1 - index;
            for (int k = 0; distances[cell] > 0 && k < 4; k++) {
                const int other = nt_cell_beside(survey->all, cell, behind[k][0], behind[k][1]);
                const float far = (other >= 0 ? distances[other] : 0) +
                                  nt_size_of_cell(survey, cell) * (k < 2 ? 1 : (float)M_SQRT2);
                distances[cell] = far < distances[cell] ? far : distances[cell];
            }
        }
    }
}

static void find_continents(nt_gazetteer *all, double width)
{
    const double least = all->wraps ? LEAST_CONTINENT / M_PI
                                    : fmax(LEAST_CONTINENT, LEAST_FLAT_CONTINENT / (width * width));
    for (int number = 1; number <= all->count; number++) {
        if (all->places[number].kind == NT_PLACE_ISLAND && all->places[number].size >= least) {
            all->places[number].kind = NT_PLACE_CONTINENT;
        }
    }
}

/* A small region's cells are all on its shore. Its heart should be the one that is surest to belong
 * to it close up: that with the most of `measure`, up to `enough`. */
static void favour(float *distances, const float *measure, float enough)
{
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        distances[i] *= 1 + fminf(fabsf(measure[i]) / enough, 1) / 2;
    }
}

/* `spare` still holds each cell's share of lake. */
static bool add_land_and_water(nt_survey *survey, nt_error *error)
{
    const float well_ashore = 0.002F; /* in h */
    measure_from_shores(survey, NT_CELL_LAKE, NT_CELL_LAKE);
    favour(survey->values, survey->spare, 1);
    if (!add_regions(survey, survey->values, &lakes, error)) {
        return false;
    }
    measure_from_shores(survey, NT_CELL_SEA, NT_CELL_SEA);
    if (!add_regions(survey, survey->values, &seas, error)) {
        return false;
    }
    measure_from_shores(survey, NT_CELL_LAND, NT_CELL_LAKE);
    favour(survey->values, survey->heights, well_ashore);
    const bool ok = add_regions(survey, survey->values, &lands, error);
    find_continents(survey->all, survey->spec->world->width);
    return ok;
}

/* ---- Ranges ---- */

static bool add_ranges(nt_survey *survey, nt_error *error)
{
    const nt_raster raster = {NT_SURVEY_SIDE, NT_SURVEY_SIDE, false};
    const double cells = RANGE_SURROUNDS * NT_SURVEY_SIDE / survey->spec->world->width;
    const float wide = (float)fmin(fmax(cells, LEAST_SURROUNDS), MOST_SURROUNDS);
    float *relief = survey->values;
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        const float incision = fmaxf(survey->undrained[i] - survey->heights[i], 0);
        relief[i] = survey->spare[i] = fmaxf(survey->undrained[i], 0) + RANGE_VALLEYS * incision;
    }
    nt_blur(raster, relief, RANGE_SMOOTHING * wide, RANGE_SMOOTHING * wide);
    nt_blur(raster, survey->spare, wide, wide);
    float boldest = 0;
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        relief[i] = survey->classes[i] == NT_CELL_SEA ? 0 : relief[i] - survey->spare[i];
        boldest = fmaxf(boldest, relief[i]);
    }
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        relief[i] -= RANGE_FOOT * boldest;
    }
    const region_rule ranges = {NT_PLACE_RANGE, NT_ON_RANGES, NT_MOST_RANGES, 0.35F,
                                (int)(wide * wide)};
    const int first = survey->all->count + 1;
    const bool ok = add_regions(survey, relief, &ranges, error);
    for (nt_named_place *range = &survey->all->places[first];
         range <= &survey->all->places[survey->all->count]; range++) {
        range->is_low = relief[range->cell] < LOW_RANGE * boldest;
        range->span /= range->is_low ? 2 : 1;
    }
    return ok;
}

bool nt_find_regions(nt_survey *survey, nt_error *error)
{
    return (!survey->spec->world->atmosphere || add_land_and_water(survey, error)) &&
           add_ranges(survey, error);
}
