/* A field: all that a height depends on, besides its position and the level of detail. */
#ifndef NOISETILE_GRAPH_FIELD_H
#define NOISETILE_GRAPH_FIELD_H

#include "noise/noise.h"

typedef struct nt_graph nt_graph;

enum { NT_MAX_CHANNELS = 4 };

/* The share of a pixel that is fresh water: of lakes and rivers as wide as they are, or as a map
 * shows them, with narrow streams as lines. */
typedef enum { NT_NO_WATER, NT_OPEN_WATER, NT_MAP_WATER } nt_water;

typedef struct {
    const nt_graph *graph; /* or NULL, for `fractal` alone */
    nt_fractal fractal;
    nt_surface surface;
    int64_t seed;
    double time;
    int64_t loop;
    /* Nodes of the graph to sample as they are, in place of its height. */
    int channel_count, channels[NT_MAX_CHANNELS];
    bool of_inputs; /* the channels are instead the first inputs of the node channels[0] */
    nt_water water; /* follows the height, if that uses a drain */
} nt_field;

#endif
