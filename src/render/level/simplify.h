/* Fewer triangles for the same shape. This is the only use of meshoptimizer. */
#ifndef NOISETILE_RENDER_LEVEL_SIMPLIFY_H
#define NOISETILE_RENDER_LEVEL_SIMPLIFY_H

#include "base/common.h"

typedef struct {
    uint32_t *corners; /* three to a triangle */
    size_t count;      /* of those */
} nt_triangles;

/* The scratch that a mesh needs for each vertex, if it has two triangles for each. That is twice
 * what meshoptimizer 0.18 takes. */
enum { NT_SIMPLIFY_BYTES = 512 };

/* Collapses edges, but none on a border. `fewer` needs room for all of `triangles`, and `scratch`
 * is aligned as malloc's memory is.
 *
 * `error` is no bound. It limits a quadric (Garland and Heckbert, "Surface Simplification Using
 * Quadric Error Metrics", 1997): a weighted root mean square of the distances from a vertex that
 * stays to the planes of the triangles that it replaces. */
void nt_simplify_mesh(const float (*positions)[3], size_t position_count, nt_triangles triangles,
                      float error, nt_bytes scratch, nt_triangles *fewer);

#endif
