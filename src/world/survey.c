/* What a tile will cost, and whether it can be exact, from the graph alone. */
#include "graph.h"

#include <math.h>

#define MAX_LATTICE_COORDINATE 0x1p46
#define MAX_SLOPE 0x1p60
#define MAX_NODE_SLOPE 0x1p100 /* in the node's own units; a float holds 2^127 */

typedef struct {
    double extent;  /* no coordinate is larger */
    double stretch; /* no length is stretched more */
} space_bounds;

typedef struct {
    const nt_graph *graph;
    bool planar;
    double finest_resolution;
    space_bounds spaces[1 + NT_MAX_WARPS];
    double slopes[NT_MAX_NODES];
    int octaves;
    double lattice_coordinate;
} surveyor;

/* On the plane, the farthest pixel; of a tiny tile, part of the block around it too. */
static double plane_extent(const nt_window *window)
{
    double extent = 4 / nt_window_resolution(window);
    for (int corner = 0; corner < 4; corner++) {
        double position[2];
        size_t index = corner < 2 ? 0 : (size_t)window->size - 1;
        nt_window_position(window, nt_window_pixel(window, corner % 2, index), position);
        extent = fmax(extent, fabs(position[0]));
    }
    return extent;
}

static double finest_resolution(nt_surface surface, const nt_window *window)
{
    double top = nt_tile_projection(surface)->ground_scale(nt_window_v(window, 0));
    double bottom =
        nt_tile_projection(surface)->ground_scale(nt_window_v(window, (size_t)window->size - 1));
    return nt_window_resolution(window) / fmin(top, bottom);
}

/* A repeating lattice has coordinates all through its period. */
static void count_octaves(surveyor *survey, nt_noise_estimate estimate, int space, nt_repeat repeat)
{
    double extent = survey->spaces[space].extent;
    if (survey->planar && repeat != NT_REPEAT_NONE) {
        extent = fmax(extent, 1);
    }
    survey->octaves += estimate.octaves;
    survey->lattice_coordinate = fmax(survey->lattice_coordinate, estimate.top_frequency * extent);
}

static space_bounds bound_space(surveyor *survey, const nt_space *space)
{
    const space_bounds parent = survey->spaces[space->parent];
    const nt_noise_estimate estimate = nt_warp_estimate(&space->warp);
    count_octaves(survey, estimate, space->parent, space->repeat);
    return (space_bounds){parent.extent + space->warp.distance,
                          parent.stretch * (1 + estimate.slope_bound)};
}

static double bound_fractal(surveyor *survey, const nt_node *node)
{
    const nt_fractal *fractal = &node->noise.fractal;
    const nt_noise_estimate estimate = nt_fractal_estimate(fractal, survey->finest_resolution);
    count_octaves(survey, estimate, node->noise.space, fractal->repeat);
    return estimate.slope_bound * survey->spaces[node->noise.space].stretch *
           fabs(node->noise.range[1] - node->noise.range[0]);
}

static double steepest_chord(const nt_curve *curve)
{
    double steepest = 0;
    for (size_t i = 0; i + 1 < curve->count; i++) {
        steepest = fmax(steepest, fabs(nt_curve_chord(curve, i)));
    }
    return steepest;
}

static double bound_slope(surveyor *survey, const nt_node *node)
{
#define SLOPE(input) survey->slopes[node->inputs[input]]
#define REACH(input) survey->graph->nodes[node->inputs[input]].reach
    switch (node->kind) {
    case NT_NODE_CONSTANT:
        return 0;
    case NT_NODE_FRACTAL:
        return bound_fractal(survey, node);
    case NT_NODE_ADD:
    case NT_NODE_SUBTRACT:
        return SLOPE(0) + SLOPE(1);
    case NT_NODE_MULTIPLY:
        return SLOPE(0) * REACH(1) + REACH(0) * SLOPE(1);
    case NT_NODE_MIN:
    case NT_NODE_MAX:
        return fmax(SLOPE(0), SLOPE(1));
    case NT_NODE_BLEND:
        return fmax(SLOPE(0), SLOPE(1)) + SLOPE(2) * (REACH(0) + REACH(1));
    case NT_NODE_SMOOTHSTEP:
        return 1.5 * SLOPE(0) / fabs(node->edges[1] - node->edges[0]);
    case NT_NODE_CURVE:
        return 3 * SLOPE(0) * steepest_chord(&node->curve);
    case NT_NODE_TERRACE:
        return 1.5 * SLOPE(0) / NT_RISER_WIDTH(node->terrace.sharpness);
    }
    return INFINITY;
#undef SLOPE
#undef REACH
}

/* Returns whether every slope is within its limit. */
static bool survey_graph(surveyor *survey)
{
    const nt_graph *graph = survey->graph;
    bool gentle = true;
    for (int i = 1; i < graph->space_count; i++) {
        survey->spaces[i] = bound_space(survey, &graph->spaces[i]);
        gentle = gentle && survey->spaces[i].stretch <= MAX_SLOPE;
    }
    for (int i = 0; i < graph->node_count; i++) {
        survey->slopes[i] = bound_slope(survey, &graph->nodes[i]);
        gentle = gentle && survey->slopes[i] <= MAX_NODE_SLOPE;
    }
    double span = fabs(graph->output_range[1] - graph->output_range[0]);
    return gentle && survey->slopes[graph->node_count - 1] <= MAX_SLOPE * span;
}

bool nt_field_survey(const nt_field *field, const nt_window *window, nt_survey *survey,
                     nt_error *error)
{
    nt_graph plain;
    surveyor found = {
        .graph = nt_graph_of(field, &plain),
        .planar = field->surface == NT_PLANE,
        .finest_resolution = finest_resolution(field->surface, window),
        .spaces[0] = {field->surface == NT_PLANE ? plane_extent(window) : 1 / (2 * M_PI), 1},
    };
    const bool gentle = survey_graph(&found);

    *survey = (nt_survey){.octaves_used = found.octaves};

    const bool fixed = field->world == NULL && field->fractal.octaves > 1;
    const char *culprit = field->world != NULL ? "world" : fixed ? "octaves" : "frequency";
    const char *remedy =
        field->world != NULL ? "a lower zoom" : "fewer octaves, a lower frequency or a lower zoom";
    if (found.lattice_coordinate > MAX_LATTICE_COORDINATE) {
        return nt_refuse(error, culprit,
                         "the finest octave would be 2^%.1f cells from the origin, and positions "
                         "are exact up to 2^46: stay nearer the origin, or use %s",
                         log2(found.lattice_coordinate), remedy);
    }
    return gentle || nt_refuse(error, culprit, "slopes could pass 2^60: use %s", remedy);
}

double nt_typical_slope(const nt_fractal *fractal, double resolution)
{
    const nt_space warped = nt_space_of_fractal(fractal, 0, 0);
    return nt_fractal_estimate(fractal, resolution).typical_slope *
           hypot(1, nt_warp_estimate(&warped.warp).typical_slope);
}
