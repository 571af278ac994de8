#include "plan.h"
#include "graph/climate.h"
#include "graph/cover.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The functions that return an int give the index of a step or space, or FAILED. */
enum { FAILED = -1, NOT_YET = -1 };

typedef struct {
    const nt_graph *graph;
    nt_plan *plan;
    int16_t placed[NT_MAX_NODES][1 + NT_MAX_SPACES]; /* by node and space */
    int still_space;                                 /* the surface at time 0 */
    nt_error *error;
} linker;

/* The node that happens to come last is not to blame. A warp or transform over many nodes may be.
 */
static int refuse_steps(linker *link)
{
    const nt_plan *plan = link->plan;
    int counts[1 + NT_MAX_SPACES] = {0};
    int fullest = 0;
    for (int i = 0; i < plan->step_count; i++) {
        const int space = plan->steps[i].space;
        counts[space] += space > 0;
        fullest = counts[space] > counts[fullest] ? space : fullest;
    }
    char cause[NT_MAX_NODE_NAME + 64] = "";
    if (counts[fullest] > 1) {
        snprintf(cause, sizeof cause, "; at least %d lie under \"%s\"", counts[fullest],
                 NT_QUOTE(nt_text_of(plan->spaces[fullest].name)));
    }
    nt_refuse(link->error, NULL,
              "the world needs more than %d nodes, counting each number, each operation, each "
              "entry of the cover, and a node once more for each warp or transform that it is used "
              "under%s",
              NT_MAX_NODES, cause);
    nt_fail_at_key(link->error, "nodes");
    return FAILED;
}

static void list_solved(nt_plan *plan, const nt_node *solved)
{
    int index = 0;
    while (index < plan->solved_count && plan->solved[index]->identity != solved->identity) {
        index++;
    }
    plan->solved[index] = solved;
    plan->solved_count += index == plan->solved_count;
}

static int add_step(linker *link, nt_step step)
{
    nt_plan *plan = link->plan;
    if (plan->step_count == NT_MAX_NODES) {
        return refuse_steps(link);
    }
    plan->steps[plan->step_count] = step;
    plan->needs_slopes |= nt_kind_of(step.kind)->reads_slopes;
    if (step.solved != NULL) {
        list_solved(plan, step.solved);
    }
    return plan->step_count++;
}

static int add_space(linker *link, const nt_node *node, int parent)
{
    nt_plan *plan = link->plan;
    if (plan->space_count > NT_MAX_SPACES) {
        nt_refuse(link->error, NULL, "the world needs more than %d warps and transforms",
                  NT_MAX_SPACES);
        nt_fail_at_key(link->error, "nodes");
        return FAILED;
    }
    plan->spaces[plan->space_count] =
        (nt_space){node->kind, node->settings, node->name, parent,
                   nt_kind_of(node->kind)->solver != NULL || plan->spaces[parent].is_still};
    return plan->space_count++;
}

static int place_number(linker *link, const nt_node *owner, const double *number)
{
    for (int i = 0; i < link->plan->step_count; i++) {
        const nt_step *step = &link->plan->steps[i];
        if (step->kind == NT_NODE_CONSTANT && *(const double *)step->settings == *number) {
            return i;
        }
    }
    return add_step(link, (nt_step){NT_NODE_CONSTANT, number, .name = owner->name});
}

static int place(linker *link, int index, int space);

static int place_input(linker *link, const nt_node *node, int input, int space)
{
    const nt_operand *operand = &node->inputs[input];
    return operand->node < 0 ? place_number(link, node, &operand->number)
                             : place(link, operand->node, space);
}

