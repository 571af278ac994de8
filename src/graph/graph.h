/* A world's named nodes, as its file gives them. Immutable once read. */
#ifndef NOISETILE_GRAPH_GRAPH_H
#define NOISETILE_GRAPH_GRAPH_H

#include "kinds.h"

/* Another named node, or a number. */
typedef struct {
    int node; /* negative for a number */
    double number;
} nt_operand;

typedef struct {
    char name[NT_MAX_NODE_NAME + 1];
    nt_kind_id kind;
    void *settings;
    int input_count;
    nt_operand inputs[NT_MAX_INPUTS];
} nt_node;

struct nt_graph {
    int output;             /* the node that gives the elevation */
    double output_range[2]; /* its values at h = 0 and h = 1 */
    int count;
    nt_node nodes[];
};

/* Reads a world file's "nodes". The caller sets the output. */
nt_graph *nt_graph_read(const cJSON *nodes, nt_error *error);
void nt_graph_destroy(nt_graph *graph);

/* The index of the node `name`. Failing that, -1, and a refusal that suggests the nearest. */
int nt_graph_find(const nt_graph *graph, const char *name, nt_error *error);

/* Refuses a node that uses itself. */
bool nt_graph_check(const nt_graph *graph, nt_error *error);

#endif
