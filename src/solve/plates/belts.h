/* Belts, arcs, chains and trenches are each a row of discs. Where discs overlap, the greatest
 * counts, so the distance inside their union comes with them. */
#ifndef NOISETILE_SOLVE_PLATES_BELTS_H
#define NOISETILE_SOLVE_PLATES_BELTS_H

#include "planet.h"

/* What the planet's spare rasters hold meanwhile. */
enum { NT_SPARE_FRAYING, NT_SPARE_MASSIFS, NT_SPARE_GRAIN };

typedef struct {
    nt_xyz centre;
    float radius; /* of its land; with one below 0 it stays under the sea */
    float height; /* before it wore down */
    float age;
} nt_disc;

void nt_raise_disc(nt_planet *planet, nt_disc disc);
void nt_dig_trench(nt_planet *planet, nt_xyz centre, float radius);

/* The grain is the distance from such marks, which run along one side of each belt. */
void nt_mark_grain(nt_planet *planet, nt_xyz place);

/* A radius that dies away to nothing with a strength from 1 to 0. */
static inline float nt_tapered(float radius, float strength)
{
    return nt_between(-NT_BELT_REACH, radius, nt_eased(strength));
}

void nt_shape_margins(nt_planet *planet, int index);
void nt_raise_ocean_arc(nt_planet *planet);
void nt_raise_inland_belt(nt_planet *planet, bool is_rift);
void nt_raise_chain(nt_planet *planet);

#endif
