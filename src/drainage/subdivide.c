/* Gives each cell of a new level what its four nearest parents suggest. */
#include "landform.h"

nt_cell nt_outlet_on(float ground)
{
    return (nt_cell){.surface = nt_larger(ground, 0),
                     .ground = ground,
                     .channel = NT_NO_CHANNEL,
                     .point = {0x8000, 0x8000},
                     .receiver = NT_OUTLET};
}

/* Finer octaves seldom add more than the ground changes by across a few cells. */
bool nt_is_open_sea(const nt_sheet_draft *draft, int index)
{
    const float *ground = &draft->inputs[NT_LAND_GROUND][index];
    if (*ground >= 0) {
        return false;
    }
    float highest = *ground;
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        highest = nt_larger(highest, ground[nt_offset(direction, NT_DRAFT_SIDE)]);
    }
    return highest + (highest - *ground) < 0;
}

/* Chaikin's weights, which leave a quadratic B-spline as it is. */
#define BLEND(value)                                                          \
    (0.5625F * value(near[0]) + 0.1875F * (value(near[1]) + value(near[2])) + \
     0.0625F * value(near[3]))

#define DEPTH(cell) (cell)->depth
#define GROUND(cell) (cell)->ground
#define FLOODPLAIN(cell) (cell)->floodplain
#define CHANNEL(cell) (cell)->channel
#define CHANNEL_DEPTH(cell) (cell)->channel_depth

static void blend_channel(nt_cell *cell, const nt_cell *const near[4])
{
    cell->channel = BLEND(CHANNEL);
    cell->channel_depth = BLEND(CHANNEL_DEPTH);
    const nt_cell *wettest = near[0];
    for (int i = 1; i < 4 && near[0]->channel <= 0; i++) {
        wettest = near[i]->channel > wettest->channel ? near[i] : wettest;
    }
    cell->channel_flow = wettest->channel_flow;
}

/* The ground's own new detail rides on the parents' surface, but spares what lies near water. */
static void lay_hillslope(nt_sheet_draft *draft, nt_cell *cell, const nt_cell *const near[4],
                          int row)
{
    const float depth = BLEND(DEPTH);
    const float dryness = nt_within(-depth / (0.5F * draft->cell_size[row]), 0, 1) *
                          nt_within(-1 - cell->channel, 0, 1);
    const float detail = dryness * (cell->ground - BLEND(GROUND));
    cell->depth = depth < 0 ? nt_smaller(depth - detail, 0) : depth;
    cell->surface = nt_larger(BLEND(nt_bed) + detail + nt_larger(depth, 0), 0);
    cell->receiver = NT_HILLSLOPE;
}

static void lay_unattached(nt_sheet_draft *draft, nt_cell *cell, const nt_cell *const near[4],
                           int column, int row)
{
    const int index = row * NT_DRAFT_SIDE + column;
    const uint64_t random = nt_random_at(draft, column, row, NT_DRAW_CELL);
    const float size = draft->cell_size[row];
    const float steepness = nt_steepness(draft->inputs[NT_LAND_RUGGEDNESS][index], draft->scale);
    const float rise = size * nt_stream_slope(steepness, nt_reach(size * size, draft->scale));
    nt_set_point(cell,
                 (nt_point){0.5F + 0.4F * nt_shake(random, 0), 0.5F + 0.4F * nt_shake(random, 1)});
    cell->flow = nt_runoff(draft->inputs[NT_LAND_RAIN][index], size);
    cell->cells = 1;
    cell->depth = BLEND(DEPTH);
    cell->floodplain = BLEND(FLOODPLAIN) - size;
    cell->round = NT_UNATTACHED;
    draft->expected[index] = BLEND(nt_bed) + 0.6F * rise + (cell->ground - BLEND(GROUND));
    draft->guess[index] = cell->ground < 0
                              ? cell->ground
                              : draft->expected[index] + 0.45F * rise * nt_shake(random, 2);
}

void nt_subdivide(nt_sheet_draft *draft, const nt_cell *parents, bool starts_streams)
{
    for (int row = 0; row < NT_DRAFT_SIDE; row++) {
        for (int column = 0; column < NT_DRAFT_SIDE; column++) {
            const int index = row * NT_DRAFT_SIDE + column;
            nt_cell *cell = &draft->cells[index];
            *cell = nt_outlet_on(draft->inputs[NT_LAND_GROUND][index]);
            draft->guess[index] = cell->ground;
            if (row == 0 || column == 0 || row == NT_DRAFT_SIDE - 1 ||
                column == NT_DRAFT_SIDE - 1) {
                continue;
            }
            const nt_cell *parent = &parents[row / 2 * NT_SHEET_SIDE + column / 2];
            const int across = column % 2 ? 1 : -1;
            const int down = row % 2 ? NT_SHEET_SIDE : -NT_SHEET_SIDE;
            const nt_cell *const near[] = {parent, parent + across, parent + down,
                                           parent + across + down};
            blend_channel(cell, near);
            if (!starts_streams) {
                lay_hillslope(draft, cell, near, row);
            } else if (!nt_is_open_sea(draft, index)) {
                lay_unattached(draft, cell, near, column, row);
            }
        }
    }
}
