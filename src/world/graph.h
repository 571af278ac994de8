/* A world's nodes, as the parser leaves them for the sampler. */
#ifndef NOISETILE_WORLD_GRAPH_H
#define NOISETILE_WORLD_GRAPH_H

#include "world.h"

enum {
    NT_MAX_NODES = 128, /* once numbers, lists and warped copies have become nodes of their own */
    NT_MAX_WARPS = 16,
    NT_MAX_CURVE_POINTS = 16,
};

typedef enum {
    NT_NODE_CONSTANT,
    NT_NODE_FRACTAL,
    NT_NODE_ADD,      /* a + b */
    NT_NODE_SUBTRACT, /* a - b */
    NT_NODE_MULTIPLY, /* a * b; b is skipped wherever a is zero */
    NT_NODE_MIN,
    NT_NODE_MAX,
    NT_NODE_BLEND,      /* a where c <= 0, b where c >= 1, and linear between */
    NT_NODE_SMOOTHSTEP, /* 0 where a is at edges[0], 1 where it is at edges[1] */
    NT_NODE_CURVE,      /* a through a monotone cubic, level beyond its ends */
    NT_NODE_TERRACE,
} nt_node_kind;

/* How many inputs a node has. */
int nt_node_arity(nt_node_kind kind);

typedef struct {
    size_t count; /* at least 2 */
    struct {
        double x, y; /* x rises */
    } points[NT_MAX_CURVE_POINTS];
} nt_curve;

/* The slope from point i to the next, and the curve's own slope at point i. */
double nt_curve_chord(const nt_curve *curve, size_t i);
double nt_curve_tangent(const nt_curve *curve, size_t i);

/* The share of a terrace's step that its riser takes. */
#define NT_RISER_WIDTH(sharpness) (1 - 0.9 * (sharpness))

typedef struct {
    nt_node_kind kind;
    int inputs[3]; /* a, b and c: earlier nodes */
    double reach;  /* the greatest magnitude that its value can have */
    union {
        double constant;
        struct {
            nt_fractal fractal; /* its own warp has become `space` */
            double range[2];    /* the values at h = 0 and h = 1 */
            uint64_t stream;    /* XXH3-64 of the node's name */
            int space;
        } noise;
        double edges[2]; /* unequal, in either order */
        nt_curve curve;
        struct {
            double step;      /* above 0 */
            double sharpness; /* 0..1 */
        } terrace;
    };
} nt_node;

/* A warp is not a node but a space that fractals are sampled in: another space, displaced. */
typedef struct {
    int parent; /* an earlier space */
    nt_warp warp;
    nt_repeat repeat;
    uint64_t stream; /* XXH3-64 of the name of the node that warps */
} nt_space;

/* A node that several others use stands here once for each space that it is used in. */
typedef struct nt_graph {
    int node_count;
    nt_node nodes[NT_MAX_NODES]; /* the last is the output */
    int space_count;
    nt_space spaces[1 + NT_MAX_WARPS]; /* the first is the surface itself, and holds nothing */
    double output_range[2];            /* the outputs that are h = 0 and h = 1 */
} nt_graph;

/* The space that a fractal's own `warp` stands for. */
static inline nt_space nt_space_of_fractal(const nt_fractal *fractal, int parent, uint64_t stream)
{
    nt_warp warp = {fractal->warp / fractal->frequency, fractal->frequency, 1};
    return (nt_space){parent, warp, fractal->repeat, stream};
}

/* The axes along which every part of the graph repeats on the plane. */
nt_repeat nt_graph_repeat(const nt_graph *graph);

/* The field's graph: its world's, or else `plain`, made into a graph of one node. */
const nt_graph *nt_graph_of(const nt_field *field, nt_graph *plain);

#endif
