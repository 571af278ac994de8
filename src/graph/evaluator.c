/* Each step is computed at most once for a block, when it is needed. */
#include "evaluator.h"
#include "drains.h"
#include "normalise.h"
#include "simd/subnormals.h"

#include <stdlib.h>
#include <string.h>

enum { OWN_SHEETS = 8 }; /* those above one tile, as far as they help its neighbours */

/* After the program's spaces comes the surface again, for steps that need no slopes. */
enum { BARE_SURFACE = 1 + NT_MAX_SPACES, SPACES };

struct nt_evaluator {
    nt_fractal_scratch scratch;
    nt_samples heights;
    nt_program program;

    struct {
        nt_isa isa;
        nt_solving solving;
        nt_shared_store *own_store;
        const void *kept;

        /* Allocated when a program first needs them, and kept. */
        nt_block_positions *positions[SPACES];
        nt_samples *buffers[NT_MAX_NODES];
        nt_map_points *map;
        nt_drainer *drainer;
        nt_evaluator *inner; /* for the inputs of solved nodes */
    } kit;

    const nt_field *field;
    nt_field still_field; /* the same at time 0 */
    double detail;
    nt_error *error;
    bool failed;

    const nt_block *block;
    nt_block block_of_values; /* the same, without slopes */
    bool is_mapped, placed[SPACES];
    nt_located located[SPACES];
    const nt_samples *results[NT_MAX_NODES];
};

