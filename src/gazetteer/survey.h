/* A gazetteer in the making, and the steps that make it. */
#ifndef NOISETILE_GAZETTEER_SURVEY_H
#define NOISETILE_GAZETTEER_SURVEY_H

#include "gazetteer.h"

#include <math.h>

typedef enum { NT_CELL_LAND, NT_CELL_LAKE, NT_CELL_SEA } nt_cell_class;

typedef float nt_survey_floats[NT_SURVEY_CELLS];
typedef int32_t nt_survey_integers[NT_SURVEY_CELLS];

typedef struct {
    nt_sampler *sampler;
    const nt_spec *spec;
    nt_gazetteer *all;
    float cell_size[NT_SURVEY_SIDE]; /* on the ground, in each row */
    /* Above the sea; or where there is none, above the lowest ground. */
    nt_survey_floats heights, undrained;
    float datum; /* the h from which they count */
    uint8_t classes[NT_SURVEY_CELLS];

    /* Each step uses these as it likes. */
    nt_survey_floats values, spare;
    nt_survey_integers order, links, counts;
} nt_survey;

/* ---- Cells ---- */

/* Its index; or -1, off the map. */
static inline int nt_survey_cell(const nt_gazetteer *all, int64_t column, int64_t row)
{
    column &= all->wraps ? NT_SURVEY_SIDE - 1 : -1;
    return (uint64_t)(column | row) < NT_SURVEY_SIDE ? (int)(row * NT_SURVEY_SIDE + column) : -1;
}

static inline int nt_cell_beside(const nt_gazetteer *all, int cell, int east, int south)
{
    return nt_survey_cell(all, cell % NT_SURVEY_SIDE + east, cell / NT_SURVEY_SIDE + south);
}

static inline int nt_cell_holding(const nt_gazetteer *all, const double at[2])
{
    return nt_survey_cell(all, (int64_t)floor(at[0] * NT_SURVEY_SIDE),
                          (int64_t)floor(at[1] * NT_SURVEY_SIDE));
}

static inline float nt_size_of_cell(const nt_survey *survey, int cell)
{
    return survey->cell_size[cell / NT_SURVEY_SIDE];
}

/* How far `u` lies east of `from`, the short way round. */
static inline double nt_east_of(const nt_gazetteer *all, double from, double u)
{
    return u - from - (all->wraps ? round(u - from) : 0);
}

/* In u. */
static inline double nt_map_distance(const nt_gazetteer *all, const double a[2], const double b[2])
{
    const double east = nt_east_of(all, a[0], b[0]);
    return sqrt(east * east + (b[1] - a[1]) * (b[1] - a[1]));
}

/* ---- Places ---- */

static inline nt_overlay_id nt_overlay_of(nt_place_kind kind)
{
    return kind == NT_PLACE_RANGE   ? NT_ON_RANGES
           : kind == NT_PLACE_RIVER ? NT_ON_BASINS
           : kind == NT_PLACE_LAKE  ? NT_ON_LAKES
                                    : NT_ON_SURFACE;
}

/* A place at the middle of a cell, which also gives it its id. */
nt_named_place *nt_add_place(nt_gazetteer *all, nt_place_kind kind, int cell);
void nt_widen_box(nt_box *box, const double at[2]);

/* A cell that may become a place. */
typedef struct {
    int32_t cell;
    float worth;
} nt_candidate;

/* Sorts a buffer of them, the worthiest first, and returns how many are within `most`. */
size_t nt_rank_candidates(nt_buffer *candidates, size_t most);

/* Divides the cells whose `values` are above 0 among the hills of those values, and sets each one's
 * `links` to its hill's top, and the others' to -1. A hill is part of a higher one if the pass to
 * that is above `pass_share` of its height, or if it has under `least_cells` above the pass. */
void nt_divide_hills(nt_survey *survey, const float *values, float pass_share, int least_cells);

/* The steps, in order. */
bool nt_find_regions(nt_survey *survey, nt_error *error);
bool nt_find_peaks(nt_survey *survey, nt_error *error);
bool nt_find_rivers(nt_survey *survey, nt_error *error);
void nt_make_up_names(nt_gazetteer *all, const nt_spec *spec); /* for places that have none */
bool nt_take_given_names(nt_survey *survey, nt_error *error);

/* Climbs the undrained ground from a peak's `at`, within its `reach`, and sets its size. */
bool nt_bound_peak(const nt_survey *survey, nt_named_place *peak, nt_error *error);

/* How far a summit may lie from the top of the undrained ground. */
double nt_summit_reach(const nt_spec *spec);

/* For a solver that works with the heights of a spec's field, and with whatever `more` hashes. */
nt_problem nt_problem_of_heights(const nt_solver *solver, nt_sampler *sampler, const nt_spec *spec,
                                 uint64_t more);

#endif