/* A list folds from the left: each step takes the one before as its first input. */
static int place_steps(linker *link, const nt_node *node, int space)
{
    nt_step step = {node->kind, node->settings, node->name, .space = space, node->solved};
    const nt_node *user = link->plan->field.inputs_of;
    if (nt_is_climate(node) && user != NULL && nt_is_climate(user)) {
        step.solved = &((const nt_climate_settings *)node->settings)->open_sea;
    }
    const int arity = nt_kind_of(node->kind)->arity;
    int filled = 0;
    for (int i = 0; arity > 0 && i < node->input_count; i++) {
        if (filled == arity) {
            step.inputs[0] = add_step(link, step);
            filled = 1;
        }
        if (step.inputs[0] == FAILED ||
            (step.inputs[filled++] = place_input(link, node, i, space)) == FAILED) {
            return FAILED;
        }
    }
    return add_step(link, step);
}

/* The node's first input, as it is at time 0. */
static int place_still(linker *link, const nt_node *node)
{
    link->still_space = link->still_space == NOT_YET ? add_space(link, node, 0) : link->still_space;
    return link->still_space == FAILED ? FAILED : place_input(link, node, 0, link->still_space);
}

/* A pixel needs the node's first input at most. Its others are for the solver. */
static int place_solved(linker *link, nt_kind_id kind, const nt_node *solved)
{
    nt_step step = {kind, solved->settings, solved->name, .solved = solved};
    if (nt_kind_of(kind)->arity > 0 && (step.inputs[0] = place_still(link, solved)) == FAILED) {
        return FAILED;
    }
    return add_step(link, step);
}

static int place_node(linker *link, const nt_node *node, int space)
{
    const nt_node_kind *kind = nt_kind_of(node->kind);
    if (node->kind == NT_NODE_DRAIN && link->plan->field.is_undrained) {
        return place_still(link, node);
    }
    if (kind->solver != NULL && kind->evaluate == NULL) {
        return place_solved(link, node->kind, node->solved);
    }
    if (kind->move != NULL && (kind->opens_space == NULL || kind->opens_space(node->settings))) {
        space = add_space(link, node, space);
    }
    return space == FAILED          ? FAILED
           : kind->evaluate == NULL ? place_input(link, node, 0, space)
                                    : place_steps(link, node, space);
}

static int place(linker *link, int index, int space)
{
    int16_t *placed = &link->placed[index][space];
    if (*placed == NOT_YET) {
        *placed = (int16_t)place_node(link, &link->graph->nodes[index], space);
    }
    return *placed;
}

const nt_step *nt_plan_first_drain(const nt_plan *plan)
{
    for (int i = 0; i < plan->step_count; i++) {
        if (plan->steps[i].kind == NT_NODE_DRAIN) {
            return &plan->steps[i];
        }
    }
    return NULL;
}

/* ---- What layers add to the height ---- */

static const nt_node cover_node = {.name = "cover"};

/* Of the height's first drain. Without one it is 0. */
static int place_water(linker *link, const nt_step *drain, nt_water water)
{
    static const double none = 0;
    static const nt_kind_id kinds[] = {[NT_WATER_DEPTH] = NT_NODE_WATER,
                                       [NT_OPEN_WATER] = NT_NODE_OPEN_WATER,
                                       [NT_SEEN_WATER] = NT_NODE_SEEN_WATER,
                                       [NT_MAP_WATER] = NT_NODE_MAP_WATER};
    return drain == NULL ? place_number(link, &cover_node, &none)
                         : place_solved(link, kinds[water], drain->solved);
}

static int place_over(linker *link, nt_kind_id kind, const nt_cover_layer *layer, int below,
                      int where, int grain)
{
    return below == FAILED || where == FAILED || grain == FAILED
               ? FAILED
               : add_step(link,
                          (nt_step){kind, layer, cover_node.name, .inputs = {below, where, grain}});
}

static int place_layers(linker *link, const nt_cover *cover, bool floating, int below, int grain)
{
    for (const nt_cover_layer *layer = cover->layers;
         below != FAILED && layer < cover->layers + cover->count; layer++) {
        if (layer->floats == floating) {
            const int where = layer->where.node < 0
                                  ? place_number(link, &cover_node, &layer->where.number)
                                  : place(link, layer->where.node, 0);
            below = place_over(link, NT_NODE_COVER_LAYER, layer, below, where, grain);
        }
    }
    return below;
}