nt_evaluator *nt_evaluator_create(nt_isa isa)
{
    nt_evaluator *evaluator = aligned_alloc(_Alignof(nt_evaluator), sizeof *evaluator);
    if (evaluator != NULL) {
        memset(&evaluator->kit, 0, sizeof evaluator->kit);
        evaluator->kit.isa = isa;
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
    nt_store_release(evaluator->kit.solving.store.store, evaluator->kit.kept);
    nt_drainer_destroy(evaluator->kit.drainer);
    nt_evaluator_destroy(evaluator->kit.inner);
    nt_store_destroy(evaluator->kit.own_store);
    free(evaluator);
}

nt_solving *nt_evaluator_solving(nt_evaluator *evaluator)
{
    return &evaluator->kit.solving;
}

/* ---- Loading ---- */

static bool equip_to_solve(nt_evaluator *evaluator, bool drains)
{
    nt_store_user *user = &evaluator->kit.solving.store;
    if (user->store == NULL) {
        evaluator->kit.own_store = nt_store_create(OWN_SHEETS * nt_sheet_bytes());
        *user = (nt_store_user){evaluator->kit.own_store, .waits = true};
    }
    if (evaluator->kit.map == NULL) {
        evaluator->kit.map = aligned_alloc(_Alignof(nt_map_points), sizeof(nt_map_points));
    }
    if (evaluator->kit.inner == NULL) {
        evaluator->kit.inner = nt_evaluator_create(evaluator->kit.isa);
    }
    if (drains && evaluator->kit.drainer == NULL && user->store != NULL) {
        evaluator->kit.drainer = nt_drainer_create(*user);
    }
    return user->store != NULL && evaluator->kit.map != NULL && evaluator->kit.inner != NULL &&
           (!drains || evaluator->kit.drainer != NULL);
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
    for (int i = 0; enough && i < evaluator->program.space_count; i++) {
        enough = equip_space(evaluator, i);
    }
    for (int i = 0; enough && i < evaluator->program.step_count; i++) {
        const nt_node_kind *kind = nt_kind_of(evaluator->program.steps[i].kind);
        nt_samples **buffer = &evaluator->kit.buffers[i];
        *buffer = *buffer != NULL ? *buffer : aligned_alloc(_Alignof(nt_samples), sizeof **buffer);
        enough = *buffer != NULL &&
                 (kind->look_up == NULL || equip_to_solve(evaluator, kind->is_drained));
    }
    return enough;
}

const nt_program *nt_evaluator_load(nt_evaluator *evaluator, const nt_field *field, double detail,
                                    nt_error *error)
{
    if (!nt_program_link(&evaluator->program, field, error)) {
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
    return &evaluator->program;
}

/* ---- What a step can ask for ---- */

static const nt_field *field_in(const nt_evaluator *evaluator, int space)
{
    return evaluator->program.spaces[space].is_still ? &evaluator->still_field : evaluator->field;
}

static const nt_located *locate_in(nt_evaluator *evaluator, int index)
{
    nt_located *located = &evaluator->located[index];
    if (evaluator->placed[index]) {
        return located;
    }
    if (index == 0 || index == BARE_SURFACE) {
        *located = (nt_located){evaluator->kit.positions[index], {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        nt_positions_place(located->positions,
                           index == 0 ? evaluator->block : &evaluator->block_of_values);
    } else {
        const nt_space *space = &evaluator->program.spaces[index];
        const nt_located *parent = locate_in(evaluator, space->parent);
        *located = *parent;
        if (nt_kind_of(space->kind)->move != NULL) {
            located->positions = evaluator->kit.positions[index];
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

bool nt_evaluate_patch(nt_evaluator *evaluator, nt_field inputs, const nt_land_patch *patch,
                       nt_error *error)
{
    inputs.channel_count = patch->input_count;
    const nt_program *program =
        nt_evaluator_load(evaluator, &inputs, nt_patch_detail(patch), error);
    if (program == NULL) {
        return false;
    }
    for (int top = 0; top < patch->rows; top += NT_BLOCK) {
        for (int left = 0; left < patch->columns; left += NT_BLOCK) {
            const nt_samples *outputs[NT_MAX_CHANNELS];
            nt_block block = nt_block_in_patch(patch, inputs.surface, left, top);
            block.slopes = program->needs_slopes;
            if (!nt_evaluate_block(evaluator, &block, outputs)) {
                return false;
            }
            for (int i = 0; i < patch->input_count * block.rows.end; i++) {
                const int row = i % block.rows.end;
                memcpy(&patch->inputs[i / block.rows.end][(top + row) * patch->stride + left],
                       &outputs[i / block.rows.end]->channels[0].at[row * NT_BLOCK],
                       NT_BLOCK * sizeof(float));
            }
        }
    }
    return true;
}

static bool sample_patch(void *context, const nt_land_patch *patch, nt_error *error)
{
    const running_step *running = context;
    const nt_evaluator *outer = running->evaluator;
    outer->kit.inner->kit.solving = outer->kit.solving;
    return nt_evaluate_patch(
        outer->kit.inner, nt_field_of_inputs(outer->field, running->step->settings), patch, error);
}

static nt_land land_of_step(running_step *running)
{
    nt_land land = nt_land_of(running->evaluator->field, running->step->settings);
    land.isa = running->evaluator->kit.isa;
    land.cancelled = running->evaluator->kit.solving.cancelled;
    land.sample = sample_patch;
    land.context = running;
    return land;
}

static const nt_samples *ground_of_step(void *context)
{
    return input_of_step(context, 0);
}

static const nt_map_points *map_block(nt_evaluator *evaluator)
{
    static const nt_map_finder *const finders[] = {NT_LIST_PER_ISA(nt_find_on_map)};
    const nt_block *block = evaluator->block;
    if (!evaluator->is_mapped) {
        const nt_map_query query = {evaluator->field->surface, block->centre, block->resolution,
                                    block->points, block->rows};
        (*finders[evaluator->kit.isa])(&query, evaluator->kit.map);
        evaluator->is_mapped = true;
    }
    return evaluator->kit.map;
}

static const nt_samples *look_up(running_step *running, const nt_node_kind *kind, nt_samples *out)
{
    nt_evaluator *evaluator = running->evaluator;
    const nt_block *block = running->base.block;
    const nt_node *solved = running->step->settings;
    const nt_lookup lookup = {solved->settings,
                              land_of_step(running),
                              {map_block(evaluator), block->columns, block->rows, block->slopes,
                               evaluator->detail, ground_of_step, running},
                              evaluator->kit.solving.store,
                              &evaluator->kit.kept,
                              evaluator->kit.drainer};
    if (evaluator->failed || !kind->look_up(&lookup, out, evaluator->error)) {
        evaluator->failed = true;
        memset(out, 0, sizeof *out); /* later steps still read it */
    }
    return out;
}

bool nt_evaluate_streams(nt_evaluator *evaluator, const double box[4], nt_buffer *links)
{
    running_step running = {.evaluator = evaluator, nt_program_first_drain(&evaluator->program)};
    if (running.step == NULL) {
        return true;
    }
    const nt_land land = land_of_step(&running);
    const uint64_t float_mode = nt_flush_subnormals();
    const bool listed = nt_list_streams(evaluator->kit.drainer, &land, box, evaluator->detail,
                                        links, evaluator->error);
    nt_set_float_mode(float_mode);
    return listed;
}

/* ---- Running ---- */

static const nt_samples *result_of(nt_evaluator *evaluator, int index)
{
    if (evaluator->results[index] == NULL) {
        const nt_step *step = &evaluator->program.steps[index];
        const nt_node_kind *kind = nt_kind_for(step->kind, evaluator->kit.isa);
        nt_samples *out = evaluator->kit.buffers[index];
        running_step running = {
            {field_in(evaluator, step->space),
             step->needs_no_slopes ? &evaluator->block_of_values : evaluator->block,
             &evaluator->scratch, input_of_step, locate_step},
            evaluator,
            step};
        evaluator->results[index] = kind->look_up != NULL
                                        ? look_up(&running, kind, out)
                                        : kind->evaluate(step->settings, &running.base, out);
    }
    return evaluator->results[index];
}

bool nt_evaluate_block(nt_evaluator *evaluator, const nt_block *block, const nt_samples *outputs[])
{
    static const nt_normaliser *const normalisers[] = {NT_LIST_PER_ISA(nt_normalise)};
    const nt_program *program = &evaluator->program;
    evaluator->block = block;
    evaluator->block_of_values = *block;
    evaluator->block_of_values.slopes = false;
    evaluator->is_mapped = false;
    memset(evaluator->placed, 0, sizeof evaluator->placed);
    for (int i = 0; i < program->step_count; i++) {
        evaluator->results[i] = NULL;
    }
    const uint64_t float_mode = nt_flush_subnormals();
    outputs[0] = result_of(evaluator, program->outputs[0]);
    for (int i = 1; i < program->output_count; i++) {
        outputs[i] = result_of(evaluator, program->outputs[i]);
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
