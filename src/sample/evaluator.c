/* Each step is computed at most once for a block, when it is needed. */
#include "evaluator.h"
#include "normalise.h"
#include "simd/subnormals.h"

#include <stdlib.h>
#include <string.h>

/* After the plan's spaces comes the surface again, for steps that need no slopes. */
enum { BARE_SURFACE = 1 + NT_MAX_SPACES, SPACES };

struct nt_evaluator {
    nt_fractal_scratch scratch;
    nt_samples heights;
    nt_plan spare_plan;

    struct {
        nt_isa isa;
        nt_solving *solving;

        /* Allocated when a plan first needs them, and kept. */
        nt_block_positions *positions[SPACES];
        nt_samples *buffers[NT_MAX_NODES];
        nt_map_points *map;
        nt_evaluator *inner; /* for the inputs of solved nodes */
    } kit;

    const nt_plan *plan;
    const nt_field *field;
    nt_field still_field; /* the same at time 0 */
    double detail;
    nt_error *error;
    bool failed;

    const nt_block *block;
    nt_block block_of_values; /* the same, without slopes */
    uint64_t serial;          /* of the block, once it is mapped; until then 0 */
    bool placed[SPACES];
    nt_located located[SPACES];
    const nt_samples *results[NT_MAX_NODES];
};

nt_evaluator *nt_evaluator_create(nt_isa isa, nt_solving *solving)
{
    nt_evaluator *evaluator = aligned_alloc(_Alignof(nt_evaluator), sizeof *evaluator);
    if (evaluator != NULL) {
        memset(&evaluator->kit, 0, sizeof evaluator->kit);
        evaluator->kit.isa = isa;
        evaluator->kit.solving = solving;
    }
    return evaluator;
}

void nt_evaluator_destroy(nt_evaluator *evaluator)
{
    if (evaluator == NULL) {
        return;
    }
    for (size_t i = 0; i < NT_COUNT(evaluator->kit.positions); i++) {
        free(evaluator->kit.positions[i]);
    }
    for (size_t i = 0; i < NT_COUNT(evaluator->kit.buffers); i++) {
        free(evaluator->kit.buffers[i]);
    }
    free(evaluator->kit.map);
    nt_evaluator_destroy(evaluator->kit.inner);
    free(evaluator);
}

/* ---- Loading ---- */

static bool equip_to_solve(nt_evaluator *evaluator)
{
    if (evaluator->kit.map == NULL) {
        evaluator->kit.map = aligned_alloc(_Alignof(nt_map_points), sizeof(nt_map_points));
    }
    if (evaluator->kit.inner == NULL) {
        evaluator->kit.inner = nt_evaluator_create(evaluator->kit.isa, evaluator->kit.solving);
    }
    return evaluator->kit.map != NULL && evaluator->kit.inner != NULL;
}

static bool equip_space(nt_evaluator *evaluator, int space)
{
    nt_block_positions **positions = &evaluator->kit.positions[space];
    *positions = *positions != NULL ? *positions : nt_positions_create(evaluator->kit.isa);
    return *positions != NULL;
}

static bool equip(nt_evaluator *evaluator)
{
    bool enough = evaluator->field->water == NT_NO_WATER || equip_space(evaluator, BARE_SURFACE);
    for (int i = 0; enough && i < evaluator->plan->space_count; i++) {
        enough = equip_space(evaluator, i);
    }
    for (int i = 0; enough && i < evaluator->plan->step_count; i++) {
        nt_samples **buffer = &evaluator->kit.buffers[i];
        *buffer = *buffer != NULL ? *buffer : aligned_alloc(_Alignof(nt_samples), sizeof **buffer);
        enough = *buffer != NULL;
    }
    const nt_graph *graph = evaluator->field->graph;
    const bool has_features = graph != NULL && graph->total > graph->count;
    return enough &&
           ((evaluator->plan->solved_count == 0 && !has_features) || equip_to_solve(evaluator));
}

size_t nt_evaluating_memory(const nt_field *field)
{
    enum { SPACE_BYTES = 250000 };
    nt_plan spare;
    const nt_plan *plan = nt_plan_of(field, &spare, &(nt_error){0});
    if (plan == NULL) {
        return 0;
    }
    size_t solving = 0;
    for (int i = 0; i < plan->solved_count; i++) {
        const nt_field inputs = nt_field_of_inputs(field, plan->solved[i]);
        const size_t own = nt_evaluating_memory(&inputs) +
                           nt_kind_of(plan->solved[i]->kind)->solver->workspace_size;
        solving = own > solving ? own : solving;
    }
    return (size_t)plan->step_count * sizeof(nt_samples) + (size_t)plan->space_count * SPACE_BYTES +
           solving;
}

const nt_plan *nt_evaluator_load(nt_evaluator *evaluator, const nt_field *field, double detail,
                                 nt_error *error)
{
    if ((evaluator->plan = nt_plan_of(field, &evaluator->spare_plan, error)) == NULL) {
        return NULL;
    }
    evaluator->field = field;
    evaluator->still_field = *field;
    evaluator->still_field.time = 0;
    evaluator->detail = detail;
    evaluator->error = error;
    evaluator->failed = false;
    if (!equip(evaluator)) {
        nt_fail_memory(error);
        return NULL;
    }
    return evaluator->plan;
}

