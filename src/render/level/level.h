/* A level: the ground of a tile or window, its water and its things, in one file. */
#ifndef NOISETILE_RENDER_LEVEL_LEVEL_H
#define NOISETILE_RENDER_LEVEL_LEVEL_H

#include "request/spec.h"
#include "sample/sampler.h"

/* `texture` is a PNG of nt_level_texture. */
bool nt_render_level(nt_sampler *sampler, const nt_spec *spec, nt_bytes texture, nt_bytes *file,
                     nt_error *error);

/* The most bytes that it is likely to have. */
size_t nt_level_size_bound(const nt_spec *spec);

#endif
