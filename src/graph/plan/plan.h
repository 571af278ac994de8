/* A field as a list of steps: the nodes that it needs, each after its inputs.
 *
 * A number is a step too, and so is each operation in a list. A node that several others use is
 * one step, for each space that it is used in. */
#ifndef NOISETILE_GRAPH_PLAN_PLAN_H
#define NOISETILE_GRAPH_PLAN_PLAN_H

#include "graph/fractal_options.h"
#include "graph/graph.h"

_Static_assert((int)NT_MAX_CHANNELS <= (int)NT_MAX_SOLVER_INPUTS, "a plan has room for either");

typedef struct {
    nt_kind_id kind;
    const void *settings;
    const char *name; /* of the node that it comes from */
    int inputs[NT_MAX_ARITY];
    int space;
    const nt_node *solved; /* the node whose solution it reads, or NULL */
    bool needs_no_slopes;  /* even in a block that has them */
} nt_step;

/* Opened by a node of this kind, within an earlier space. */
typedef struct {
    nt_kind_id kind;
    const void *settings;
    const char *name; /* of that node */
    int parent;
    bool is_still; /* time stands at 0 there, as it does under a drain */
} nt_space;

/* It points into the field's graph. Without one it points into itself, and cannot be copied. */
struct nt_plan {
    nt_field field;
    int step_count, space_count, solved_count;
    int output_count, outputs[NT_MAX_SOLVER_INPUTS]; /* the height, the channels or the inputs */
    bool needs_slopes;                               /* even for its values */
    nt_step steps[NT_MAX_NODES];
    nt_space spaces[1 + NT_MAX_SPACES];  /* the first is the surface itself, and holds nothing */
    const nt_node *solved[NT_MAX_NODES]; /* one node for each solution that it reads */
    nt_fractal_settings plain;           /* for a field without a graph */
};

/* The graph must have passed nt_graph_check. Refuses one that needs too many steps or spaces. */
bool nt_plan_compile(nt_plan *plan, const nt_field *field, nt_error *error);

/* The plan that the graph keeps for such fields, which all requests and threads share. The first
 * time, it is compiled into `spare`. NULL on failure. */
const nt_plan *nt_plan_of(const nt_field *field, nt_plan *spare, nt_error *error);

/* What a solved node's solution is built from: as a field of its inputs, and as a problem that has
 * no way yet to sample them. */
nt_field nt_field_of_inputs(const nt_field *field, const nt_node *solved);
nt_problem nt_problem_of(const nt_field *field, const nt_node *solved);

const nt_step *nt_plan_first_drain(const nt_plan *plan); /* or NULL */

/* The axes along which every part of it repeats on the plane. */
nt_repeat nt_plan_repeat(const nt_plan *plan);

#endif
