/* Level 0, solved whole: flood from the sea, add up catchments, work out heights, and repeat. */
#include "landform.h"

#include <stdlib.h>

enum { MARGIN = 2 * NT_APRON, PASSES = 8 };

#define STEP_TOWARDS_BALANCE 0.5F

typedef enum { DRY, WAITING, FLOODED } flood_state;

typedef struct {
    nt_sheet_draft *draft;
    int32_t *order; /* of the cells that have a receiver, each after it */
    int count;
    int32_t *heap; /* by `spill` */
    int waiting;
    float *height; /* which the flood runs over */
    float *spill;  /* the level that it reached each cell at */
    uint8_t state[NT_DRAFT_CELLS];
} solver;

static void push(solver *solve, int32_t index)
{
    int32_t *heap = solve->heap;
    int at = solve->waiting++;
    for (; at > 0 && solve->spill[heap[(at - 1) / 2]] > solve->spill[index]; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = index;
    solve->state[index] = WAITING;
}

static int32_t pop(solver *solve)
{
    int32_t *heap = solve->heap;
    const int32_t lowest = heap[0];
    const int32_t last = heap[--solve->waiting];
    int at = 0;
    for (int child = 1; child < solve->waiting; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < solve->waiting && solve->spill[heap[child + 1]] < solve->spill[heap[child]];
        if (solve->spill[heap[child]] >= solve->spill[last]) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    solve->state[lowest] = FLOODED;
    return lowest;
}

static bool on_sphere(const nt_sheet_draft *draft)
{
    return draft->land->ground.surface == NT_SPHERE;
}

/* The same cell, in the map's own columns. */
static int wrapped(const nt_sheet_draft *draft, int index)
{
    const int column = index % NT_DRAFT_SIDE;
    return on_sphere(draft) ? index - column + MARGIN + ((column - MARGIN) & (NT_SHEET - 1))
                            : index;
}

static int neighbour(const nt_sheet_draft *draft, int index, int direction)
{
    return wrapped(draft, index + nt_offset(direction, NT_DRAFT_SIDE));
}

static bool is_on_map(int index)
{
    const unsigned column = (unsigned)(index % NT_DRAFT_SIDE - MARGIN);
    const unsigned row = (unsigned)(index / NT_DRAFT_SIDE - MARGIN);
    return column < NT_SHEET && row < NT_SHEET;
}

static uint64_t random_at(const nt_sheet_draft *draft, int index, nt_draw draw)
{
    return nt_random_at(draft, index % NT_DRAFT_SIDE, index / NT_DRAFT_SIDE, draw);
}

static float steepness_at(const nt_sheet_draft *draft, int index)
{
    return nt_steepness(draft->inputs[NT_LAND_RUGGEDNESS][index], draft->scale);
}

static float cell_size_at(const nt_sheet_draft *draft, int index)
{
    return draft->cell_size[index / NT_DRAFT_SIDE];
}

/* Even a sea too small to be open anywhere takes its rivers, unless it may be a mere speck. */
static bool is_deepest_of_a_sea(const nt_sheet_draft *draft, int index)
{
    const float *ground = &draft->inputs[NT_LAND_GROUND][index];
    bool deepest = *ground < 0;
    int sea = 0;
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        const float beside = ground[nt_offset(direction, NT_DRAFT_SIDE)];
        deepest = deepest && *ground <= beside;
        sea += beside < 0;
    }
    return deepest && sea >= 2;
}

static void lay_cells(solver *solve)
{
    nt_sheet_draft *draft = solve->draft;
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        nt_cell *cell = &draft->cells[i];
        *cell = nt_outlet_on(draft->inputs[NT_LAND_GROUND][i]);
        solve->height[i] = cell->ground;
        if (is_on_map(i) && !nt_is_open_sea(draft, i) && !is_deepest_of_a_sea(draft, i)) {
            const uint64_t random = random_at(draft, i, NT_DRAW_CELL);
            const float size = cell_size_at(draft, i);
            cell->receiver = 0;
            nt_set_point(cell, (nt_point){0.5F + 0.4F * nt_shake(random, 0),
                                          0.5F + 0.4F * nt_shake(random, 1)});
            solve->height[i] +=
                size *
                nt_stream_slope(steepness_at(draft, i), nt_reach(size * size, draft->scale)) *
                nt_shake(random, 2);
        }
    }
}

/* The steepest way down to a cell that the flood has passed. */
static void choose_receiver(solver *solve, int index)
{
    nt_cell *cells = solve->draft->cells;
    const uint64_t random = random_at(solve->draft, index, NT_DRAW_SLOPES);
    float steepest = -INFINITY;
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        const int other = neighbour(solve->draft, index, direction);
        const float slope = (solve->spill[index] - solve->spill[other]) *
                            (1 + NT_SLOPE_SHAKE * nt_shake(random, direction)) /
                            (0.3F + nt_length(nt_link(&cells[index], &cells[other], direction)));
        if (solve->state[other] == FLOODED && slope > steepest) {
            steepest = slope;
            cells[index].receiver = (uint8_t)direction;
        }
    }
}

