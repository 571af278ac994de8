/* The ground and the water at each vertex of a level. */
#ifndef NOISETILE_RENDER_LEVEL_SAMPLES_H
#define NOISETILE_RENDER_LEVEL_SAMPLES_H

#include "request/spec.h"
#include "sample/sampler.h"

/* Row by row from the north-west, in metres. */
typedef struct {
    size_t columns, rows;
    double extent[2];
    float *ground;
    float (*normals)[3];
    float *water; /* its surface, or NaN */
} nt_level_samples;

/* The caller releases them, even after a failure. */
bool nt_sample_level(nt_sampler *sampler, const nt_spec *spec, nt_level_samples *samples,
                     nt_error *error);
void nt_level_samples_release(nt_level_samples *samples);

/* From a share of the way across (axis 0) or down, to metres from the middle. */
static inline float nt_level_metres(const nt_level_samples *samples, int axis, double share)
{
    return (float)((share - 0.5) * samples->extent[axis]);
}

#endif
