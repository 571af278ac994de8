/* Turns named nodes into a graph: checks how they connect, then puts them in order. */
#include "base/number.h"
#include "parse.h"

#include <math.h>
#include <string.h>

/* ---- Cycles ---- */

typedef struct {
    const nt_definitions *definitions;
    enum { UNSEEN, ON_PATH, CHECKED } state[NT_MAX_NODES];
    int path[NT_MAX_NODES];
    int depth;
} checker;

static bool refuse_cycle(const checker *check, int index, nt_error *error)
{
    const nt_definition *items = check->definitions->items;
    char cycle[sizeof error->detail];
    nt_writer writer = nt_writer_on(cycle, sizeof cycle);
    for (int i = 0; i < check->depth; i++) {
        if (writer.length > 0 || check->path[i] == index) {
            nt_write(&writer, items[check->path[i]].name);
            nt_write(&writer, " -> ");
        }
    }
    return nt_refuse(error, NULL, "node \"%s\": it uses itself, in the cycle %s%s",
                     items[index].name, cycle, items[index].name);
}

static bool check_for_cycles(checker *check, int index, nt_error *error)
{
    if (check->state[index] != UNSEEN) {
        return check->state[index] == CHECKED || refuse_cycle(check, index, error);
    }
    const nt_definition *definition = &check->definitions->items[index];
    check->state[index] = ON_PATH;
    check->path[check->depth++] = index;
    for (int i = 0; i < definition->input_count; i++) {
        int input = definition->inputs[i].definition;
        if (input >= 0 && !check_for_cycles(check, input, error)) {
            return false;
        }
    }
    check->depth--;
    check->state[index] = CHECKED;
    return true;
}

/* ---- Magnitudes ---- */

#define MAX_REACH 1e12      /* the product of two such values still fits a float */
#define MAX_TERRACES 0x1p22 /* a float still tells such steps apart */

static double reach_of_curve(const nt_curve *curve)
{
    double reach = 0;
    for (size_t i = 0; i < curve->count; i++) {
        reach = fmax(reach, fabs(curve->points[i].y));
    }
    return reach;
}

static double reach_of(const nt_graph *graph, const nt_node *node)
{
    double a = graph->nodes[node->inputs[0]].reach;
    double b = graph->nodes[node->inputs[1]].reach;
    switch (node->kind) {
    case NT_NODE_CONSTANT:
        return fabs(node->constant);
    case NT_NODE_FRACTAL:
        return fmax(fabs(node->noise.range[0]), fabs(node->noise.range[1]));
    case NT_NODE_ADD:
    case NT_NODE_SUBTRACT:
        return a + b;
    case NT_NODE_MULTIPLY:
        return a * b;
    case NT_NODE_MIN:
    case NT_NODE_MAX:
    case NT_NODE_BLEND:
        return fmax(a, b);
    case NT_NODE_SMOOTHSTEP:
        return 1;
    case NT_NODE_CURVE:
        return reach_of_curve(&node->curve);
    case NT_NODE_TERRACE:
        return a + node->terrace.step;
    }
    return INFINITY;
}

static bool check_reach(const nt_node *node, const char *name, nt_error *error)
{
    if (node->reach > MAX_REACH) {
        return nt_refuse(error, NULL, "node \"%s\": its value could pass %s", name,
                         NT_NUMBER(MAX_REACH));
    }
    if (node->kind == NT_NODE_TERRACE && node->reach / node->terrace.step > MAX_TERRACES) {
        return nt_refuse(error, "step", "node \"%s\": its input could span more than %s steps",
                         name, NT_NUMBER(MAX_TERRACES));
    }
    return true;
}

/* ---- Laying out. These return an index into the graph, or FAILED. ---- */

enum { FAILED = -1, NOT_YET = -1 };

typedef struct {
    const nt_definitions *definitions;
    nt_graph *graph;
    int placed[NT_MAX_NODES][1 + NT_MAX_WARPS]; /* by definition and space */
    nt_error *error;
} linker;