static void spread_from(solver *solve, int index)
{
    nt_sheet_draft *draft = solve->draft;
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        const int other = neighbour(draft, index, direction);
        if (solve->state[other] == DRY && is_on_map(other) &&
            nt_has_receiver(&draft->cells[other])) {
            /* A hollow fills with a slight, uneven slope, so that its streams wander. */
            const float slight =
                1e-6F * cell_size_at(draft, other) + 1e-5F * fabsf(solve->spill[index]);
            const float filled =
                solve->spill[index] +
                slight * (1.1F + nt_shake(random_at(draft, other, NT_DRAW_CELL), 3));
            solve->spill[other] = nt_larger(solve->height[other], filled);
            push(solve, other);
        }
    }
}

/* Water leaves by the sea, and over the edge of the plane. The poles serve only if nothing else
 * does. */
static void flood(solver *solve)
{
    nt_sheet_draft *draft = solve->draft;
    const nt_cell *cells = draft->cells;
    bool has_sea = false;
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        has_sea = has_sea || (is_on_map(i) && !nt_has_receiver(&cells[i]));
    }
    const bool over_edge = !on_sphere(draft) || !has_sea;
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        solve->spill[i] = solve->height[i];
        solve->state[i] =
            !nt_has_receiver(&cells[i]) && (is_on_map(i) || over_edge) ? FLOODED : DRY;
    }
    for (int row = MARGIN - 1; row <= MARGIN + NT_SHEET; row++) {
        for (int i = row * NT_DRAFT_SIDE + MARGIN - 1; i <= row * NT_DRAFT_SIDE + MARGIN + NT_SHEET;
             i++) {
            if (solve->state[i] == FLOODED && wrapped(draft, i) == i) {
                spread_from(solve, i);
            }
        }
    }
    for (solve->count = 0; solve->waiting > 0;) {
        const int32_t index = solve->order[solve->count++] = pop(solve);
        choose_receiver(solve, index);
        spread_from(solve, index);
    }
}

static void add_up_catchments(const solver *solve)
{
    nt_sheet_draft *draft = solve->draft;
    nt_cell *cells = draft->cells;
    for (int k = 0; k < solve->count; k++) {
        const int i = solve->order[k];
        cells[i].cells = 1;
        cells[i].flow = nt_runoff(draft->inputs[NT_LAND_RAIN][i], cell_size_at(draft, i));
    }
    for (int k = solve->count - 1; k >= 0; k--) {
        const nt_cell *cell = &cells[solve->order[k]];
        nt_cell *receiver = &cells[neighbour(draft, solve->order[k], cell->receiver)];
        if (nt_has_receiver(receiver)) {
            nt_add_catchment(receiver, cell);
        }
    }
}

/* No gorge is more than this many usual valleys deep, so the author's ranges and rims stand. */
#define DEEPEST_GORGE 3

/* A hollow that its river cannot cut a way out of holds a lake. */
static float bed_of(const nt_cell *cell, const nt_cell *receiver, nt_hillside side)
{
    if (cell->ground < receiver->surface) {
        return nt_larger(cell->ground, 0);
    }
    const float valley =
        nt_valley_depth(side.steepness, nt_reach(cell->flow, side.scale), side.scale);
    return nt_larger(nt_bed(receiver) + nt_rise(cell, receiver, side),
                     cell->ground - DEEPEST_GORGE * valley);
}

static void work_out_heights(solver *solve)
{
    nt_sheet_draft *draft = solve->draft;
    nt_cell *cells = draft->cells;
    for (int k = 0; k < solve->count; k++) {
        const int i = solve->order[k];
        nt_cell *cell = &cells[i];
        const nt_cell *receiver = &cells[neighbour(draft, i, cell->receiver)];
        const float size = cell_size_at(draft, i);
        const nt_hillside side = {
            steepness_at(draft, i), draft->scale,
            size * (0.3F + 0.8F * nt_length(nt_link(cell, receiver, cell->receiver))), 0};
        nt_settle(cell, receiver, bed_of(cell, receiver, side), side);
        cell->relief = nt_relief_to_come(cell, side.steepness, size, draft->scale);
        if (cell->ground >= 0) {
            solve->height[i] += STEP_TOWARDS_BALANCE * (nt_bed(cell) - solve->height[i]);
        }
    }
}

bool nt_solve_root(nt_sheet_draft *draft, nt_error *error)
{
    solver *solve = malloc(sizeof *solve);
    if (solve == NULL) {
        return nt_fail_memory(error);
    }
    *solve = (solver){draft, .order = draft->queues[0], .heap = draft->queues[1],
                      .height = draft->expected, .spill = draft->guess};
    lay_cells(solve);
    for (int pass = 0; pass < PASSES; pass++) {
        flood(solve);
        add_up_catchments(solve);
        work_out_heights(solve);
    }
    free(solve);
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        draft->cells[i] = draft->cells[wrapped(draft, i)];
    }
    return true;
}