/* The land's layers, then the water, and then what floats. The first layer hides whatever is below.
 */
static int place_cover(linker *link, const nt_cover *cover, int water, int depth)
{
    const int height = link->plan->outputs[NT_OUTPUT_HEIGHT];
    if (cover->own_nodes != NULL) {
        link->graph = cover->own_nodes;
        memset(link->placed, NOT_YET, (size_t)link->graph->total * sizeof link->placed[0]);
        link->placed[0][0] = (int16_t)height;
    }
    const int grain = add_step(link, (nt_step){NT_NODE_GRAIN, .name = cover_node.name});
    int top = place_layers(link, cover, false, grain, grain);
    if (cover->has_water) {
        top = place_over(link, NT_NODE_SEA, NULL, top, height, grain);
        top = place_over(link, NT_NODE_FRESH_WATER, &cover->fresh_water, top, water, depth);
    }
    return place_layers(link, cover, true, top, grain);
}

/* From `first` on, only the steps that feed a slope need derivatives. */
static void spare_slopes(nt_plan *plan, int first)
{
    for (int i = first; i < plan->step_count; i++) {
        plan->steps[i].needs_no_slopes = true;
    }
    for (int i = plan->step_count - 1; i >= first; i--) {
        const nt_step *step = &plan->steps[i];
        const nt_node_kind *kind = nt_kind_of(step->kind);
        for (int k = 0; (kind->reads_slopes || !step->needs_no_slopes) && k < kind->arity; k++) {
            plan->steps[step->inputs[k]].needs_no_slopes = false;
        }
    }
}

static bool add_outputs(linker *link, const nt_field *field)
{
    nt_plan *plan = link->plan;
    const nt_step *drain = nt_plan_first_drain(plan);
    const int first = plan->step_count;
    if (field->water == NT_NO_WATER || (drain == NULL && field->cover == NT_NO_COVER)) {
        return true;
    }
    int last = plan->outputs[plan->output_count++] = place_water(link, drain, field->water);
    if (last != FAILED && field->cover != NT_NO_COVER) {
        const int share =
            field->water == NT_WATER_DEPTH ? place_water(link, drain, NT_OPEN_WATER) : last;
        const int depth =
            field->cover == NT_COVER_COLOURS ? place_water(link, drain, NT_WATER_DEPTH) : share;
        last = plan->outputs[plan->output_count++] =
            place_cover(link, field->graph->cover, share, depth);
    }
    if (last != FAILED && field->cover == NT_COVER_COLOURS && drain != NULL) {
        last = plan->outputs[plan->output_count++] =
            place_solved(link, NT_NODE_INCISION, drain->solved);
    }
    for (int i = 0; field->cover == NT_COVER_LOTS && last != FAILED && i < first; i++) {
        if (plan->steps[i].kind == NT_NODE_EARTHWORKS) {
            const nt_step moved = {NT_NODE_SUBTRACT, .name = cover_node.name,
                                   .inputs = {i, plan->steps[i].inputs[0]}};
            last = plan->outputs[plan->output_count++] = add_step(link, moved);
            break;
        }
    }
    spare_slopes(plan, first);
    return last != FAILED;
}

/* ---- A whole field ---- */

