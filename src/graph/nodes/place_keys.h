/* For kinds of node that are tied to places. */
#ifndef NOISETILE_GRAPH_NODES_PLACE_KEYS_H
#define NOISETILE_GRAPH_NODES_PLACE_KEYS_H

#include "graph/kind.h"

/* Reads [x, y] or [lon, lat], as the world's surface has them. `key` names it in a refusal. */
bool nt_read_place(const cJSON *json, const char *key, nt_ground ground, double written[2],
                   nt_error *error);

nt_repeat nt_never_repeats(const void *settings);

#endif
