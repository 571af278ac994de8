#include "build.h"
#include "coverage.h"
#include "geo/projection.h"
#include "root.h"

#include <stdlib.h>

_Static_assert(NT_PARENTS_SIDE % NT_BLOCK == 0, "drafts are sampled in whole blocks");

static uint64_t stir(uint64_t x)
{
    x = (x ^ x >> 32) * 0xbb67ae8584caa73bU;
    x = (x ^ x >> 29) * 0x3c6ef372fe94f82bU;
    return x ^ x >> 32;
}

/* (x, y) is its first cell. */
static void place_draft(nt_sheet_draft *draft, const nt_problem *problem, int level, int64_t x,
                        int64_t y)
{
    const int64_t across = (int64_t)NT_SHEET << level;
    const nt_projection *projection = nt_tile_projection(problem->ground.surface);
    const uint64_t key =
        stir(stir(stir((uint64_t)problem->seed + 1) + problem->stream) + (uint64_t)level);
    draft->level = level;
    draft->origin[0] = x;
    draft->origin[1] = y;
    draft->on_sphere = problem->ground.surface == NT_SPHERE;
    draft->starts_streams = nt_starts_streams(problem, level);
    draft->scale = nt_landform_scale(problem->ground.width);
    for (int i = 0; i < NT_DRAFT_SIDE; i++) {
        const double v = ((double)(y + i) + 0.5) / (double)across;
        const int64_t column = draft->on_sphere ? (x + i) & (across - 1) : x + i;
        draft->cell_size[i] =
            (float)(problem->ground.width * projection->ground_scale(v) / (double)across);
        draft->is_polar[i] = draft->on_sphere && fabs(v - 0.5) > 0.5 - 1.5 * NT_LATTICE_MARGIN;
        draft->keys[0][i] = (uint32_t)stir(key + 2 * (uint64_t)column);
        draft->keys[1][i] = (uint32_t)stir(key + 2 * (uint64_t)(y + i) + 1);
    }
}

/* Of a square patch, the part that the neighbours lack. */
static bool sample_rest(const nt_problem *problem, nt_patch square, const nt_neighbours *beside,
                        nt_error *error)
{
    const nt_span columns = nt_span_between(beside, 0, square.stride);
    const nt_span rows = nt_span_between(beside, 1, square.stride);
    nt_patch part = square;
    part.x += columns.first;
    part.y += rows.first;
    part.columns = columns.end - columns.first;
    part.rows = rows.end - rows.first;
    for (int input = 0; input < square.input_count; input++) {
        part.inputs[input] += rows.first * square.stride + columns.first;
    }
    return problem->sample(problem->context, &part, error);
}

/* Noise shows nothing narrower than a few samples, and valleys hide such detail. So where streams
 * start, it is enough to sample one cell in four. */
static nt_patch patch_of_inputs(nt_sheet_draft *draft, nt_sheet *sheet, int level, int64_t x,
                                int64_t y)
{
    nt_patch square = {nt_zoom_in_blocks(level), x, y, .input_count = NT_DRAIN_INPUTS,
                       .stride = NT_DRAFT_SIDE};
    for (int input = 0; input < NT_DRAIN_INPUTS; input++) {
        square.inputs[input] =
            sheet->samples != NULL ? sheet->samples[input] : draft->scratch[input];
    }
    if (sheet->samples != NULL) {
        square.zoom--;
        square.x >>= 1;
        square.y >>= 1;
        square.stride = NT_PARENTS_SIDE;
    } else if (level > 0) {
        square.input_count = 1;
        square.inputs[NT_INPUT_GROUND] = draft->ground;
    }
    return square;
}

static void refine(nt_sheet_draft *draft, nt_isa isa)
{
    static const nt_draft_step *const cut_channels[] = {NT_LIST_PER_ISA(nt_cut_channels)};
    static const nt_draft_step *const attach_cells[] = {NT_LIST_PER_ISA(nt_attach_cells)};
    static const nt_draft_step *const work_out_heights[] = {NT_LIST_PER_ISA(nt_work_out_heights)};
    const bool is_guided = draft->guides.features != NULL;
    nt_inherit_streams(draft, isa);
    if (is_guided) {
        nt_make_detours(draft);
        nt_lay_guides(draft);
    }
    (*cut_channels[isa])(draft);
    if (draft->starts_streams) {
        (*attach_cells[isa])(draft);
        (*work_out_heights[isa])(draft);
    }
    if (draft->starts_streams && draft->has_coast) {
        nt_enclose_lagoons(draft);
    }
    if (is_guided) {
        nt_finish_guides(draft);
    }
}

static bool solve_root(nt_sheet_draft *draft, nt_error *error)
{
    nt_root *root = calloc(1, sizeof *root);
    if (root == NULL) {
        return nt_fail_memory(error);
    }
    root->draft = draft;
    nt_solve_root(root);
    free(root);
    return true;
}

/* The map's neighbours at level 0 have no streams but those that they share with it. */
static void copy_shared_cells(nt_sheet *sheet, nt_address at, const nt_sheet *above,
                              const nt_neighbours *beside)
{
    if (at.level == 0 && above != NULL) {
        nt_copy_shared_cells(sheet, above, (int)-at.x, (int)-at.y);
    }
    for (int side = 0; side < NT_SIDE_COUNT; side++) {
        if (beside->at[side] != NULL) {
            nt_copy_shared_cells(sheet, beside->at[side], nt_step_x[2 * side], nt_step_y[2 * side]);
        }
    }
}

bool nt_build_sheet(nt_sheet_draft *draft, const nt_problem *problem, nt_address address,
                    const nt_sheet *above, const nt_neighbours *beside, nt_sheet *sheet,
                    nt_error *error)
{
    static const nt_draft_publisher *const publish[] = {NT_LIST_PER_ISA(nt_publish_draft)};
    static const nt_draft_step *const bank_lakes[] = {NT_LIST_PER_ISA(nt_bank_lakes)};
    static const nt_lake_shower *const show_lakes[] = {NT_LIST_PER_ISA(nt_show_lakes)};
    const int64_t x = address.x * NT_SHEET - 2 * NT_HALO;
    const int64_t y = address.y * NT_SHEET - 2 * NT_HALO;
    place_draft(draft, problem, address.level, x, y);
    draft->columns = nt_span_between(beside, 0, NT_DRAFT_SIDE);
    draft->rows = nt_span_between(beside, 1, NT_DRAFT_SIDE);
    if (!sample_rest(problem, patch_of_inputs(draft, sheet, address.level, x, y), beside, error)) {
        return false;
    }
    if (sheet->samples != NULL) {
        nt_copy_shared_samples(sheet, beside);
    }
    nt_mark_guides(draft, problem, above);
    if (address.level > 0) {
        draft->samples = sheet->samples;
        draft->parents = above;
        draft->corner = (int)((address.y & 1) * NT_SHEET_SIDE + (address.x & 1)) * (NT_SHEET / 2);
        refine(draft, problem->isa);
    } else if (above != NULL) {
        nt_lay_outlets(draft);
    } else if (!solve_root(draft, error)) {
        return false;
    }
    (*bank_lakes[problem->isa])(draft);
    (*publish[problem->isa])(draft, sheet);
    if (draft->starts_streams) {
        nt_add_dunes(draft, problem, sheet);
    }
    copy_shared_cells(sheet, address, above, beside);
    nt_keep_lake_levels(draft, sheet);
    return (*show_lakes[problem->isa])(draft, sheet) || nt_fail_memory(error);
}