static int add_node(linker *link, const nt_definition *owner, const nt_node *node)
{
    if (link->graph->node_count == NT_MAX_NODES) {
        nt_refuse(link->error, NULL,
                  "node \"%s\": the world needs more than %d nodes, counting each number, each "
                  "operation, and a node once more for each warp that it is used under",
                  owner->name, NT_MAX_NODES);
        return FAILED;
    }
    nt_node *added = &link->graph->nodes[link->graph->node_count];
    *added = *node;
    added->reach = reach_of(link->graph, node);
    return check_reach(added, owner->name, link->error) ? link->graph->node_count++ : FAILED;
}

static int add_space(linker *link, const nt_definition *owner, nt_space space)
{
    if (link->graph->space_count > NT_MAX_WARPS) {
        nt_refuse(link->error, NULL, "node \"%s\": the world needs more than %d warps", owner->name,
                  NT_MAX_WARPS);
        return FAILED;
    }
    link->graph->spaces[link->graph->space_count] = space;
    return link->graph->space_count++;
}

static int place_number(linker *link, const nt_definition *owner, double number)
{
    for (int i = 0; i < link->graph->node_count; i++) {
        const nt_node *node = &link->graph->nodes[i];
        if (node->kind == NT_NODE_CONSTANT && node->constant == number) {
            return i;
        }
    }
    return add_node(link, owner, &(nt_node){.kind = NT_NODE_CONSTANT, .constant = number});
}

static int place(linker *link, int index, int space);

static int place_input(linker *link, const nt_definition *owner, int input, int space)
{
    nt_operand operand = owner->inputs[input];
    return operand.definition < 0 ? place_number(link, owner, operand.number)
                                  : place(link, operand.definition, space);
}

static int place_warp(linker *link, const nt_definition *definition, int space)
{
    nt_space displaced = definition->space;
    displaced.parent = space;
    int inner = add_space(link, definition, displaced);
    return inner == FAILED ? FAILED : place_input(link, definition, 0, inner);
}

static int place_fractal(linker *link, const nt_definition *definition, int space)
{
    nt_node node = definition->node;
    const nt_fractal *fractal = &node.noise.fractal;
    if (fractal->warp > 0) {
        space = add_space(link, definition, nt_space_of_fractal(fractal, space, node.noise.stream));
    }
    node.noise.space = space;
    return space == FAILED ? FAILED : add_node(link, definition, &node);
}

/* A list folds from the left: each node takes the one before as its first input. */
static int place_operator(linker *link, const nt_definition *definition, int space)
{
    nt_node node = definition->node;
    int arity = nt_node_arity(node.kind);
    int filled = 0;
    for (int i = 0; i < definition->input_count; i++) {
        int input = node.inputs[filled++] = place_input(link, definition, i, space);
        if (input != FAILED && filled == arity) {
            input = node.inputs[0] = add_node(link, definition, &node);
            filled = 1;
        }
        if (input == FAILED) {
            return FAILED;
        }
    }
    return node.inputs[0];
}

static int place(linker *link, int index, int space)
{
    const nt_definition *definition = &link->definitions->items[index];
    int *placed = &link->placed[index][space];
    if (*placed == NOT_YET) {
        *placed = definition->is_warp ? place_warp(link, definition, space)
                  : definition->node.kind == NT_NODE_FRACTAL
                      ? place_fractal(link, definition, space)
                      : place_operator(link, definition, space);
    }
    return *placed;
}

bool nt_graph_link(nt_graph *graph, const nt_definitions *definitions, int output, nt_error *error)
{
    checker check = {.definitions = definitions};
    for (int i = 0; i < definitions->count; i++) {
        if (!check_for_cycles(&check, i, error)) {
            return false;
        }
    }
    linker link = {.definitions = definitions, .graph = graph, .error = error};
    memset(link.placed, NOT_YET, sizeof link.placed);
    graph->node_count = 0;
    graph->space_count = 1;
    return place(&link, output, 0) != FAILED;
}
