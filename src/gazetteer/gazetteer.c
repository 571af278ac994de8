/* The gazetteer as a solver: it surveys the whole map once, and is kept in the store. */
#include "geo/projection.h"
#include "graph/plan/estimate.h"
#include "survey.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* ---- The survey ---- */

static void copy_block(float *cells, const nt_samples *samples, int left, int top)
{
    for (int row = 0; samples != NULL && row < NT_BLOCK; row++) {
        memcpy(&cells[(top + row) * NT_SURVEY_SIDE + left],
               &samples->channels[0].at[row * NT_BLOCK], sizeof(float[NT_BLOCK]));
    }
}

/* The field's height, and in `spare` any water. */
static bool sample_map(nt_survey *survey, const nt_field *field, float *heights, nt_error *error)
{
    enum { BLOCKS = NT_SURVEY_SIDE / NT_BLOCK };
    const nt_window map = nt_survey_window();
    bool ok = nt_field_estimate(field, &map, &(nt_cost){0}, error) &&
              nt_sampler_begin(survey->sampler, field, &map, false, error);
    for (int block = 0; ok && block < BLOCKS * BLOCKS; block++) {
        const int left = block % BLOCKS * NT_BLOCK;
        const int top = block / BLOCKS * NT_BLOCK;
        const nt_piece piece =
            nt_sample_piece(survey->sampler, (size_t)left, (size_t)top, NT_SURVEY_SIDE);
        if ((ok = !piece.failed)) {
            copy_block(heights, piece.outputs[NT_OUTPUT_HEIGHT], left, top);
            copy_block(survey->spare, piece.outputs[NT_OUTPUT_WATER], left, top);
        }
    }
    return ok;
}

static bool sample_ground(nt_survey *survey, nt_error *error)
{
    const nt_spec *spec = survey->spec;
    nt_field wet = nt_bare_field(&spec->field);
    nt_field undrained = wet;
    wet.water = NT_OPEN_WATER;
    undrained.is_undrained = true;
    if (!sample_map(survey, &wet, survey->heights, error) ||
        !sample_map(survey, &undrained, survey->undrained, error)) {
        return false;
    }
    const bool has_water = spec->world->atmosphere;
    survey->datum = has_water ? nt_height_at(spec, 0) : INFINITY;
    for (int i = 0; !has_water && i < NT_SURVEY_CELLS; i++) {
        survey->datum = fminf(survey->datum, survey->heights[i]);
    }
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        survey->heights[i] -= survey->datum;
        survey->undrained[i] -= survey->datum;
        survey->classes[i] = has_water && survey->spare[i] >= NT_SHORE ? NT_CELL_LAKE
                             : survey->heights[i] < 0                  ? NT_CELL_SEA
                                                                       : NT_CELL_LAND;
    }
    return true;
}

static bool take_survey(nt_survey *survey, nt_error *error)
{
    const nt_surface surface = survey->spec->field.surface;
    survey->all->wraps = surface == NT_SPHERE;
    for (int row = 0; row < NT_SURVEY_SIDE; row++) {
        const double scale =
            nt_tile_projection(surface)->ground_scale((row + 0.5) / NT_SURVEY_SIDE);
        survey->cell_size[row] = (float)(scale / NT_SURVEY_SIDE);
    }
    if (!sample_ground(survey, error) || !nt_find_regions(survey, error) ||
        !nt_find_peaks(survey, error) || !nt_find_rivers(survey, error)) {
        return false;
    }
    /* Made-up names come first, so that giving one frees none for another place to take. */
    nt_make_up_names(survey->all, survey->spec);
    const bool ok = nt_take_given_names(survey, error);
    nt_make_up_names(survey->all, survey->spec);
    return ok;
}

/* ---- The solver ---- */

static bool build(const nt_problem *problem, nt_address address, const void *parent,
                  nt_built *built, nt_error *error)
{
    (void)address, (void)parent;
    nt_survey *survey = calloc(1, sizeof *survey);
    nt_gazetteer *all = calloc(1, sizeof *all);
    bool ok = survey != NULL && all != NULL;
    if (ok) {
        survey->sampler = problem->context;
        survey->spec = problem->settings;
        survey->all = all;
        ok = take_survey(survey, error);
    } else {
        nt_fail_memory(error);
    }
    free(survey);
    *built = (nt_built){all, sizeof *all};
    if (!ok) {
        free(all);
    }
    return ok;
}

const nt_gazetteer *nt_gazetteer_of(nt_sampler *sampler, const nt_spec *spec, nt_error *error)
{
    static const nt_solver solver = {.build = build, .free = free};
    const float sea_level = spec->world->atmosphere ? nt_height_at(spec, 0) : INFINITY;
    const nt_problem problem = nt_problem_of_heights(
        &solver, sampler, spec,
        XXH3_64bits_withSeed(&sea_level, sizeof sea_level, spec->world->features.hash));
    return nt_solution(&problem, (nt_address){0}, error);
}
