/* Attaches a level's new cells to the streams that it inherited, in rounds. */
#include "draft.h"

/* After the first rounds few cells are waiting, and only the strips that hold them are visited. */
enum { STRIP = 32 };

_Static_assert(NT_DRAFT_SIDE % STRIP == 0, "a strip lies in one row");

/* The steepest way from a cell down to these heights, or NT_HILLSLOPE if all are infinite. */
NT_INLINE int32_t steepest_way(const nt_sheet_draft *draft, const float *heights, int column,
                               int row)
{
    const int cell = row * NT_DRAFT_SIDE + column;
    const uint32_t random = nt_random_at(draft, column, row, NT_DRAW_SLOPES);
    float steepest = -INFINITY;
    int32_t way = NT_HILLSLOPE;
    NT_UNROLL
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        const int other = cell + nt_offset(direction, NT_DRAFT_SIDE);
        const float x =
            (float)nt_step_x[direction] + draft->point[0][other] - draft->point[0][cell];
        const float y =
            (float)nt_step_y[direction] + draft->point[1][other] - draft->point[1][cell];
        const float drop =
            (draft->guess[cell] - heights[other]) * nt_slope_weight(random, direction);
        /* The square of the slope, with its sign, ranks them alike and needs no root. */
        const float slope = drop * fabsf(drop) / (x * x + y * y + 0.1F);
        way = slope > steepest ? direction : way;
        steepest = nt_larger(slope, steepest);
    }
    return way;
}

/* For the strip's waiting cells. Those that find a way take the round's number. */
static void choose_ways(nt_sheet_draft *draft, const float *heights, int first, uint8_t round)
{
    const int row = first / NT_DRAFT_SIDE;
    const int column = first % NT_DRAFT_SIDE;
    int32_t ways[STRIP];
    NT_EACH_AT_ONCE(i, 0, STRIP) {
        ways[i] = steepest_way(draft, heights, column + i, row);
    }
    uint8_t *receivers = &draft->receiver[first];
    uint8_t *rounds = &draft->round[first];
    NT_EACH_AT_ONCE(i, 0, STRIP) {
        const uint8_t way = (uint8_t)ways[i];
        const uint8_t receiver = receivers[i];
        const uint8_t before = rounds[i];
        receivers[i] = nt_choose_byte(before == NT_UNATTACHED, way, receiver);
        rounds[i] =
            nt_choose_byte((before == NT_UNATTACHED) & (way != NT_HILLSLOPE), round, before);
    }
}

NT_INLINE uint8_t round_after_waiting(const nt_sheet_draft *draft, int cell, uint8_t round)
{
    const uint8_t own = draft->round[cell];
    uint8_t receivers = NT_UNATTACHED;
    NT_UNROLL
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        const uint8_t other = draft->round[cell + nt_offset(direction, NT_DRAFT_SIDE)];
        receivers = nt_choose_byte(draft->receiver[cell] == direction, other, receivers);
    }
    return nt_choose_byte((own == NT_UNATTACHED) & (receivers != NT_UNATTACHED), round, own);
}

/* A cell attaches once the neighbour that it prefers has. */
static void attach_patiently(nt_sheet_draft *draft, uint8_t round)
{
    NT_EACH_AT_ONCE(cell, NT_FIRST_INNER, NT_END_INNER) {
        draft->marks[cell] = round_after_waiting(draft, cell, round);
    }
    memcpy(&draft->round[NT_FIRST_INNER], &draft->marks[NT_FIRST_INNER],
           NT_END_INNER - NT_FIRST_INNER);
}

/* Sets the heights of attached cells, and infinity for the rest. Returns whether there are any. */
static bool show_attached(const nt_sheet_draft *draft, float *heights, int first)
{
    NT_EACH_AT_ONCE(i, 0, STRIP) {
        const float guess = draft->guess[first + i];
        heights[first + i] = draft->round[first + i] == NT_UNATTACHED ? INFINITY : guess;
    }
    return memchr(&draft->round[first], NT_UNATTACHED, STRIP) != NULL;
}

/* Each takes the best of its neighbours that have attached. */
static void attach_the_rest(nt_sheet_draft *draft)
{
    float *heights = draft->scratch[0];
    int32_t *strips = draft->order;
    int count = NT_DRAFT_CELLS / STRIP;
    for (int k = 0; k < count; k++) {
        strips[k] = k * STRIP;
    }
    for (int round = NT_PATIENT_ROUNDS + 1; round <= NT_ROUNDS; round++) {
        int left = 0;
        for (int k = 0; k < count; k++) {
            strips[left] = strips[k];
            left += show_attached(draft, heights, strips[k]);
        }
        count = left;
        for (int k = 0; k < count; k++) {
            choose_ways(draft, heights, strips[k], (uint8_t)round);
        }
    }
}

/* A diagonal link that crosses one as old, or older, goes to that one's end instead. */
NT_INLINE uint8_t uncrossed_way(const nt_sheet_draft *draft, int cell)
{
    const uint8_t own = draft->receiver[cell];
    const uint8_t round = draft->round[cell];
    uint8_t way = own;
    NT_UNROLL
    for (int turn = 0; turn < NT_NEIGHBOURS; turn++) {
        const int diagonal = turn | 1;
        const int side = turn % 2 ? 1 : NT_NEIGHBOURS - 1;
        const int other = cell + nt_offset((diagonal + side) % NT_NEIGHBOURS, NT_DRAFT_SIDE);
        const bool crosses = (own == diagonal) & (draft->round[other] <= round) &
                             (draft->receiver[other] == (diagonal + 6 * side) % NT_NEIGHBOURS);
        way = nt_choose_byte(crosses, (uint8_t)((diagonal + 7 * side) % NT_NEIGHBOURS), way);
    }
    return nt_choose_byte(round == 0, own, way);
}

static void attach_cells(nt_sheet_draft *draft)
{
    for (int first = NT_FIRST_INNER; first < NT_END_INNER; first += STRIP) {
        choose_ways(draft, draft->guess, first, NT_UNATTACHED);
    }
    for (int round = 1; round <= NT_PATIENT_ROUNDS; round++) {
        attach_patiently(draft, (uint8_t)round);
    }
    attach_the_rest(draft);
    NT_EACH_AT_ONCE(cell, NT_FIRST_INNER, NT_END_INNER) {
        draft->marks[cell] = uncrossed_way(draft, cell);
    }
    memcpy(&draft->receiver[NT_FIRST_INNER], &draft->marks[NT_FIRST_INNER],
           NT_END_INNER - NT_FIRST_INNER);
}

const nt_draft_step NT_ISA_NAME(nt_attach_cells) = attach_cells;
