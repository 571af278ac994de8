/* A terrain tile for Cesium. */
#ifndef NOISETILE_RENDER_MESH_H
#define NOISETILE_RENDER_MESH_H

#include "graph/sampler.h"
#include "request/spec.h"

/* `spec` is from nt_resolve_mesh. */
bool nt_render_mesh(nt_sampler *sampler, const nt_spec *spec, nt_bytes *file, nt_error *error);

/* In the nanoseconds of noise/cost.h. */
double nt_mesh_time(const nt_spec *spec);

#endif
