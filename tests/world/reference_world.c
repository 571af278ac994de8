/* A world's operators and warps, by their formulas. */
#include "graphs.h"

#include "world/graph.h"

#include <math.h>
#include <string.h>

static double clamp(double t)
{
    return fmin(fmax(t, 0), 1);
}

static double tangent(const nt_curve *curve, size_t i)
{
    if (i == 0 || i + 1 == curve->count) {
        return 0;
    }
    const double left = curve->points[i].x - curve->points[i - 1].x;
    const double right = curve->points[i + 1].x - curve->points[i].x;
    const double before = (curve->points[i].y - curve->points[i - 1].y) / left;
    const double after = (curve->points[i + 1].y - curve->points[i].y) / right;
    const double weight = (left + 2 * right) / (3 * (left + right));
    return before * after > 0 ? 1 / (weight / before + (1 - weight) / after) : 0;
}

static double through(const nt_curve *curve, double x)
{
    size_t i = 0;
    while (i + 2 < curve->count && x >= curve->points[i + 1].x) {
        i++;
    }
    const double width = curve->points[i + 1].x - curve->points[i].x;
    const double rise = curve->points[i + 1].y - curve->points[i].y;
    const double t = clamp((x - curve->points[i].x) / width);
    return curve->points[i].y + rise * reference_smoothstep(t) +
           width * t * (1 - t) * ((1 - t) * tangent(curve, i) - t * tangent(curve, i + 1));
}

static double terrace(double x, double step, double sharpness)
{
    const double tread = floor(x / step);
    const double t = x / step - tread;
    const double riser = reference_smoothstep(0.5 + (t - 0.5) / (1 - 0.9 * sharpness));
    return step * (tread + t + sharpness * (riser - t));
}

static double operate(const nt_node *node, double a, double b, double c)
{
    switch (node->kind) {
    case NT_NODE_ADD:
        return a + b;
    case NT_NODE_SUBTRACT:
        return a - b;
    case NT_NODE_MULTIPLY:
        return a * b;
    case NT_NODE_MIN:
        return fmin(a, b);
    case NT_NODE_MAX:
        return fmax(a, b);
    case NT_NODE_BLEND:
        return a + clamp(c) * (b - a);
    case NT_NODE_SMOOTHSTEP:
        return reference_smoothstep((a - node->edges[0]) / (node->edges[1] - node->edges[0]));
    case NT_NODE_CURVE:
        return through(&node->curve, a);
    case NT_NODE_TERRACE:
        return terrace(a, node->terrace.step, node->terrace.sharpness);
    default:
        return node->constant;
    }
}

double reference_world(const nt_field *field, double resolution, wide u, wide v)
{
    const nt_graph *graph = field->world->graph;
    nt_field own = *field;
    wide positions[1 + NT_MAX_WARPS][3];
    reference_place(field->surface, u, v, positions[0]);
    for (int i = 1; i < graph->space_count; i++) {
        const nt_space *space = &graph->spaces[i];
        memcpy(positions[i], positions[space->parent], sizeof positions[i]);
        own.fractal.repeat = space->repeat;
        reference_warp(&(reference_source){&own, space->stream}, &space->warp, positions[i]);
    }
    double values[NT_MAX_NODES] = {0};
    for (int i = 0; i < graph->node_count; i++) {
        const nt_node *node = &graph->nodes[i];
        if (node->kind != NT_NODE_FRACTAL) {
            const int *in = node->inputs;
            values[i] = operate(node, values[in[0]], values[in[1]], values[in[2]]);
            continue;
        }
        own.fractal = node->noise.fractal;
        own.fractal.warp = 0; /* it has become a space */
        const double h = reference_fractal(&(reference_source){&own, node->noise.stream},
                                           resolution, positions[node->noise.space]);
        values[i] = node->noise.range[0] + h * (node->noise.range[1] - node->noise.range[0]);
    }
    const double *elevation = field->world->elevation;
    return clamp((values[graph->node_count - 1] - elevation[0]) / (elevation[1] - elevation[0]));
}
