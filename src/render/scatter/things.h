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

/* The field that decides what stands on a site, and the detail at which it does so where the ground
 * has this scale. */
nt_field nt_field_of_sites(const nt_field *field);
double nt_detail_of_sites(const nt_field *field, double spacing, double scale);

/* Appends an nt_thing for each of this spacing in a box: west, north, east and south, in u and v.
 * It may add some just outside. Afterwards the sampler must begin anew. */
bool nt_find_things(nt_sampler *sampler, const nt_field *field, double spacing, const double box[4],
                    nt_buffer *things, nt_error *error);

#endif
