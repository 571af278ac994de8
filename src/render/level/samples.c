#include "samples.h"
#include "graph/cover.h"
#include "request/spec_level.h"

#include <math.h>
#include <stdlib.h>

/* A request that stretches the heights stretches the depths with them. */
static float water_over(const nt_spec *spec, const nt_sample outputs[])
{
    const nt_graph *graph = spec->field.graph;
    const double height = outputs[NT_OUTPUT_HEIGHT].h;
    const double depth = outputs[NT_OUTPUT_WATER].h;
    if (graph != NULL && depth > 0) {
        const double *range = graph->output_range;
        return (float)nt_metres_at(spec, height + depth / (range[1] - range[0]));
    }
    return nt_metres_at(spec, height) < 0 && (graph == NULL || graph->cover->has_water) ? 0 : NAN;
}

static void keep_piece(nt_level_samples *samples, const nt_spec *spec, const nt_piece *piece,
                       size_t left, size_t top)
{
    const double height = (spec->elevation[1] - spec->elevation[0]) / spec->width;
    for (int y = piece->rows.first; y < piece->rows.end; y++, top++) {
        const double scale =
            height / nt_window_ground_scale(&spec->window, spec->field.surface, top);
        size_t i = top * samples->columns + left;
        for (int x = piece->columns.first; x < piece->columns.end; x++, i++) {
            nt_sample outputs[NT_MAX_CHANNELS] = {0};
            nt_read_samples(piece->outputs, y * NT_BLOCK + x, outputs);
            const double east = scale * outputs[NT_OUTPUT_HEIGHT].du;
            const double south = scale * outputs[NT_OUTPUT_HEIGHT].dv;
            const double up = 1 / sqrt(east * east + south * south + 1);
            samples->normals[i][0] = (float)(-east * up);
            samples->normals[i][1] = (float)up;
            samples->normals[i][2] = (float)(-south * up);
            samples->ground[i] = (float)nt_metres_at(spec, outputs[NT_OUTPUT_HEIGHT].h);
            samples->water[i] = water_over(spec, outputs);
        }
    }
}

bool nt_sample_level(nt_sampler *sampler, const nt_spec *spec, nt_level_samples *samples,
                     nt_error *error)
{
    const nt_image_shape shape = nt_spec_shape(spec);
    const size_t count = shape.width * shape.height;
    *samples = (nt_level_samples){shape.width,
                                  shape.height,
                                  {nt_spec_extent(spec, 0), nt_spec_extent(spec, 1)},
                                  .ground = malloc(count * sizeof *samples->ground),
                                  .normals = malloc(count * sizeof *samples->normals),
                                  .water = malloc(count * sizeof *samples->water)};
    if (samples->ground == NULL || samples->normals == NULL || samples->water == NULL) {
        return nt_fail_memory(error);
    }
    const nt_field field = nt_level_field(spec);
    if (!nt_sampler_begin(sampler, &field, &spec->window, true, error)) {
        return false;
    }
    nt_piece piece = {0};
    for (size_t top = 0; top < shape.height; top += (size_t)(piece.rows.end - piece.rows.first)) {
        for (size_t left = 0; left < shape.width;
             left += (size_t)(piece.columns.end - piece.columns.first)) {
            piece = nt_sample_piece(sampler, left, top, shape.height);
            if (piece.failed) {
                return false;
            }
            keep_piece(samples, spec, &piece, left, top);
        }
    }
    return true;
}

void nt_level_samples_release(nt_level_samples *samples)
{
    free(samples->ground);
    free(samples->normals);
    free(samples->water);
}