bool nt_plan_compile(nt_plan *plan, const nt_field *field, nt_error *error)
{
    linker link; /* too large to clear for nothing */
    link.graph = field->graph;
    link.plan = plan;
    link.error = error;
    plan->field = *field;
    plan->step_count = plan->solved_count = 0;
    plan->space_count = 1;
    plan->spaces[0].is_still = false;
    link.still_space = field->time == 0 ? 0 : NOT_YET;
    plan->output_count = field->channel_count > 0 ? field->channel_count : 1;
    plan->needs_slopes = false;
    if (field->graph == NULL) {
        plan->plain = (nt_fractal_settings){field->fractal, .range = {0, 1}};
        plan->plain.fractal.uses_tangents = true;
        const nt_node plain = {.kind = NT_NODE_FRACTAL, .settings = &plan->plain};
        const bool is_warped = nt_kind_of(plain.kind)->opens_space(plain.settings);
        const int space = is_warped ? add_space(&link, &plain, 0) : 0;
        plan->outputs[0] =
            add_step(&link, (nt_step){plain.kind, plain.settings, "noise", .space = space});
        return true;
    }
    memset(link.placed, NOT_YET, (size_t)field->graph->total * sizeof link.placed[0]);
    const int *wanted = field->channel_count > 0 ? field->channels : &field->graph->output;
    for (int i = 0; i < plan->output_count; i++) {
        plan->outputs[i] = field->inputs_of != NULL ? place_input(&link, field->inputs_of, i, 0)
                                                    : place(&link, wanted[i], 0);
        if (plan->outputs[i] == FAILED) {
            return false;
        }
    }
    return add_outputs(&link, field);
}

static bool serves(const nt_plan *plan, const nt_field *field)
{
    const nt_field *own = &plan->field;
    const size_t named = own->inputs_of == NULL ? (size_t)own->channel_count : 0;
    return own->channel_count == field->channel_count && own->inputs_of == field->inputs_of &&
           memcmp(own->channels, field->channels, named * sizeof(int)) == 0 &&
           own->water == field->water && own->cover == field->cover &&
           own->is_undrained == field->is_undrained && (own->time == 0) == (field->time == 0);
}

/* A plan takes the first empty slot, and never leaves it, so readers need no lock. There is no end
 * to the channels that people can ask for, so those get only half of the slots. */
const nt_plan *nt_plan_of(const nt_field *field, nt_plan *spare, nt_error *error)
{
    const bool is_chosen = field->channel_count > 0 && field->inputs_of == NULL;
    const int slots = field->graph == NULL ? 0 : NT_MAX_KEPT_PLANS / (is_chosen ? 2 : 1);
    nt_graph *graph = (nt_graph *)field->graph;
    int slot = 0;
    for (const nt_plan *kept; slot < slots && (kept = graph->plans[slot]) != NULL; slot++) {
        if (serves(kept, field)) {
            return kept;
        }
    }
    if (!nt_plan_compile(spare, field, error)) {
        return NULL;
    }
    nt_plan *copy = slot < slots ? malloc(sizeof *copy) : NULL;
    nt_plan *none = NULL;
    if (copy != NULL && !atomic_compare_exchange_strong(&graph->plans[slot], &none,
                                                        memcpy(copy, spare, sizeof *copy))) {
        free(copy);
    }
    return spare;
}

nt_field nt_field_of_inputs(const nt_field *field, const nt_node *solved)
{
    return (nt_field){field->graph,
                      .surface = field->surface,
                      .seed = field->seed,
                      .loop = field->loop,
                      .channel_count = solved->input_count > 0 ? solved->input_count : 1,
                      .inputs_of = solved};
}

nt_problem nt_problem_of(const nt_field *field, const nt_node *solved)
{
    return (nt_problem){nt_kind_of(solved->kind)->solver,
                        solved->settings,
                        solved->identity,
                        .stream = solved->stream,
                        .seed = field->seed,
                        .ground = {field->surface, field->graph->ground.width}};
}

static nt_repeat narrow_repeat(nt_repeat so_far, nt_kind_id id, const void *settings)
{
    const nt_node_kind *kind = nt_kind_of(id);
    const nt_repeat own = kind->repeat != NULL ? kind->repeat(settings) : NT_REPEAT_XY;
    return own < so_far ? own : so_far;
}

nt_repeat nt_plan_repeat(const nt_plan *plan)
{
    nt_repeat repeat = NT_REPEAT_XY;
    for (int i = 0; i < plan->step_count; i++) {
        repeat = narrow_repeat(repeat, plan->steps[i].kind, plan->steps[i].settings);
    }
    for (int i = 1; i < plan->space_count; i++) {
        repeat = narrow_repeat(repeat, plan->spaces[i].kind, plan->spaces[i].settings);
    }
    return repeat;
}
