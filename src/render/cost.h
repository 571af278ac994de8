/* How long a tile takes, roughly, in the nanoseconds of noise/cost.h. */
#ifndef NOISETILE_RENDER_COST_H
#define NOISETILE_RENDER_COST_H

#include "request/spec.h"

/* The spec must have passed nt_spec_admit. */
double nt_painting_time(const nt_spec *spec); /* sampling included */
double nt_encoding_time(const nt_spec *spec);

/* The bytes to set aside for its file. */
size_t nt_file_size_bound(const nt_spec *spec);

/* For the statistics of its heights, with no pixels. */
double nt_measuring_time(const nt_spec *spec);

#endif
