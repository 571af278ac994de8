#include "graph.h"
#include "base/unknown_name.h"
#include "climate.h"
#include "cover.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

void nt_graph_destroy(nt_graph *graph)
{
    if (graph == NULL) {
        return;
    }
    for (int i = 0; i < NT_MAX_KEPT_PLANS; i++) {
        free(graph->plans[i]);
    }
    for (int i = 0; i < graph->total; i++) {
        const nt_node *node = &graph->nodes[i];
        if (node->settings != NULL && nt_kind_of(node->kind)->free != NULL) {
            nt_kind_of(node->kind)->free(node->settings);
        }
        free(node->settings);
    }
    if (graph->cover != NULL) {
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
    nt_graph *graph;
    enum { UNSEEN, ON_PATH, CHECKED } state[NT_MAX_NODES];
    int path[NT_MAX_NODES];
    int depth;
    const nt_node *underived[NT_MAX_NODES]; /* what leaves each without a derivative, or NULL */
    const nt_node *drain[NT_MAX_NODES];     /* one that each is or uses, or NULL */
    int plates;                             /* how many such nodes it has met */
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
    walk->drain[index] = node->kind == NT_NODE_DRAIN ? node : used;
    if (used != NULL && (node->kind == NT_NODE_DRAIN || kind->move != NULL)) {
        nt_refuse(error, kind->key,
                  "it uses the drain \"%s\", which cannot be warped, transformed or drained again; "
                  "do that to the drain's ground",
                  used->name);
        return nt_fail_in_node(error, node->name);
    }
    return true;
}

static bool find_solved(search *walk, int index, nt_error *error)
{
    nt_node *node = &walk->graph->nodes[index];
    const nt_node_kind *kind = nt_kind_of(node->kind);
    node->solved = kind->solver != NULL ? node : NULL;
    if (kind->view_of != NULL) {
        node->solved = node->inputs[0].node >= 0 ? &walk->graph->nodes[node->inputs[0].node] : node;
        const char *key = nt_kind_of(node->solved->kind)->key;
        if (key == NULL || strcmp(key, kind->view_of) != 0) {
            nt_refuse(error, kind->key, "\"%s\" must name a %s node", kind->key, kind->view_of);
            return nt_fail_in_node(error, node->name);
        }
    } else if (nt_is_climate(node)) {
        nt_set_climate_ground(node, walk->graph, node->inputs[0]);
    } else if (node->kind == NT_NODE_PLATES && ++walk->plates > NT_MAX_PLATES_NODES) {
        nt_refuse(error, kind->key, "a world may have at most %d plates nodes",
                  NT_MAX_PLATES_NODES);
        return nt_fail_in_node(error, node->name);
    }
    return true;
}

static void inherit(const nt_node *marks[], int index, int input)
{
    marks[index] = marks[input] != NULL ? marks[input] : marks[index];
}

static bool check_node(search *walk, int index, nt_error *error)
{
    if (walk->state[index] != UNSEEN) {
        return walk->state[index] == CHECKED || refuse_cycle(walk, index, error);
    }
    nt_node *node = &walk->graph->nodes[index];
    walk->state[index] = ON_PATH;
    walk->path[walk->depth++] = index;
    for (int i = 0; i < node->input_count; i++) {
        const int input = node->inputs[i].node;
        if (input < 0) {
            continue;
        }
        if (!check_node(walk, input, error)) {
            return false;
        }
        const uint64_t *fed = &walk->graph->nodes[input].identity;
        node->identity = XXH3_64bits_withSeed(fed, sizeof *fed, node->identity);
        inherit(walk->underived, index, input);
        inherit(walk->drain, index, input);
    }
    walk->depth--;
    walk->state[index] = CHECKED;
    if (nt_kind_of(node->kind)->reads_slopes) {
        if (!check_derivative(walk, index, "another slope", error)) {
            return false;
        }
        walk->underived[index] = node;
    }
    return find_solved(walk, index, error) && check_drainage(walk, index, error);
}

bool nt_graph_check(nt_graph *graph, nt_error *error)
{
    search walk = {.graph = graph};
    for (int i = 0; i < graph->count; i++) {
        if (!check_node(&walk, i, error)) {
            return false;
        }
    }
    return check_derivative(&walk, graph->output, "the output", error);
}

uint64_t nt_graph_corrections(const nt_graph *graph)
{
    uint64_t count = 0;
    for (int i = 0; i < graph->count; i++) {
        count += nt_kind_of(graph->nodes[i].kind)->corrections;
    }
    return count;
}
