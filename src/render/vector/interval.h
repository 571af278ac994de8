/* The interval between contours. */
#ifndef NOISETILE_RENDER_VECTOR_INTERVAL_H
#define NOISETILE_RENDER_VECTOR_INTERVAL_H

#include "request/spec.h"

/* 1, 2 or 5 times a power of ten, as a fraction, so that its multiples are the nearest doubles to
 * their decimals: 3 * 0.1 is not 0.3. */
typedef struct {
    double numerator, denominator;
} nt_interval;

static inline double nt_interval_times(nt_interval interval, double count)
{
    return count * interval.numerator / interval.denominator;
}

/* In metres. All the tiles of a zoom share it, so that their contours join. */
nt_interval nt_contour_interval(const nt_spec *spec);

#endif
