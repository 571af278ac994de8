/* Which trees and boulders there are. Pictures and lists both ask here, so they agree. */
#ifndef NOISETILE_RENDER_SCATTER_THINGS_H
#define NOISETILE_RENDER_SCATTER_THINGS_H

#include "graph/cover.h"
#include "sample/sampler.h"

/* Its metres are those of the world's file. */
typedef struct {
    const nt_cover_layer *layer;
    double place[2];
    double at[2]; /* u and v */
    float scale;  /* the ground under a unit of those, in world units */
    float size;
    float height, slope[2]; /* h of the ground, and its rise in a world unit east and south */
    uint32_t dice;          /* its own random bits */
} nt_thing;

/* Those of one spacing, or a random share of them. */
typedef struct {
    double spacing, share;
} nt_sites;

/* Its place, in the terms of nt_area_holds. */
static inline const double *nt_place_of_thing(const nt_thing *thing, const nt_area *area)
{
    return area->crs == NT_CRS_PLANE ? thing->at : thing->place;
}

/* Appends an nt_thing for each on these sites in a box: west, north, east and south, in u and v.
 * It may add some just outside. Afterwards the sampler must begin anew. */
bool nt_find_things(nt_sampler *sampler, const nt_field *field, nt_sites sites, const double box[4],
                    nt_buffer *things, nt_error *error);

#endif