/* ---- What a step can ask for ---- */

static const nt_field *field_in(const nt_evaluator *evaluator, int space)
{
    return evaluator->plan->spaces[space].is_still ? &evaluator->still_field : evaluator->field;
}

static const nt_located *locate_in(nt_evaluator *evaluator, int index)
{
    nt_located *located = &evaluator->located[index];
    if (evaluator->placed[index]) {
        return located;
    }
    if (index == 0 || index == BARE_SURFACE) {
        *located = (nt_located){evaluator->kit.positions[index],
                                .to_sphere = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        nt_positions_place(located->positions,
                           index == 0 ? evaluator->block : &evaluator->block_of_values);
    } else {
        const nt_space *space = &evaluator->plan->spaces[index];
        const nt_located *parent = locate_in(evaluator, space->parent);
        *located = *parent;
        if (nt_kind_of(space->kind)->move != NULL) {
            located->positions = evaluator->kit.positions[index];
            located->is_moved = true;
            nt_kind_of(space->kind)
                ->move(space->settings, field_in(evaluator, index), parent, located);
        }
    }
    evaluator->placed[index] = true;
    return located;
}

typedef struct {
    nt_evaluation base; /* first, so that its address is the whole's */
    nt_evaluator *evaluator;
    const nt_step *step;
} running_step;

static const nt_samples *result_of(nt_evaluator *evaluator, int index);

static const nt_samples *input_of_step(const nt_evaluation *node, int index)
{
    const running_step *running = (const running_step *)node;
    return result_of(running->evaluator, running->step->inputs[index]);
}

static const nt_located *locate_step(const nt_evaluation *node)
{
    const running_step *running = (const running_step *)node;
    const nt_step *step = running->step;
    return locate_in(running->evaluator,
                     step->space == 0 && step->needs_no_slopes ? BARE_SURFACE : step->space);
}

/* ---- Solved nodes ---- */

/* The one that starts at the patch's pixel (left, top). Its bits repeat round the sphere. */
static nt_block block_in_patch(const nt_patch *patch, nt_surface surface, int left, int top)
{
    const double detail = ldexp(NT_BLOCK, patch->zoom);
    const double u = ((double)(patch->x + left + NT_BLOCK_CENTRE) + 0.5) / detail;
    const double v = ((double)(patch->y + top + NT_BLOCK_CENTRE) + 0.5) / detail;
    return (nt_block){.projection = nt_tile_projection(surface),
                      .centre = {{surface == NT_SPHERE ? u - floor(u) : u}, {v}},
                      .resolution = detail,
                      .detail = detail,
                      .columns = {0, NT_BLOCK},
                      .rows = {0, patch->rows - top < NT_BLOCK ? patch->rows - top : NT_BLOCK}};
}

static bool fill_block(nt_evaluator *evaluator, const nt_patch *patch, int left, int top,
                       nt_ground_points *points)
{
    const bool slopes = evaluator->plan->needs_slopes;
    nt_block block = points != NULL ? nt_raster_block(patch->raster, left, top, slopes,
                                                      evaluator->kit.isa, points)
                                    : block_in_patch(patch, evaluator->field->surface, left, top);
    block.slopes = slopes;
    const nt_samples *outputs[NT_MAX_SOLVER_INPUTS];
    if (!nt_evaluate_block(evaluator, &block, outputs)) {
        return false;
    }
    for (int i = 0; i < patch->input_count * block.rows.end; i++) {
        const int row = i % block.rows.end;
        memcpy(&patch->inputs[i / block.rows.end][(top + row) * patch->stride + left],
               &outputs[i / block.rows.end]->channels[0].at[row * NT_BLOCK],
               NT_BLOCK * sizeof(float));
    }
    return true;
}

bool nt_evaluate_patch(nt_evaluator *evaluator, nt_field inputs, const nt_patch *patch,
                       nt_error *error)
{
    const bool is_raster = patch->raster.columns > 0;
    const double detail = is_raster ? patch->raster.columns : ldexp(NT_BLOCK, patch->zoom);
    nt_ground_points *points =
        is_raster ? aligned_alloc(_Alignof(nt_ground_points), sizeof *points) : NULL;
    inputs.channel_count = patch->input_count;
    bool ok = (!is_raster || points != NULL || nt_fail_memory(error)) &&
              nt_evaluator_load(evaluator, &inputs, detail, error) != NULL;
    for (int top = 0; top < patch->rows; top += NT_BLOCK) {
        for (int left = 0; ok && left < patch->columns; left += NT_BLOCK) {
            ok = fill_block(evaluator, patch, left, top, points);
        }
    }
    free(points);
    return ok;
}

static bool sample_patch(void *context, const nt_patch *patch, nt_error *error)
{
    const running_step *running = context;
    const nt_evaluator *outer = running->evaluator;
    return nt_evaluate_patch(outer->kit.inner,
                             nt_field_of_inputs(outer->field, running->step->solved), patch, error);
}

static nt_problem problem_of_step(running_step *running)
{
    const nt_evaluator *evaluator = running->evaluator;
    nt_problem problem = nt_problem_of(evaluator->field, running->step->solved);
    problem.store = evaluator->kit.solving->store;
    problem.solving = evaluator->kit.solving;
    problem.isa = evaluator->kit.isa;
    problem.sample = sample_patch;
    problem.context = running;
    return problem;
}

static const void *solution_of_step(const nt_evaluation *node)
{
    running_step *running = (running_step *)node;
    nt_evaluator *evaluator = running->evaluator;
    const nt_problem problem = problem_of_step(running);
    const void *solution =
        evaluator->failed ? NULL : nt_solution(&problem, (nt_address){0}, evaluator->error);
    evaluator->failed = solution == NULL;
    return solution;
}

static const nt_samples *ground_of_step(void *context)
{
    return input_of_step(context, 0);
}

static const nt_map_points *map_block(nt_evaluator *evaluator)
{
    static const nt_map_finder *const finders[] = {NT_LIST_PER_ISA(nt_find_on_map)};
    const nt_block *block = evaluator->block;
    if (evaluator->serial == 0) {
        const nt_map_query query = {evaluator->field->surface, block->centre, block->resolution,
                                    block->points, block->rows};
        (*finders[evaluator->kit.isa])(&query, evaluator->kit.map);
        evaluator->serial = ++evaluator->kit.solving->last_serial;
    }
    return evaluator->kit.map;
}

static nt_pixels pixels_of_step(const nt_evaluation *node)
{
    running_step *running = (running_step *)node;
    nt_evaluator *evaluator = running->evaluator;
    const nt_map_points *map = map_block(evaluator);
    return (nt_pixels){map,
                       evaluator->serial,
                       node->block->columns,
                       node->block->rows,
                       node->block->slopes,
                       evaluator->detail,
                       ground_of_step,
                       running};
}

static const nt_samples *look_up(running_step *running, const nt_node_kind *kind, nt_samples *out)
{
    nt_evaluator *evaluator = running->evaluator;
    const nt_problem problem = problem_of_step(running);
    const nt_pixels pixels = pixels_of_step(&running->base);
    if (evaluator->failed ||
        !kind->solver->read(&problem, &pixels, kind->quantity, out, evaluator->error)) {
        evaluator->failed = true;
        memset(out, 0, sizeof *out); /* later steps still read it */
    }
    return out;
}

bool nt_evaluator_use_drain(nt_evaluator *evaluator, nt_solution_user *use, void *context)
{
    running_step running = {.evaluator = evaluator, nt_plan_first_drain(evaluator->plan)};
    if (running.step == NULL) {
        return true;
    }
    const nt_problem problem = problem_of_step(&running);
    const uint64_t float_mode = nt_flush_subnormals();
    const bool ok = use(&problem, context, evaluator->error);
    nt_set_float_mode(float_mode);
    return ok;
}

/* ---- Running ---- */

static const nt_samples *result_of(nt_evaluator *evaluator, int index)
{
    if (evaluator->results[index] == NULL) {
        const nt_step *step = &evaluator->plan->steps[index];
        const nt_node_kind *kind = nt_kind_for(step->kind, evaluator->kit.isa);
        nt_samples *out = evaluator->kit.buffers[index];
        running_step running = {
            {field_in(evaluator, step->space),
             step->needs_no_slopes ? &evaluator->block_of_values : evaluator->block,
             &evaluator->scratch, input_of_step, locate_step, pixels_of_step, solution_of_step,
             kind->quantity},
            evaluator,
            step};
        evaluator->results[index] = kind->evaluate == NULL
                                        ? look_up(&running, kind, out)
                                        : kind->evaluate(step->settings, &running.base, out);
    }
    return evaluator->results[index];
}

bool nt_evaluate_block(nt_evaluator *evaluator, const nt_block *block, const nt_samples *outputs[])
{
    static const nt_normaliser *const normalisers[] = {NT_LIST_PER_ISA(nt_normalise)};
    const nt_plan *plan = evaluator->plan;
    evaluator->block = block;
    evaluator->block_of_values = *block;
    evaluator->block_of_values.slopes = false;
    evaluator->serial = 0;
    evaluator->failed |= !nt_solving_goes_on(evaluator->kit.solving, evaluator->error);
    memset(evaluator->placed, 0, sizeof evaluator->placed);
    for (int i = 0; i < plan->step_count; i++) {
        evaluator->results[i] = NULL;
    }
    const uint64_t float_mode = nt_flush_subnormals();
    outputs[0] = result_of(evaluator, plan->outputs[0]);
    for (int i = 1; i < plan->output_count; i++) {
        outputs[i] = result_of(evaluator, plan->outputs[i]);
    }
    const nt_field *field = evaluator->field;
    if (field->graph != NULL && field->channel_count == 0) {
        (*normalisers[evaluator->kit.isa])(outputs[0], field->graph->output_range, block,
                                           &evaluator->heights);
        outputs[0] = &evaluator->heights;
    }
    nt_set_float_mode(float_mode);
    return !evaluator->failed;
}
