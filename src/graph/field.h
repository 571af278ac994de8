/* A field: all that a height depends on, besides its position and the level of detail. */
#ifndef NOISETILE_GRAPH_FIELD_H
#define NOISETILE_GRAPH_FIELD_H

#include "noise/noise.h"

typedef struct nt_graph nt_graph;
typedef struct nt_node nt_node;

enum { NT_MAX_CHANNELS = 4 };

/* Fresh water. All but the first two are the share of a pixel that it covers. */
typedef enum {
    NT_NO_WATER,
    NT_WATER_DEPTH,
    NT_OPEN_WATER, /* lakes, and rivers at least a pixel wide */
    NT_SEEN_WATER, /* and narrower ones, faintly */
    NT_MAP_WATER,  /* or those as bold lines */
} nt_water;

#define NT_SHORE 0.5F /* such a share, where a map draws the edge of the water */

typedef enum {
    NT_NO_COVER,
    NT_COVER_COLOURS, /* red, green and blue from 0 to 1, in place of a value and its slopes */
    NT_COVER_KINDS,   /* a legend's numbers */
    NT_COVER_LOTS,    /* at places: the number of a layer, drawn by lot as much as each shows */
} nt_cover_form;

/* The outputs of a field without channels. The last is in metres, if the world has it: with
 * colours, how deep its valleys are cut; and with lots, what roads and sites add. */
enum {
    NT_OUTPUT_HEIGHT,
    NT_OUTPUT_WATER,
    NT_OUTPUT_COVER,
    NT_OUTPUT_INCISION,
    NT_OUTPUT_EARTHWORKS = NT_OUTPUT_INCISION,
};

typedef struct {
    const nt_graph *graph; /* or NULL, for `fractal` alone */
    nt_fractal fractal;
    nt_surface surface;
    int64_t seed;
    double time;
    int64_t loop;
    /* Nodes of the graph to sample as they are, in place of its height. */
    int channel_count, channels[NT_MAX_CHANNELS];
    const nt_node *inputs_of; /* or NULL: the channels are instead the first inputs of this */
    nt_water water;           /* an output if the height uses a drain, or if the cover is one */
    nt_cover_form cover;      /* needs a graph, and some `water` */
    bool is_undrained;        /* each drain gives its ground */
    double pitch; /* the metres of a pixel, if scattered things will be drawn over it; or 0 */
} nt_field;

/* Its height alone. */
static inline nt_field nt_bare_field(const nt_field *field)
{
    return (nt_field){field->graph, field->fractal, field->surface,
                      field->seed,  field->time,    .loop = field->loop};
}

#endif
