#include "graph.h"
#include "base/unknown_name.h"
#include "cover.h"

#include <stdlib.h>
#include <string.h>

void nt_graph_destroy(nt_graph *graph)
{
    for (int i = 0; graph != NULL && i < graph->count; i++) {
        const nt_node *node = &graph->nodes[i];
        if (node->settings != NULL && nt_kind_of(node->kind)->free != NULL) {
            nt_kind_of(node->kind)->free(node->settings);
        }
        free(node->settings);
    }
    if (graph != NULL && graph->cover != NULL) {
        nt_graph_destroy(graph->cover->own_nodes);
        free(graph->cover);
    }
    free(graph);
}

void nt_refuse_node(const nt_graph *graph, nt_text name, const char *parameter, nt_error *error)
{
    nt_unknown_name unknown = {.suggestion.typed = name};
    for (int i = 0; i < graph->count; i++) {
        nt_add_known_name(&unknown, graph->nodes[i].name);
    }
    nt_refuse_unknown(&unknown, "node", parameter, error);
}

int nt_graph_find(const nt_graph *graph, const char *name, nt_error *error)
{
    for (int i = 0; i < graph->count; i++) {
        if (strcmp(graph->nodes[i].name, name) == 0) {
            return i;
        }
    }
    nt_refuse_node(graph, nt_text_of(name), NULL, error);
    return -1;
}

bool nt_fail_in_node(nt_error *error, const char *name)
{
    nt_fail_at_key(error, name);
    nt_fail_at_key(error, "nodes");
    return nt_fail_within(error, "node \"%s\"", NT_QUOTE(nt_text_of(name)));
}

/* A depth-first search. */
typedef struct {
    const nt_graph *graph;
    enum { UNSEEN, ON_PATH, CHECKED } state[NT_MAX_NODES];
    int path[NT_MAX_NODES];
    int depth;
    const nt_node *underived[NT_MAX_NODES]; /* what leaves each without a derivative, or NULL */
    const nt_node *drain[NT_MAX_NODES];     /* one that each is or uses, or NULL */
    const nt_node *rainfall[NT_MAX_NODES];  /* the same */
} search;

static bool refuse_cycle(const search *walk, int index, nt_error *error)
{
    const nt_node *nodes = walk->graph->nodes;
    char cycle[sizeof error->detail];
    nt_writer writer = nt_writer_on(cycle, sizeof cycle);
    for (int i = 0; i < walk->depth; i++) {
        if (writer.length > 0 || walk->path[i] == index) {
            nt_write(&writer, nodes[walk->path[i]].name);
            nt_write(&writer, " -> ");
        }
    }
    nt_refuse(error, NULL, "it uses itself, in the cycle %s%s", cycle, nodes[index].name);
    return nt_fail_in_node(error, nodes[index].name);
}

static bool check_derivative(const search *walk, int index, const char *user, nt_error *error)
{
    const nt_node *cause = walk->underived[index];
    if (cause == NULL) {
        return true;
    }
    nt_refuse(error, NULL,
              "it uses the slope \"%s\", which has no derivative, and so can feed masks but not %s",
              cause->name, user);
    return nt_fail_in_node(error, walk->graph->nodes[index].name);
}

/* The lattice is solved once, over the map as it lies. */
static bool check_drainage(search *walk, int index, nt_error *error)
{
    const nt_node *node = &walk->graph->nodes[index];
    const nt_node_kind *kind = nt_kind_of(node->kind);
    const nt_node *used = walk->drain[index];
    const int first = node->inputs[0].node;
    if (node->kind == NT_NODE_DRAIN) {
        walk->drain[index] = node;
    } else if (kind->is_drained && (first < 0 || walk->graph->nodes[first].kind != NT_NODE_DRAIN)) {
        nt_refuse(error, kind->key, "\"%s\" must name a drain node", kind->key);
        return nt_fail_in_node(error, node->name);
    }
    if (used != NULL && (node->kind == NT_NODE_DRAIN || kind->move != NULL)) {
        nt_refuse(error, kind->key,
                  "it uses the drain \"%s\", which cannot be warped, transformed or drained again; "
                  "do that to the drain's ground",
                  used->name);
        return nt_fail_in_node(error, node->name);
    }
    return true;
}

/* So is rain, and before any drain, which it may feed. */
static bool check_rainfall(search *walk, int index, nt_error *error)
{
    const nt_node *node = &walk->graph->nodes[index];
    const nt_node_kind *kind = nt_kind_of(node->kind);
    const nt_node *used = walk->rainfall[index];
    if (node->kind == NT_NODE_RAINFALL) {
        used = used != NULL ? used : walk->drain[index];
        walk->rainfall[index] = node;
    }
    if (used == NULL || (node->kind != NT_NODE_RAINFALL && kind->move == NULL)) {
        return true;
    }
    nt_refuse(error, kind->key,
              kind->move != NULL ? "it uses the rainfall \"%s\", which cannot be warped or "
                                   "transformed; multiply that by noise"
                                 : "it uses \"%s\", but rain falls on ground that uses no drain or "
                                   "rainfall; name the drain's ground",
              used->name);
    return nt_fail_in_node(error, node->name);
}

static bool check_node(search *walk, int index, nt_error *error)
{
    if (walk->state[index] != UNSEEN) {
        return walk->state[index] == CHECKED || refuse_cycle(walk, index, error);
    }
    const nt_node *node = &walk->graph->nodes[index];
    walk->state[index] = ON_PATH;
    walk->path[walk->depth++] = index;
    for (int i = 0; i < node->input_count; i++) {
        int input = node->inputs[i].node;
        if (input >= 0 && !check_node(walk, input, error)) {
            return false;
        }
        if (input >= 0 && walk->underived[input] != NULL) {
            walk->underived[index] = walk->underived[input];
        }
        if (input >= 0 && walk->drain[input] != NULL) {
            walk->drain[index] = walk->drain[input];
        }
        if (input >= 0 && walk->rainfall[input] != NULL) {
            walk->rainfall[index] = walk->rainfall[input];
        }
    }
    walk->depth--;
    walk->state[index] = CHECKED;
    if (nt_kind_of(node->kind)->reads_slopes) {
        if (!check_derivative(walk, index, "another slope", error)) {
            return false;
        }
        walk->underived[index] = node;
    }
    return check_drainage(walk, index, error) && check_rainfall(walk, index, error);
}

bool nt_graph_check(const nt_graph *graph, nt_error *error)
{
    search walk = {.graph = graph};
    for (int i = 0; i < graph->count; i++) {
        if (!check_node(&walk, i, error)) {
            return false;
        }
    }
    return check_derivative(&walk, graph->output, "the output", error);
}
