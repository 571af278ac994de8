/* Peaks, by non-maximum suppression: the samples that stand above all the others near them. */
#include "interval.h"
#include "layers.h"

#include <math.h>
#include <stdlib.h>

enum { RADIUS = NT_GRID_MARGIN };

/* How far the ground must fall on every side, in contour intervals: from any peak, and from one
 * that is more than a spot height on a plain. */
#define LEAST_DROP 0.005
#define SUMMIT_DROP 0.1

/* Of two equal samples, the first in the grid's order counts as the higher. */
static bool is_highest(const nt_grid *grid, int x, int y, int radius)
{
    const float top = grid->at[y][x];
    for (int row = y - radius; row <= y + radius; row++) {
        for (int column = x - radius; column <= x + radius; column++) {
            const float other = grid->at[row][column];
            if (other > top || (other == top && (row < y || (row == y && column < x)))) {
                return false;
            }
        }
    }
    return true;
}

/* The highest ground on the square at RADIUS, which any way down must cross. */
static float highest_pass(const nt_grid *grid, int x, int y)
{
    float pass = -INFINITY;
    for (int i = -RADIUS; i <= RADIUS; i++) {
        pass = fmaxf(pass, fmaxf(grid->at[y - RADIUS][x + i], grid->at[y + RADIUS][x + i]));
        pass = fmaxf(pass, fmaxf(grid->at[y + i][x - RADIUS], grid->at[y + i][x + RADIUS]));
    }
    return pass;
}

/* An islet that is too small to be drawn has no peak. */
static bool is_ashore(const nt_grid *grid, int x, int y, float sea_level)
{
    return fminf(fminf(grid->at[y][x - 1], grid->at[y][x + 1]),
                 fminf(grid->at[y - 1][x], grid->at[y + 1][x])) >= sea_level;
}

/* The listed peaks near the tile. Each takes the place of what the samples would make of it. */
typedef struct {
    size_t count;
    nt_mvt_point points[NT_MOST_PEAKS + NT_MAX_FEATURES];
} listed_peaks;

static bool add_listed(nt_vector_tile *tile, listed_peaks *near, nt_error *error)
{
    const nt_gazetteer *all = tile->gazetteer;
    for (int number = 1; all != NULL && number <= all->count; number++) {
        const nt_named_place *peak = &all->places[number];
        nt_summit summit;
        nt_mvt_point point;
        if (!nt_find_summit_in_tile(tile, peak, &summit, error)) {
            return false;
        }
        near->count +=
            peak->kind == NT_PLACE_PEAK &&
            nt_place_in_tile(tile->spec, summit.at, NT_PEAK_CLEARANCE, &near->points[near->count]);
        if (!isnan(summit.height) && nt_place_in_tile(tile->spec, summit.at, 0, &point)) {
            nt_mvt_add_path(&tile->mvt, &point, 1);
            nt_mvt_end_feature(
                &tile->mvt,
                (nt_mvt_value[]){{.number = nt_summit_elevation(tile->spec, summit.height)},
                                 {.number = false},
                                 {.string = peak->name},
                                 {.number = peak->id}});
        }
    }
    return true;
}

static bool is_listed(const listed_peaks *near, nt_mvt_point point)
{
    for (const nt_mvt_point *peak = near->points; peak < near->points + near->count; peak++) {
        if (abs(peak->x - point.x) < NT_PEAK_CLEARANCE &&
            abs(peak->y - point.y) < NT_PEAK_CLEARANCE) {
            return true;
        }
    }
    return false;
}

static bool add_peaks(nt_vector_tile *tile, nt_error *error)
{
    listed_peaks near = {0};
    if (!add_listed(tile, &near, error)) {
        return false;
    }
    const nt_spec *spec = tile->spec;
    const nt_grid *grid = &tile->grids.heights;
    const nt_interval interval = nt_contour_interval(spec);
    const float sea_level = nt_height_at(spec, 0);
    for (int y = RADIUS; y < NT_GRID_SIDE - RADIUS; y++) {
        for (int x = RADIUS; x < NT_GRID_SIDE - RADIUS; x++) {
            if (!is_highest(grid, x, y, 1) || !is_highest(grid, x, y, RADIUS) ||
                !is_ashore(grid, x, y, sea_level) ||
                (tile->grids.has_lakes && tile->grids.lakes.at[y][x] > 0)) {
                continue;
            }
            const double metres = nt_metres_at(spec, grid->at[y][x]);
            const double drop = metres - fmax(nt_metres_at(spec, highest_pass(grid, x, y)), 0);
            const nt_mvt_point point = {nt_grid_coordinate(x), nt_grid_coordinate(y)};
            if (drop >= nt_interval_times(interval, LEAST_DROP) && !is_listed(&near, point)) {
                const double rounded = round(metres * interval.denominator) / interval.denominator;
                nt_mvt_add_path(&tile->mvt, &point, 1);
                nt_mvt_end_feature(
                    &tile->mvt,
                    (nt_mvt_value[]){{.number = rounded},
                                     {.number = drop < nt_interval_times(interval, SUMMIT_DROP)},
                                     {.string = NULL},
                                     {.number = NAN}});
            }
        }
    }
    return true;
}

const nt_vector_kind nt_peak_features = {
    {"peak",
     "Summits, with their elevation in metres; a minor one is a spot height on gentle ground",
     NT_MVT_POINT,
     4,
     {{"elevation", NT_MVT_NUMBER},
      {"minor", NT_MVT_BOOLEAN},
      {"name", NT_MVT_STRING},
      {"id", NT_MVT_NUMBER}}},
    add_peaks,
};
