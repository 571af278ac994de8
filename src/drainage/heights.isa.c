/* Adds up catchments down a level's new links, and then works out heights up them. */
#include "draft.h"
#include "simd/search.h"

/* Cells nearer the draft's edge cannot change the sheet. */
enum { MARGIN = NT_APRON - 2 * (NT_ROUNDS - 1), END = NT_DRAFT_SIDE - MARGIN };

/* Lists the new cells, each after its receiver, and returns their count. A receiver attached in an
 * earlier round, and lies at most one row lower. So an order by row + round, and then by round,
 * will do, and it keeps to a few rows at a time. */
static int list_in_order(nt_sheet_draft *draft)
{
    int count = 0;
    for (int sum = MARGIN + 1; sum < END + NT_ROUNDS; sum++) {
        for (int round = 1; round <= NT_ROUNDS; round++) {
            const int row = sum - round;
            if (row >= MARGIN && row < END) {
                count += nt_find_bytes(draft->round, row * NT_DRAFT_SIDE + MARGIN, END - MARGIN,
                                       (uint8_t)round, &draft->order[count]);
            }
        }
    }
    return count;
}

NT_INLINE int receiver_of(const nt_sheet_draft *draft, int cell)
{
    enum { S = NT_DRAFT_SIDE };
    static const int offsets[NT_NEIGHBOURS] = {1, S + 1, S, S - 1, -1, -S - 1, -S, -S + 1};
    return cell + offsets[draft->receiver[cell]];
}

/* An inherited stream has counted these cells already, so for it they go to a corner of the rim. */
static void add_up_catchments(nt_sheet_draft *draft, int count)
{
    for (int k = count - 1; k >= 0; k--) {
        const int cell = draft->order[k];
        const int receiver = receiver_of(draft, cell);
        const int to = receiver & -(draft->round[receiver] != 0);
        draft->flow[to] += draft->flow[cell];
        draft->cells[to] = nt_count_cells(draft->cells[to] + draft->cells[cell]);
    }
}

/* Now and then a young stream is dammed, as by a moraine or a landslide. Small lakes would crowd
 * the land if every level had the same chance, so below this cell size it falls in proportion. */
#define LAKE_CHANCE 0.02F
#define LAKE_CELL 3000.0F

static float lake_chance(float size, float scale)
{
    const bool suits = size >= 0.1F * LAKE_CELL * scale && size <= 4 * LAKE_CELL;
    return suits ? LAKE_CHANCE * nt_smaller(size / LAKE_CELL, 1) : 0;
}

/* What is the same along a row. */
typedef struct {
    int row;
    float size, scale;
    const float *channel;
} row_laws;

/* How much a bed is its parents' suggestion. That keeps the two sides of a divide alike, which on
 * plains they nearly are anyway. The finest gullies lean most, and so fade into smooth hillsides.
 */
NT_INLINE float lean_of(float steepness, float size, float scale)
{
    const float fineness = 1.3F - size / (2 * NT_FINEST_STREAM_CELL * scale);
    return nt_larger(nt_smaller(0.1F + 0.5F * nt_mountainousness(steepness, scale), 0.25F),
                     nt_smaller(fineness, 0.8F));
}

/* How much of each link in a row lies on a floodplain. A narrow one is measured from its stream. A
 * wide one keeps its parents' smooth edge. */
static void find_level_runs(const float *floodplains, const float *inherited, const int32_t *ways,
                            float size, float *level)
{
    NT_EACH_AT_ONCE(i, 0, NT_DRAFT_SIDE) {
        level[i] = (float)(inherited[i] > 0) * 2 * size;
    }
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        const float *beside = floodplains + nt_offset(direction, NT_DRAFT_SIDE);
        NT_EACH_AT_ONCE(i, 0, NT_DRAFT_SIDE) {
            level[i] = nt_larger(level[i], (float)(ways[i] == direction) * beside[i]);
        }
    }
}

/* Where in `scratch` a cell's plan lies: its nt_climb, and how much of its bed is the suggested
 * one. */
enum { PULL, AIM, LEAST, MOST, LEAN };

NT_INLINE void plan_climb(nt_sheet_draft *draft, const row_laws *laws, int column, int32_t way,
                          float area, float level)
{
    const int cell = laws->row * NT_DRAFT_SIDE + column;
    const float run = way & 1 ? laws->size * (float)M_SQRT2 : laws->size;
    const float upslope = nt_larger(run - level, 0);
    const float ground = draft->ground[cell];
    const float steepness = draft->steepness[cell];
    const nt_climb climb =
        nt_climb_of((nt_hillside){draft->upland[cell], steepness, area, laws->scale, run, upslope});
    /* Well inside a floodplain, the parents' floor is true. */
    const float lean = lean_of(steepness, laws->size, laws->scale) * upslope / run +
                       0.7F * (float)(draft->floodplain[cell] > 0);
    const float rises = (float)((ground >= 0) & (laws->channel[column] <= -1));
    draft->scratch[PULL][cell] = climb.pull;
    draft->scratch[AIM][cell] = climb.aim;
    draft->scratch[LEAST][cell] = rises * climb.least;
    draft->scratch[MOST][cell] = rises * climb.most;
    draft->scratch[LEAN][cell] = rises * lean;
}

