/* A level's scattered things: one plain figure for each layer of the cover, and its instances. */
#ifndef NOISETILE_RENDER_LEVEL_PROPS_H
#define NOISETILE_RENDER_LEVEL_PROPS_H

#include "format/glb.h"
#include "samples.h"

/* Adds to `models` and `count`, for each layer that has any things there. */
bool nt_model_things(nt_sampler *sampler, const nt_spec *spec, const nt_level_samples *samples,
                     nt_model *models, size_t *count, nt_error *error);

#endif
