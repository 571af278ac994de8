/* How steep hillshade and relief draw the ground. */
#ifndef NOISETILE_RENDER_SHADING_H
#define NOISETILE_RENDER_SHADING_H

#include "request/spec.h"

/* What turns dh/du and dh/dv into the slopes that are shaded, in a row with this ground scale. */
double nt_shaded_slope_scale(const nt_spec *spec, double ground_scale);

/* How many times steeper than it is hillshade and relief draw the ground, on a map as wide as the
 * Earth. For a plain fractal it depends on the pixel pitch, so that every zoom reads well. */
double nt_spec_vertical_scale(const nt_spec *spec);

#endif
