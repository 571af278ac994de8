/* The steps of nt_spec_parse, for the routes that add steps of their own. */
#ifndef NOISETILE_REQUEST_SPEC_STEPS_H
#define NOISETILE_REQUEST_SPEC_STEPS_H

#include "parameters.h"

/* Sets the defaults that go with the arguments' world. The caller may then change some. */
bool nt_spec_begin(nt_spec *spec, const nt_argument *arguments, size_t count,
                   const nt_limits *limits, nt_error *error);

/* Reads each argument. With a `place`, the point groups' parameters are known too. */
bool nt_spec_read(nt_spec *spec, nt_point_options *place, const nt_argument *arguments,
                  size_t count, const nt_limits *limits, nt_error *error);

/* Checks how the parameters combine, and gives equal tiles equal specs. */
bool nt_spec_resolve(nt_spec *spec, const nt_limits *limits, nt_error *error);

/* Parts of that: what follows from `width`, `elevation` and `detail`; and the field's channels. */
bool nt_resolve_scale(nt_spec *spec, nt_error *error);
bool nt_resolve_channels(nt_spec *spec, nt_error *error);

/* Another: a window's area and its size. */
bool nt_resolve_window(nt_spec *spec, const nt_limits *limits, nt_error *error);

/* Another: layer=vector and format=mvt each imply the other. */
bool nt_resolve_vector(nt_spec *spec, nt_error *error);

/* Sets the pixels that a mesh is made from. */
void nt_choose_mesh(nt_spec *spec);

/* In place of nt_spec_resolve, for a spec whose z, x and y name one of Cesium's tiles. */
bool nt_resolve_mesh(nt_spec *spec, const nt_limits *limits, nt_error *error);

/* Whether an argument of this name, which is no parameter's, is let through. */
bool nt_passes_through(nt_text name, const nt_limits *limits);

/* Of its world, for its layer. */
const char *nt_spec_revision(const nt_spec *spec);

/* The name under which URLs carry a world's revision. */
#define NT_REVISION_NAME "_rev"

#endif
