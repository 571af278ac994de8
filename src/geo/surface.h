/* The shapes that ground can have. */
#ifndef NOISETILE_GEO_SURFACE_H
#define NOISETILE_GEO_SURFACE_H

#include "base/option.h"

#define NT_EQUATOR_METRES 40075016.686

/* Lengths are in world units: the side of the map's square on the endless plane, and the sphere's
 * circumference. */
typedef enum { NT_PLANE, NT_SPHERE } nt_surface;

#define NT_SPHERE_RADIUS (1 / (2 * M_PI))

extern const nt_choice nt_surface_choices[];

#endif
