/* The scattered things in a tile or window, as a list. */
#ifndef NOISETILE_RENDER_SCATTER_LIST_H
#define NOISETILE_RENDER_SCATTER_LIST_H

#include "request/spec.h"
#include "things.h"

/* Refuses a spec whose things cannot be listed. Gives about how many sites it has, and their work.
 */
bool nt_admit_things(const nt_spec *spec, const nt_limits *limits, double *sites, double *work,
                     nt_error *error);

/* Like nt_find_things, for exactly the spec's ground. */
bool nt_find_things_within(nt_sampler *sampler, const nt_spec *spec, nt_sites sites,
                           nt_buffer *things, nt_error *error);

/* In the spec's metres. */
typedef struct {
    double place[2], elevation, size;
    char kind[NT_MAX_KIND_NAME + 1];
} nt_listed_thing;

/* Gives an nt_listed_thing for each, for the caller to free. */
bool nt_list_things(nt_sampler *sampler, const nt_spec *spec, nt_bytes *list, nt_error *error);

#endif
