/* The models of a level's ground and water. */
#ifndef NOISETILE_RENDER_LEVEL_TERRAIN_H
#define NOISETILE_RENDER_LEVEL_TERRAIN_H

#include "format/glb.h"
#include "samples.h"

/* The ground still needs its texture. Its samples move onto its triangles. */
bool nt_model_ground(nt_level_samples *samples, double tolerance, nt_model *model, nt_error *error);

bool nt_model_water(const nt_level_samples *samples, double tolerance, nt_model *model,
                    nt_error *error);

#endif
