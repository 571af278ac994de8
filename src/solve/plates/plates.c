#include "base/aligned.h"
#include "planet.h"

#include <stdlib.h>

static nt_kept_rasters *solve(nt_planet *planet, const nt_problem *problem, size_t *size)
{
    const nt_plates_settings *settings = problem->settings;
    planet->isa = problem->isa;
    planet->dice.state = problem->stream ^ (uint64_t)problem->seed * 0x510e527fade682d1U;
    planet->ocean = (float)settings->ocean;
    planet->plate_count = (int)settings->count;
    nt_globe_init(&planet->fine, NT_FINE_ROWS);
    nt_globe_init(&planet->coarse, NT_COARSE_ROWS);
    nt_globe_init(&planet->rough, NT_ROUGH_ROWS);

    nt_break_supercontinent(planet);
    nt_trace_outlines(planet);
    nt_drift(planet);
    nt_spread_floor(planet);
    nt_raise_belts(planet);
    nt_find_heights(planet);

    float *results[NT_CRUST_QUANTITIES];
    for (int i = 0; i < NT_CRUST_QUANTITIES; i++) {
        results[i] = planet->results[i];
    }
    const float metres = (float)(1000 * problem->ground.width / NT_EQUATOR_METRES);
    for (int cell = 0; cell < NT_FINE_CELLS; cell++) {
        results[NT_COAST_DISTANCE][cell] *= metres;
        results[NT_BELT_FRONT][cell] *= metres;
        results[NT_BELT_GRAIN][cell] *= metres;
    }
    return nt_keep_rasters(planet->fine.raster, results, NT_CRUST_QUANTITIES, size);
}

static bool build(const nt_problem *problem, nt_address address, const void *parent,
                  nt_built *built, nt_error *error)
{
    (void)address, (void)parent;
    nt_planet *planet = nt_align(calloc(1, sizeof *planet + NT_ALIGNING_ROOM));
    built->value = NULL;
    if (planet != NULL && (planet->positions = nt_positions_create(problem->isa)) != NULL) {
        built->value = solve(planet, problem, &built->size);
        free(planet->positions);
    }
    nt_aligned_free(planet);
    return built->value != NULL || nt_fail_memory(error);
}

/* It samples no inputs, so its side only stands for its work. */
const nt_solver nt_plates_solver = {.entry_side = 2048, .build = build, .free = free};
