/* The cover of a world that lists none. */
#ifndef NOISETILE_WORLD_DEFAULT_COVER_H
#define NOISETILE_WORLD_DEFAULT_COVER_H

#include "graph/cover.h"

/* Raise it when default_cover.json changes, to give its layers another revision. */
enum { NT_DEFAULT_COVER_EDITION = 1 };

/* For a graph that has passed nt_graph_check. NULL without memory. */
nt_cover *nt_default_cover(const nt_graph *graph, bool has_air, nt_error *error);

#endif
