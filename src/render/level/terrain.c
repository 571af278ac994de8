/* Every cell that a shore crosses stays in both models, so simplifying moves no shore. */
#include "terrain.h"
#include "surface.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* The texture already colours the bed by its depth, so the surface adds only a tint and a shine. */
static const float water_colour[] = {0.02F, 0.11F, 0.17F};
#define WATER_TRANSPARENCY 0.5
#define WATER_GLOSS 0.8

#define WATER_TOLERANCE 0.1 /* of the ground's, since rivers are shallow */

static nt_cell_use use_of(const nt_level_samples *samples, size_t cell, nt_cell_use if_dry)
{
    const float *north = &samples->water[cell];
    const float *south = north + samples->columns;
    const int wet = !isnan(north[0]) + !isnan(north[1]) + !isnan(south[0]) + !isnan(south[1]);
    return wet == 0 ? if_dry : wet == 4 ? NT_CELL_FREE : NT_CELL_EXACT;
}

/* Makes a vertex of each sample that a triangle uses. `numbers` is zeroed, and counts from 1. */
static void add_vertices(const nt_level_samples *samples, const float *heights, uint32_t *numbers,
                         nt_model *model)
{
    assert(samples->columns > 1 && samples->rows > 1);
    uint32_t *corners = (uint32_t *)model->corners.data;
    uint32_t count = 0;
    for (size_t i = 0; i < model->corners.size / sizeof *corners; i++) {
        const size_t sample = corners[i];
        if (numbers[sample] == 0) {
            const size_t row = sample / samples->columns;
            const double u = (double)(sample % samples->columns) / (double)(samples->columns - 1);
            const double v = (double)row / (double)(samples->rows - 1);
            const float *normal = samples->normals[sample];
            nt_vertex vertex = {
                {nt_level_metres(samples, 0, u), heights[sample], nt_level_metres(samples, 1, v)},
                {normal[0], normal[1], normal[2]},
                {(float)u, (float)v}};
            nt_append(&model->vertices, &vertex, sizeof vertex);
            numbers[sample] = ++count;
        }
        corners[i] = numbers[sample] - 1;
    }
}

static bool model_surface(const nt_level_samples *samples, nt_height_grid grid, nt_cell_use if_dry,
                          nt_model *model, nt_error *error)
{
    const size_t count = grid.columns * grid.rows;
    uint8_t *uses = malloc(count);
    uint32_t *numbers = calloc(count, sizeof *numbers);
    bool ok = false;
    if (uses == NULL || numbers == NULL) {
        nt_fail_memory(error);
    } else {
        for (size_t cell = 0; cell + grid.columns + 1 < count; cell++) {
            uses[cell] = (uint8_t)use_of(samples, cell, if_dry);
        }
        grid.uses = uses;
        ok = nt_triangulate(&grid, &model->corners, error);
    }
    if (ok) {
        add_vertices(samples, grid.heights, numbers, model);
    }
    free(uses);
    free(numbers);
    return ok;
}

bool nt_model_ground(nt_level_samples *samples, double tolerance, nt_model *model, nt_error *error)
{
    *model = (nt_model){.name = "ground"};
    const nt_height_grid grid = {samples->columns, samples->rows, tolerance,
                                 .heights = samples->ground};
    return model_surface(samples, grid, NT_CELL_FREE, model, error);
}

/* Water runs on under a dry sample at the level of its lowest wet neighbour, so that the bank cuts
 * it off. Beside a falling stream the bank may be lower still, and there they meet. */
static float level_under_bank(const nt_level_samples *samples, size_t sample)
{
    const size_t column = sample % samples->columns;
    const size_t row = sample / samples->columns;
    float level = samples->ground[sample];
    for (size_t y = row - (row > 0); y <= row + 1 && y < samples->rows; y++) {
        for (size_t x = column - (column > 0); x <= column + 1 && x < samples->columns; x++) {
            level = fminf(level, samples->water[y * samples->columns + x]); /* which skips NaN */
        }
    }
    return level;
}

bool nt_model_water(const nt_level_samples *samples, double tolerance, nt_model *model,
                    nt_error *error)
{
    *model = (nt_model){.name = "water", .gloss = WATER_GLOSS, .transparency = WATER_TRANSPARENCY};
    const size_t count = samples->columns * samples->rows;
    float *levels = malloc(count * sizeof *levels);
    if (levels == NULL) {
        return nt_fail_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        levels[i] = isnan(samples->water[i]) ? level_under_bank(samples, i) : samples->water[i];
    }
    const nt_height_grid grid = {samples->columns, samples->rows, WATER_TOLERANCE * tolerance,
                                 .heights = levels};
    const bool ok = model_surface(samples, grid, NT_CELL_ABSENT, model, error);
    free(levels);
    nt_vertex *vertices = (nt_vertex *)model->vertices.data;
    for (size_t i = 0; i < model->vertices.size / sizeof *vertices; i++) {
        for (int axis = 0; axis < 3; axis++) {
            vertices[i].normal[axis] = (float)(axis == 1);
            vertices[i].paint[axis] = water_colour[axis];
        }
    }
    return ok;
}