/* The bed falls, though to no less than half its height. */
static void dam_streams(nt_sheet_draft *draft, const row_laws *laws)
{
    const uint32_t odds = (uint32_t)(0x1p24F * lake_chance(laws->size, laws->scale));
    for (int column = 0; odds > 0 && column < NT_DRAFT_SIDE; column++) {
        const int cell = laws->row * NT_DRAFT_SIDE + column;
        if (nt_random_at(draft, column, laws->row, NT_DRAW_LAKE) >> 8 < odds &&
            draft->cells[cell] >= 8 && draft->floodplain[cell] == 0 &&
            draft->ground[cell] >= 20 * laws->scale) {
            draft->scratch[PULL][cell] = 0.5F;
            draft->scratch[AIM][cell] = draft->scratch[LEAN][cell] = 0;
            draft->scratch[LEAST][cell] =
                -nt_valley_depth(draft->steepness[cell], laws->size, laws->scale);
        }
    }
}

/* New links are shaped by their areas, whatever the rain: floods carve even a desert. */
static void plan_climbs(nt_sheet_draft *draft)
{
    const float scale = draft->scale;
    float *floodplains = draft->guess;
    NT_EACH_AT_ONCE(cell, NT_FIRST_INNER, NT_END_INNER) {
        const float own = nt_floodplain(draft->steepness[cell], draft->flow[cell], scale);
        const float inherited = draft->floodplain[cell];
        floodplains[cell] = draft->round[cell] == 0 ? inherited : nt_larger(own, inherited);
    }
    for (int row = MARGIN; row < END; row++) {
        const int first = row * NT_DRAFT_SIDE;
        const float size = draft->cell_size[row];
        const row_laws laws = {row, size, scale, &draft->channel[draft->has_channels ? first : 0]};
        int32_t ways[NT_DRAFT_SIDE];
        float areas[NT_DRAFT_SIDE];
        NT_EACH_AT_ONCE(column, 0, NT_DRAFT_SIDE) {
            ways[column] = draft->receiver[first + column];
            areas[column] = size * size * (float)draft->cells[first + column];
        }
        float level[NT_DRAFT_SIDE];
        find_level_runs(&floodplains[first], &draft->floodplain[first], ways, size, level);
        NT_EACH_AT_ONCE(column, 0, NT_DRAFT_SIDE) {
            plan_climb(draft, &laws, column, ways[column], areas[column], level[column]);
        }
        dam_streams(draft, &laws);
        memcpy(&draft->floodplain[first], &floodplains[first], NT_DRAFT_SIDE * sizeof(float));
    }
}

/* An inherited stream's catchment is an estimate, so its tributaries' are cut to fit. */
static void climb(nt_sheet_draft *draft, int count)
{
    for (int k = 0; k < count; k++) {
        const int cell = draft->order[k];
        const int to = receiver_of(draft, cell);
        const float surface = draft->surface[to];
        const float depth = draft->depth[to];
        const float base = nt_bed(surface, depth);
        const nt_climb plan = {draft->scratch[PULL][cell], draft->scratch[AIM][cell],
                               draft->scratch[LEAST][cell], draft->scratch[MOST][cell]};
        const float leaning =
            nt_between(nt_climb_from(base, plan), draft->surface[cell], draft->scratch[LEAN][cell]);
        const float bed = nt_larger(leaning, base + plan.least);
        draft->surface[cell] = nt_larger(bed, surface);
        draft->depth[cell] = nt_depth_at(bed, surface, depth);
        const int limit = cell + ((to - cell) & -nt_is_link(draft->receiver[to]));
        draft->flow[cell] = nt_smaller(draft->flow[cell], draft->flow[limit]);
        draft->cells[cell] =
            draft->cells[cell] < draft->cells[limit] ? draft->cells[cell] : draft->cells[limit];
    }
}

static void work_out_heights(nt_sheet_draft *draft)
{
    const int count = list_in_order(draft);
    add_up_catchments(draft, count);
    plan_climbs(draft);
    climb(draft, count);
}

const nt_draft_step NT_ISA_NAME(nt_work_out_heights) = work_out_heights;
