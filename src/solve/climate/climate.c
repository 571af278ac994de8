#include "climate.h"
#include "weather.h"

#include <stdlib.h>

static bool build(const nt_problem *problem, nt_address address, const void *parent,
                  nt_built *built, nt_error *error)
{
    (void)address, (void)parent;
    const bool is_sphere = problem->ground.surface == NT_SPHERE;
    const nt_raster raster = {(is_sphere ? 2 : 1) * NT_WEATHER_ROWS, NT_WEATHER_ROWS, is_sphere};
    const size_t count = (size_t)nt_cell_count(raster);
    float *ground = malloc((1 + NT_CLIMATE_QUANTITIES) * count * sizeof *ground);
    if (ground == NULL) {
        return nt_fail_memory(error);
    }
    float *const results[] = {[NT_CLIMATE_RAIN] = ground + count, ground + 2 * count};
    const nt_patch all = {
        .columns = raster.columns, raster.rows, 1, {ground}, raster.columns, raster};
    const nt_weather weather = {
        raster, problem->ground.width,    *(const double *)problem->settings,
        ground, results[NT_CLIMATE_RAIN], results[NT_CLIMATE_CHILL]};
    const bool is_sampled = problem->sample(problem->context, &all, error);
    built->value = is_sampled && nt_solve_weather(&weather)
                       ? nt_keep_rasters(raster, results, NT_CLIMATE_QUANTITIES, &built->size)
                       : NULL;
    free(ground);
    return built->value != NULL || (is_sampled && nt_fail_memory(error));
}

const nt_solver nt_climate_solver = {
    .entry_side = NT_WEATHER_ROWS * 3 / 2, .build = build, .free = free};
