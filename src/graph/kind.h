/* What a kind of node provides. Each has a file in nodes/, and a row in kinds.h.
 *
 * A node has a value at each position in a space. The first space is the surface itself; a warp
 * opens another, whose positions are its parent's, moved. */
#ifndef NOISETILE_GRAPH_KIND_H
#define NOISETILE_GRAPH_KIND_H

#include "base/json_object.h"
#include "capacity.h"
#include "field.h"
#include "geo/place.h"
#include "picture.h"
#include "solve/solver.h"

#include <math.h>

enum { NT_MAX_ARITY = 3 };

/* ---- Parsing ---- */

#define NT_INPUT_SCHEMA "{\"type\": [\"string\", \"number\"]}"
#define NT_PAIR_SCHEMA \
    "{\"type\": \"array\", \"items\": {\"type\": \"number\"}, \"minItems\": 2, \"maxItems\": 2}"
#define NT_PAIRS_SCHEMA "{\"type\": \"array\", \"items\": " NT_PAIR_SCHEMA "}"

/* Another named node, or a number. */
typedef struct {
    int node; /* negative for a number */
    double number;
} nt_operand;

/* What nodes may need of their world. */
typedef struct {
    nt_ground ground;
    nt_picture_finder pictures;
    const char *neutral_prefix; /* of names, which leaves their randomness as it is; or NULL */
} nt_node_context;

typedef struct {
    const char *key;
    double fallback; /* NAN if it is required */
} nt_named_input;

typedef struct {
    const cJSON *json, *siblings; /* the latter holds all the nodes */
    nt_operand *inputs;
    uint64_t stream; /* of its random numbers */
    const nt_node_context *world;
    uint64_t *identity; /* the node's, to which it adds a hash of any file that it reads */
} nt_node_text;

/* ---- Bounds and cost, for some part of the map ---- */

/* No value lies outside low..high, and none changes faster than `slope` per world unit. */
typedef struct {
    double low, high, slope;
} nt_bounds;

static inline double nt_magnitude_of(nt_bounds bounds)
{
    return fmax(fabs(bounds.low), fabs(bounds.high));
}

/* From the least of `values` to the greatest. */
static inline nt_bounds nt_bounds_around(const double *values, size_t count, double slope)
{
    nt_bounds bounds = {values[0], values[0], slope};
    for (size_t i = 1; i < count; i++) {
        bounds.low = fmin(bounds.low, values[i]);
        bounds.high = fmax(bounds.high, values[i]);
    }
    return bounds;
}

/* What is known of the positions in a space. */
typedef struct {
    nt_surface surface;
    double extent;  /* no coordinate is larger */
    double stretch; /* no length on the surface is stretched more */
    double detail;  /* the finest, in pixels per world unit */
} nt_region;

typedef struct {
    int octaves, cellular_octaves; /* the first counts both */
    double farthest_cell;          /* the largest lattice coordinate, which must stay exact */
} nt_cost;

/* ---- Evaluating, one block at a time ---- */

/* A block's pixels in some space. A transform of the sphere stretches it out of shape, so that
 * noise is stretched all round; `to_sphere` turns a position into the direction of its place. */
typedef struct {
    nt_block_positions *positions;
    double to_sphere[3][3];
    bool is_moved; /* by any warp or transform */
} nt_located;

/* What a node can ask of the sampler. Inputs and locations are computed when first asked for. */
typedef struct nt_evaluation {
    const nt_field *field;
    const nt_block *block;
    nt_fractal_scratch *scratch;
    const nt_samples *(*input)(const struct nt_evaluation *node, int index);
    const nt_located *(*locate)(const struct nt_evaluation *node);
    /* Where they lie on the map, whatever the space. Only a graph with features has this. */
    nt_pixels (*pixels)(const struct nt_evaluation *node);
    /* The one entry of its solver; or NULL, after a failure that the sampler will report. */
    const void *(*solution)(const struct nt_evaluation *node);
    int quantity; /* its kind's */
} nt_evaluation;

/* Each function takes the node's `settings`, which only its own kind understands. Those marked
 * optional may be NULL. */
typedef struct {
    /* The JSON key that tells this kind from others, and holds its inputs if it takes any. A
     * longer list than `arity` folds from the left. */
    const char *key, *help;
    int least_inputs, most_inputs, arity;
    nt_named_input
        named_inputs[NT_MAX_SOLVER_INPUTS - 1]; /* those of `keys.others` that hold more inputs */
    nt_object_form keys;                        /* the rest; the options' record is the settings */
    size_t settings_size;
    unsigned corrections; /* of its results, since 1.0.0: each gives its worlds another revision */
    bool reads_slopes;    /* of its inputs; so it has no derivative of its own */

    /* Optional. Completes the settings, once their options are read. */
    bool (*parse)(void *settings, const nt_node_text *text, nt_error *error);
    /* Optional. Frees what they point to, after a failed parse too. */
    void (*free)(void *settings);

    nt_bounds (*bounds)(const void *settings, const nt_bounds inputs[], const nt_region *region);
    /* Optional. Refuses inputs that it could not work with. */
    bool (*check)(const void *settings, const nt_bounds inputs[], nt_error *error);
    /* Optional. Adds its own octaves, without its inputs', to `total`. */
    void (*cost)(const void *settings, const nt_region *region, nt_cost *total);
    /* Optional: the axes along which it repeats on the plane, if its inputs do along both. */
    nt_repeat (*repeat)(const void *settings);

    /* Fills the block's rows of `out` and returns it, or returns an input that it equals. */
    const nt_samples *(*evaluate)(const void *settings, const nt_evaluation *node, nt_samples *out);
    /* For a node that is solved over the whole map. If it has no `evaluate`, the solver reads
     * `quantity` where the map lies; an arity of 1 then gives it the solved node's first input at
     * each pixel, and the node takes that one's settings. */
    const nt_solver *solver;
    int quantity;
    const char *view_of; /* if its input names the solved node: the key of that one's kind */

    /* Optional: the space that it, and its inputs, lie in. A kind that does nothing but open one
     * has no `evaluate` or `bounds`, and equals its input there. */
    nt_region (*bound_space)(const void *settings, const nt_region *parent, nt_cost *total);
    void (*move)(const void *settings, const nt_field *field, const nt_located *parent,
                 nt_located *moved);
    bool (*opens_space)(const void *settings); /* NULL if it always does */
} nt_node_kind;

#endif
