/* Lines through places: straight on the plane, and by great circles on the sphere. */
#ifndef NOISETILE_GEO_PATH_H
#define NOISETILE_GEO_PATH_H

#include "base/error.h"
#include "place.h"

/* The metres along the line to each of its places, of which there is at least one. */
void nt_path_distances(nt_ground ground, nt_places path, double distances[]);

/* Of the one with this index, among at least two places spaced evenly along a length. */
static inline double nt_even_distance(double length, size_t index, size_t count)
{
    return index + 1 == count ? length : length * (double)index / (double)(count - 1);
}

/* Spaces `count` places evenly from its start to its end, given those distances. Refuses a leg
 * between opposite points of the sphere, which no one great circle joins. */
bool nt_path_divide(nt_ground ground, nt_places path, const double distances[], size_t count,
                    double places[][2], nt_error *error);

#endif
