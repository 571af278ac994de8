/* The shapes that ground can have. */
#ifndef NOISETILE_GEO_SURFACE_H
#define NOISETILE_GEO_SURFACE_H

#define NT_EQUATOR_METRES 40075016.686

/* The plane is endless. The sphere's circumference is one world unit. */
typedef enum { NT_PLANE, NT_SPHERE } nt_surface;

#endif
