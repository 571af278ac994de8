/* Attaches a level's new cells to the streams that it inherited, and works out their heights. */
#include "landform.h"

typedef struct {
    nt_sheet_draft *draft;
    int offsets[NT_NEIGHBOURS];
    int32_t *waiting, *attached; /* each cell comes after its receiver */
    int waiting_count, attached_count;
} growth;

/* The steepest way down, among the neighbours that attached before round `before`. */
static uint8_t steepest_way(const growth *level, int index, int before)
{
    nt_sheet_draft *draft = level->draft;
    const nt_cell *cell = &draft->cells[index];
    const uint64_t random =
        nt_random_at(draft, index % NT_DRAFT_SIDE, index / NT_DRAFT_SIDE, NT_DRAW_SLOPES);
    float steepest = -INFINITY;
    uint8_t way = NT_HILLSLOPE;
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        const int offset = level->offsets[direction];
        if (cell[offset].round >= before) {
            continue;
        }
        /* The square of the slope, with its sign, ranks them alike and needs no root. */
        const nt_point link = nt_link(cell, cell + offset, direction);
        const float drop = (draft->guess[index] - draft->guess[index + offset]) *
                           (1 + NT_SLOPE_SHAKE * nt_shake(random, direction));
        const float slope = drop * fabsf(drop) / (link.x * link.x + link.y * link.y + 0.1F);
        way = slope > steepest ? (uint8_t)direction : way;
        steepest = nt_larger(slope, steepest);
    }
    return way;
}

static void list_cells(growth *level)
{
    nt_sheet_draft *draft = level->draft;
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        const nt_cell *cell = &draft->cells[i];
        if (cell->round != 0) {
            level->waiting[level->waiting_count++] = i;
        } else if (cell->ground >= 0) {
            draft->guess[i] = nt_bed(cell);
        }
    }
    for (int k = 0; k < level->waiting_count; k++) {
        draft->cells[level->waiting[k]].receiver =
            steepest_way(level, level->waiting[k], NT_UNATTACHED + 1);
    }
}

static void attach(growth *level, int round)
{
    nt_cell *cells = level->draft->cells;
    int left = 0;
    for (int k = 0; k < level->waiting_count; k++) {
        const int32_t index = level->waiting[k];
        nt_cell *cell = &cells[index];
        if (round > NT_PATIENT_ROUNDS) {
            cell->receiver = steepest_way(level, index, round);
        }
        if (nt_has_receiver(cell) && cell[level->offsets[cell->receiver]].round < round) {
            cell->round = (uint8_t)round;
            level->attached[level->attached_count++] = index;
        } else {
            level->waiting[left++] = index;
        }
    }
    level->waiting_count = left;
}

/* An inherited stream has counted these cells already. */
static void add_up_catchments(const growth *level)
{
    for (int k = level->attached_count - 1; k >= 0; k--) {
        nt_cell *cell = &level->draft->cells[level->attached[k]];
        nt_cell *receiver = cell + level->offsets[cell->receiver];
        if (receiver->round != 0) {
            nt_add_catchment(receiver, cell);
        }
    }
}

/* Now and then a young stream is dammed, as by a moraine or a landslide. Small lakes would crowd
 * the land if every level had the same chance, so below this cell size it falls in proportion. */
#define LAKE_CHANCE 0.02F
#define LAKE_CELL 3000.0F

static float lake_depth(const nt_sheet_draft *draft, const nt_cell *cell, int index,
                        nt_hillside side)
{
    const float size = draft->cell_size[index / NT_DRAFT_SIDE];
    const bool is_upland_stream =
        cell->cells >= 8 && side.level_run <= side.run && cell->ground >= 20 * draft->scale;
    if (!is_upland_stream || size < 0.1F * LAKE_CELL * draft->scale || size > 4 * LAKE_CELL) {
        return 0;
    }
    const uint64_t random =
        nt_random_at(draft, index % NT_DRAFT_SIDE, index / NT_DRAFT_SIDE, NT_DRAW_LAKE);
    const bool is_dammed =
        (float)(random >> 40) * 0x1p-24F < LAKE_CHANCE * nt_smaller(size / LAKE_CELL, 1);
    return is_dammed ? 1.5F * nt_valley_depth(side.steepness, size, draft->scale) : 0;
}

static void work_out_height(const growth *level, int index)
{
    nt_sheet_draft *draft = level->draft;
    nt_cell *cell = &draft->cells[index];
    const nt_cell *receiver = cell + level->offsets[cell->receiver];
    const float size = draft->cell_size[index / NT_DRAFT_SIDE];
    if (nt_has_receiver(receiver)) {
        cell->flow = nt_smaller(cell->flow, receiver->flow);
    }
    const float lattice_run = cell->receiver % 2 ? (float)M_SQRT2 : 1;
    const float run =
        size * 0.5F * (lattice_run + nt_length(nt_link(cell, receiver, cell->receiver)));
    /* A narrow floodplain is measured from its stream. A wide one keeps its parents' smooth edge.
     */
    const float level_run = nt_larger(nt_smaller(receiver->floodplain, 1.5F * size),
                                      cell->floodplain > 0 ? cell->floodplain + run : 0);
    const nt_hillside side = {nt_steepness(draft->inputs[NT_LAND_RUGGEDNESS][index], draft->scale),
                              draft->scale, run, level_run};
    const float base = nt_bed(receiver);
    float rise = cell->ground < 0 || cell->channel > -1 ? 0 : nt_rise(cell, receiver, side);
    if (rise > 0 && receiver->depth <= 0 && level_run < run) {
        /* Leaning towards the parents keeps the two sides of a divide alike. The finest gullies
         * lean most, and so fade into smooth hillsides. */
        const float lean = nt_larger(
            0.15F, nt_within(1.3F - size / (2 * NT_FINEST_STREAM_CELL * draft->scale), 0, 0.8F));
        rise =
            nt_larger(rise + lean * (1 - level_run / run) * (draft->expected[index] - base - rise),
                      0.1F * rise);
    }
    const float lake = receiver->depth > 0 ? 0 : lake_depth(draft, cell, index, side);
    nt_settle(cell, receiver, lake > 0 ? nt_larger(base - lake, 0.5F * base) : base + rise, side);
}

void nt_grow_streams(nt_sheet_draft *draft)
{
    growth level = {draft, .waiting = draft->queues[0], .attached = draft->queues[1]};
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        level.offsets[direction] = nt_offset(direction, NT_DRAFT_SIDE);
    }
    list_cells(&level);
    for (int round = 1; round <= NT_ROUNDS; round++) {
        attach(&level, round);
    }
    add_up_catchments(&level);
    for (int k = 0; k < level.attached_count; k++) {
        work_out_height(&level, level.attached[k]);
    }
    for (int row = NT_APRON; row < NT_DRAFT_SIDE - NT_APRON; row++) {
        for (int column = NT_APRON; column < NT_DRAFT_SIDE - NT_APRON; column++) {
            const int i = row * NT_DRAFT_SIDE + column;
            const float steepness =
                nt_steepness(draft->inputs[NT_LAND_RUGGEDNESS][i], draft->scale);
            draft->cells[i].relief =
                nt_relief_to_come(&draft->cells[i], steepness, draft->cell_size[row], draft->scale);
        }
    }
}
