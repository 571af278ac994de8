/* Levels: a window's ground, water and things as meshes. The spec's pixels are the vertices, and
 * its layer is the texture. */
#ifndef NOISETILE_REQUEST_SPEC_LEVEL_H
#define NOISETILE_REQUEST_SPEC_LEVEL_H

#include "spec.h"

static inline bool nt_is_level(const nt_spec *spec)
{
    return nt_spec_format(spec)->takes == NT_LEVEL;
}

/* Parts of nt_spec_resolve, before and after the window's. */
bool nt_resolve_level(nt_spec *spec, nt_error *error);
bool nt_check_level_size(const nt_spec *spec, nt_error *error);

/* In place of nt_spec_admit and nt_spec_work. */
bool nt_admit_level(const nt_spec *spec, const nt_limits *limits, double *work, nt_error *error);

/* The metres by which a mesh may lie above or below a sample. */
double nt_level_tolerance(const nt_spec *spec);

/* The height and the depth of fresh water. */
nt_field nt_level_field(const nt_spec *spec);

nt_spec nt_level_texture(const nt_spec *spec);

/* The share that it holds of the things of this spacing. */
double nt_level_share(const nt_spec *spec, double spacing);

#endif
