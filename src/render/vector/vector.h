/* From a spec to a vector tile. */
#ifndef NOISETILE_RENDER_VECTOR_VECTOR_H
#define NOISETILE_RENDER_VECTOR_VECTOR_H

#include "format/mvt/mvt.h"
#include "graph/sampler.h"
#include "request/spec.h"

/* NULL past the last. */
const nt_mvt_layer *nt_vector_layer_at(size_t index);

/* Bytes. Only white noise comes near it. */
enum { NT_LARGE_VECTOR_TILE = 1 << 20 };

/* In the nanoseconds of noise/cost.h. */
double nt_vector_tile_time(const nt_spec *spec);

/* As nt_render_tile. */
bool nt_render_vector_tile(nt_sampler *sampler, const nt_spec *spec, const atomic_bool *cancelled,
                           nt_bytes *file, nt_error *error);

#endif
