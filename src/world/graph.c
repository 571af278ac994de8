#include "graph.h"

int nt_node_arity(nt_node_kind kind)
{
    static const int arities[] = {
        [NT_NODE_ADD] = 2,        [NT_NODE_SUBTRACT] = 2, [NT_NODE_MULTIPLY] = 2,
        [NT_NODE_MIN] = 2,        [NT_NODE_MAX] = 2,      [NT_NODE_BLEND] = 3,
        [NT_NODE_SMOOTHSTEP] = 1, [NT_NODE_CURVE] = 1,    [NT_NODE_TERRACE] = 1,
    };
    return arities[kind];
}

const nt_graph *nt_graph_of(const nt_field *field, nt_graph *plain)
{
    if (field->world != NULL) {
        return field->world->graph;
    }
    const bool warped = field->fractal.warp != 0;
    plain->node_count = 1;
    plain->nodes[0] =
        (nt_node){.kind = NT_NODE_FRACTAL,
                  .reach = 1,
                  .noise = {field->fractal, .range = {0, 1}, .space = warped ? 1 : 0}};
    plain->space_count = warped ? 2 : 1;
    plain->spaces[1] = nt_space_of_fractal(&field->fractal, 0, 0);
    plain->output_range[0] = 0;
    plain->output_range[1] = 1;
    return plain;
}

nt_repeat nt_graph_repeat(const nt_graph *graph)
{
    nt_repeat least = NT_REPEAT_XY;
    for (const nt_node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        if (node->kind == NT_NODE_FRACTAL && node->noise.fractal.repeat < least) {
            least = node->noise.fractal.repeat;
        }
    }
    for (int i = 1; i < graph->space_count; i++) {
        least = graph->spaces[i].repeat < least ? graph->spaces[i].repeat : least;
    }
    return least;
}

double nt_curve_chord(const nt_curve *curve, size_t i)
{
    return (curve->points[i + 1].y - curve->points[i].y) /
           (curve->points[i + 1].x - curve->points[i].x);
}

/* A weighted harmonic mean of the chords on each side (Fritsch and Butland). It stays under three
 * times either, which keeps a cubic from overshooting. */
double nt_curve_tangent(const nt_curve *curve, size_t i)
{
    if (i == 0 || i == curve->count - 1) {
        return 0;
    }
    double before = nt_curve_chord(curve, i - 1);
    double after = nt_curve_chord(curve, i);
    if (before * after <= 0) {
        return 0;
    }
    double left = curve->points[i].x - curve->points[i - 1].x;
    double right = curve->points[i + 1].x - curve->points[i].x;
    return 3 * (left + right) / ((left + 2 * right) / before + (2 * left + right) / after);
}
