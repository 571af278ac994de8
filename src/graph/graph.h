/* A world's named nodes, as its file gives them. Immutable once read, but for its plans. */
#ifndef NOISETILE_GRAPH_GRAPH_H
#define NOISETILE_GRAPH_GRAPH_H

#include "kinds.h"

#include <stdatomic.h>

struct nt_node {
    char name[NT_MAX_NODE_NAME + 1];
    nt_kind_id kind;
    void *settings;
    int input_count;
    nt_operand inputs[NT_MAX_INPUTS];
    uint64_t stream;   /* of its random numbers */
    uint64_t identity; /* a hash of what it says; after nt_graph_check, of all that feed it too */
    const nt_node *solved; /* from nt_graph_check: the node whose solution it reads, or NULL */
    /* From nt_graph_bound. */
    bool can_be_shown; /* as a channel: it is within the limits, and a list can name it */
    double range[2];   /* its values lie within these, on the map's square */
};

typedef struct nt_cover nt_cover;
typedef struct nt_plan nt_plan;

enum { NT_MAX_KEPT_PLANS = 64 };

struct nt_graph {
    int output;             /* the node that gives the elevation */
    double output_range[2]; /* its values at h = 0 and h = 1 */
    nt_ground ground;       /* as the file has it */
    nt_cover *cover;
    _Atomic(nt_plan *) plans[NT_MAX_KEPT_PLANS]; /* from malloc; nt_plan_of adds to them */
    int count, total; /* of its named nodes; and with those after them, which features add */
    nt_node nodes[];
};

/* What the file says that a named node is, before any features act on it. */
static inline const nt_node *nt_as_written(const nt_graph *graph, int index)
{
    const nt_node *node = &graph->nodes[index];
    while (nt_kind_of(node->kind)->key == NULL) {
        node = &graph->nodes[node->inputs[0].node];
    }
    return node;
}

/* Reads a world file's "nodes". The caller sets the output and the cover. */
nt_graph *nt_graph_read(const cJSON *nodes, const nt_node_context *world, nt_error *error);
void nt_graph_destroy(nt_graph *graph);

/* Reads the value of `key`: a node's name, or a number. */
bool nt_read_operand(const nt_graph *graph, const char *key, const cJSON *value,
                     nt_operand *operand, nt_error *error);

/* Refuses an unknown name, and suggests the nearest. */
void nt_refuse_node(const nt_graph *graph, nt_text name, const char *parameter, nt_error *error);

/* The index of the node `name`. Failing that, -1 and such a refusal. */
int nt_graph_find(const nt_graph *graph, const char *name, nt_error *error);

/* A number that changes with each release that corrects a kind of node which the graph has. */
uint64_t nt_graph_corrections(const nt_graph *graph);

/* Says that a failure lies in the node `name`, in its detail and its path. */
bool nt_fail_in_node(nt_error *error, const char *name);

/* Refuses a node that uses itself, an output or a slope that lacks the derivative it needs, a
 * drain that is moved or solved again, and too many plates. */
bool nt_graph_check(nt_graph *graph, nt_error *error);

#endif
