/* Adds up catchments down a level's new links, and then works out heights up them. */
#include "guides.h"

/* Catchments within MARGIN of the draft's edge cannot change the sheet, and nor can heights within
 * HEIGHTS_MARGIN. */
enum { MARGIN = 16, HEIGHTS_MARGIN = NT_HALO - NT_ROUNDS };

_Static_assert(MARGIN <= NT_HALO - 2 * NT_ROUNDS + 1, "catchments reach far enough");

NT_INLINE nt_span inner_columns(const nt_sheet_draft *draft)
{
    return nt_inset(nt_draft_columns(draft), MARGIN);
}

/* A cell's receiver attached in an earlier round, and lies at most one row lower. So in order of
 * row + round, and then of round, each cell comes after its receiver. That keeps to a few rows at a
 * time. This lists the columns of one row and round, and returns their count. */
static int list_columns(const nt_sheet_draft *draft, int row, int round, int32_t *columns)
{
    return nt_find_bytes(&draft->round[row * NT_DRAFT_SIDE], inner_columns(draft), (uint8_t)round,
                         columns);
}

/* An inherited stream has counted its tributaries already. */
static void pass_on_catchments(nt_sheet_draft *draft, int row, int round)
{
    int32_t columns[NT_DRAFT_SIDE];
    for (int k = list_columns(draft, row, round, columns) - 1; k >= 0; k--) {
        const ptrdiff_t cell = row * NT_DRAFT_SIDE + columns[k];
        const ptrdiff_t to = cell + nt_draft_offsets[draft->receiver[cell]];
        if (draft->round[to] != 0) {
            draft->flow[to] += draft->flow[cell];
            draft->cells[to] = nt_count_cells(draft->cells[to] + draft->cells[cell]);
        }
    }
}

/* Cells of the first round all drain to inherited streams. */
static void add_up_catchments(nt_sheet_draft *draft)
{
    const nt_span rows = nt_inset(draft->rows, MARGIN);
    for (int sum = rows.end - 1 + NT_ROUNDS; sum > rows.first; sum--) {
        const int ahead = (sum - NT_ROUNDS) * NT_DRAFT_SIDE;
        nt_prefetch(&draft->flow[ahead], sizeof(nt_draft_row));
        nt_prefetch(&draft->cells[ahead], NT_DRAFT_SIDE);
        nt_prefetch(&draft->round[ahead - NT_DRAFT_SIDE], NT_DRAFT_SIDE);
        nt_prefetch(&draft->receiver[ahead], NT_DRAFT_SIDE);
        for (int round = NT_ROUNDS; round > 1; round--) {
            if (nt_is_in(rows, sum - round)) {
                pass_on_catchments(draft, sum - round, round);
            }
        }
    }
}

/* Small lakes would crowd the land if every level had the same chance of a dam. */
static float dam_chance(float size, float scale)
{
    const bool suits = size >= NT_DAM_CELL / 10 * scale && size <= 4 * NT_DAM_CELL;
    return suits ? NT_DAM_CHANCE * nt_smaller(size / NT_DAM_CELL, 1) : 0;
}

/* How much of a carved bed is its parents' suggestion. */
NT_INLINE float lean_of(float steepness, float hardness, float size, float scale)
{
    const float high = nt_mountainousness(steepness, scale);
    const float fineness = 0.5F + NT_GULLY_LEAN - size / (2 * NT_FINEST_STREAM_CELL * scale);
    return nt_larger(nt_smaller(NT_PLAIN_LEAN + high / 2, NT_MOUNTAIN_LEAN) * (1 - hardness),
                     nt_smaller(fineness, NT_GULLY_LEAN));
}

/* For each cell of a row: its nt_climb, and how much of its bed is the suggested one. */
typedef struct {
    _Alignas(64) nt_draft_row lift;
    nt_draft_row pull, aim, least, most, lean;
    nt_draft_row highest;   /* for a stream that the next level will inherit */
    nt_draft_row inherited; /* its floodplain, before its own stream widened it */
} row_plan;

static void find_areas(const nt_sheet_draft *draft, int row, float *areas)
{
    const float size = draft->cell_size[row];
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        areas[i] = size * size * (float)draft->cells[row * NT_DRAFT_SIDE + i];
    }
}

static void widen_floodplains(nt_sheet_draft *draft, int row, row_plan *plan)
{
    const float scale = draft->scale;
    const int first = row * NT_DRAFT_SIDE;
    _Alignas(64) nt_draft_row areas, iciness;
    find_areas(draft, row, areas);
    nt_repeat_samples(draft, draft->sampled.iciness, row, iciness);
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        const float own = nt_floodplain(draft->steepness[first + i], draft->hardness[first + i],
                                        draft->flow[first + i], areas[i], scale) +
                          nt_trough(iciness[i], areas[i], scale);
        const float inherited = plan->inherited[i] = draft->floodplain[first + i];
        draft->floodplain[first + i] =
            nt_larger((float)(draft->round[first + i] != 0) * own, inherited);
    }
}

/* `field` points at the cell. */
NT_INLINE float at_receiver(const float *field, int32_t way)
{
    float found = 0;
    NT_UNROLL
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        const float beside = field[nt_offset(direction, NT_DRAFT_SIDE)];
        found = way == direction ? beside : found;
    }
    return found;
}

/* New links are shaped by their areas, whatever the rain: floods carve even a desert. A narrow
 * floodplain is measured from its stream, and a wide one keeps its parents' smooth edge. */
static void plan_climbs(const nt_sheet_draft *draft, int row, row_plan *plan)
{
    const int first = row * NT_DRAFT_SIDE;
    const float size = draft->cell_size[row];
    const float scale = draft->scale;
    const float *channel = &draft->channel[draft->has_channels ? first : 0];
    _Alignas(64) int32_t ways[NT_DRAFT_SIDE];
    _Alignas(64) nt_draft_row areas, inland, runs, upslopes, rises, fronts;
    find_areas(draft, row, areas);
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        ways[i] = draft->receiver[first + i];
        inland[i] = draft->is_inland[first + i];
    }
    nt_repeat_samples(draft, draft->sampled.front, row, fronts);
    NT_EACH_IN(i, inner_columns(draft)) {
        const float exemption = areas[i] > (NT_HEADWATER + 0.5F) * size * size ? 0 : INFINITY;
        plan->highest[i] = draft->ground[first + i] - fronts[i] + exemption;
        const float run = runs[i] = ways[i] & 1 ? size * (float)M_SQRT2 : size;
        const float level = nt_larger(plan->inherited[i] > 0 ? 2 * size : 0,
                                      at_receiver(&draft->floodplain[first + i], ways[i]));
        upslopes[i] = nt_larger(run - level, 0);
        rises[i] = nt_larger(draft->ground[first + i], 0) -
                   nt_larger(at_receiver(&draft->ground[first + i], ways[i]), 0);
    }
    NT_EACH_IN(i, inner_columns(draft)) {
        const int cell = first + i;
        const float added = nt_added_steepness(draft, cell);
        const nt_climb climb = nt_climb_of(
            (nt_hillside){draft->upland[cell], rises[i], added, draft->lack[cell], areas[i], scale,
                          runs[i], upslopes[i], draft->hardness[cell], draft->creep[cell]});
        const float sharp = lean_of(added, draft->hardness[cell], size, scale);
        const float lean =
            nt_between(sharp, NT_CREEP_LEAN, nt_creep_share(2 * size, draft->creep[cell])) *
                upslopes[i] / runs[i] +
            NT_FLOODPLAIN_LEAN * (1 - draft->hardness[cell] / 2) * (float)(plan->inherited[i] > 0);
        const float is_land =
            nt_larger((float)(draft->ground[cell] >= 0), inland[i]) * (float)(channel[i] <= -1);
        plan->lift[i] = climb.lift;
        plan->pull[i] = climb.pull;
        plan->aim[i] = climb.aim;
        plan->least[i] = is_land * climb.least;
        plan->most[i] = is_land * climb.most;
        plan->lean[i] = is_land * nt_between(1, lean, draft->lack[cell]);
    }
}

static float sample_at(const float *samples, ptrdiff_t cell)
{
    const ptrdiff_t row = cell / NT_DRAFT_SIDE;
    return samples[row / 2 * NT_PARENTS_SIDE + cell % NT_DRAFT_SIDE / 2];
}

/* Now and then a young stream is dammed. Its bed falls, though to no less than half its height. */
static void dam_streams(const nt_sheet_draft *draft, int row, row_plan *plan)
{
    const float size = draft->cell_size[row];
    const float odds = 0x1p24F * dam_chance(size, draft->scale);
    if (odds == 0) {
        return;
    }
    const int first = row * NT_DRAFT_SIDE;
    _Alignas(64) uint8_t is_dammed[NT_DRAFT_SIDE + NT_SEARCH_STEP];
    _Alignas(64) nt_draft_row iciness;
    nt_repeat_samples(draft, draft->sampled.iciness, row, iciness);
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        const float gentle =
            1 / (1 + draft->steepness[first + i] / (NT_SCOURED_STEEPNESS * draft->scale));
        const int32_t own = (int32_t)(odds * (1 + NT_ICE_DAMS * iciness[i] * gentle * gentle));
        is_dammed[i] = ((int32_t)(nt_random_at(draft, i, row, NT_DRAW_LAKE) >> 8) < own) &
                       (draft->cells[first + i] >= 8) & draft->is_inland[first + i];
    }
    int32_t columns[NT_DRAFT_SIDE];
    for (int k = nt_find_bytes(is_dammed, inner_columns(draft), true, columns) - 1; k >= 0; k--) {
        const int i = columns[k];
        const float chance = sample_at(draft->sampled.wetness, first + i) * draft->lack[first + i];
        if (plan->inherited[i] == 0 && draft->ground[first + i] >= NT_LOWEST_DAM * draft->scale &&
            (float)(nt_random_at(draft, i, row, NT_DRAW_LAKE) & 255) < 256 * chance) {
            plan->pull[i] = 0.5F;
            plan->lift[i] = plan->aim[i] = plan->lean[i] = 0;
            plan->least[i] = -nt_valley_depth(draft->steepness[first + i], size, draft->scale);
        }
    }
}

/* An inherited stream's catchment is an estimate, so now and then a tributary's is cut to fit. */
NT_INLINE void fit_catchment(nt_sheet_draft *draft, ptrdiff_t cell, ptrdiff_t to)
{
    if (__builtin_expect(draft->flow[cell] > draft->flow[to], false) &&
        nt_is_link(draft->receiver[to])) {
        draft->flow[cell] = draft->flow[to];
    }
    if (__builtin_expect(draft->cells[cell] > draft->cells[to], false) &&
        nt_is_link(draft->receiver[to])) {
        draft->cells[cell] = draft->cells[to];
    }
}

/* Water that comes over the rim of a deep hollow makes a lake. But a stream that crosses one is not
 * level, so what drains to that is filled instead. */
static bool starts_lake(const nt_sheet_draft *draft, ptrdiff_t cell, ptrdiff_t to)
{
    const float breach = nt_breach(draft->steepness[cell], draft->hidden[cell], draft->scale);
    const float floor = draft->surface[to] - breach / sample_at(draft->sampled.wetness, cell);
    return draft->ground[cell] < floor && draft->ground[to] >= floor && draft->is_inland[cell];
}

NT_INLINE float lowest_bed(const nt_sheet_draft *draft, ptrdiff_t cell, ptrdiff_t to, float least)
{
    const float surface = draft->surface[to];
    if (__builtin_expect(draft->depth[to] > 0, false)) {
        return nt_smaller(draft->surface[cell], surface - draft->depth[to] + least);
    }
    if (__builtin_expect(draft->ground[cell] < surface, false) && starts_lake(draft, cell, to)) {
        return -INFINITY;
    }
    return nt_least_bed(surface, least, draft->ground[cell]);
}

static void climb(nt_sheet_draft *draft, int row, int round, const row_plan *plan)
{
    int32_t columns[NT_DRAFT_SIDE];
    const int count = list_columns(draft, row, round, columns);
    for (int k = 0; k < count; k++) {
        const ptrdiff_t i = columns[k];
        const ptrdiff_t cell = row * NT_DRAFT_SIDE + i;
        const ptrdiff_t to = cell + nt_draft_offsets[draft->receiver[cell]];
        const float surface = draft->surface[to];
        const float depth = draft->depth[to];
        const nt_climb own = {plan->lift[i],  plan->pull[i], plan->aim[i],
                              plan->least[i], plan->most[i], draft->upland[cell]};
        const float leaning = nt_between(nt_climb_from(nt_bed(surface, depth), own),
                                         draft->surface[cell], plan->lean[i]);
        const float hardness = own.most > 0 ? draft->hardness[cell] : 0;
        const float benched = hardness > NT_CLIFF_FORMING
                                  ? nt_benched(leaning, surface, hardness, draft->scale)
                                  : leaning;
        const float bed = nt_larger(nt_smaller(benched, plan->highest[i]),
                                    lowest_bed(draft, cell, to, own.least));
        draft->surface[cell] = nt_larger(bed, surface);
        draft->depth[cell] = nt_depth_at(bed, surface, depth);
        fit_catchment(draft, cell, to);
    }
}

/* A row is planned just before its first round, and its floodplains a turn before that. */
static void work_out_heights(nt_sheet_draft *draft)
{
    enum { PLANS = NT_ROUNDS + 1 };
    _Static_assert(sizeof(row_plan[PLANS]) <= sizeof draft->scratch[0], "they fit in scratch");
    row_plan *plans = (row_plan *)draft->scratch[0];
    add_up_catchments(draft);
    const nt_span rows = nt_inset(draft->rows, HEIGHTS_MARGIN);
    for (int sum = rows.first - 1; sum < rows.end + NT_ROUNDS; sum++) {
        nt_prefetch(&draft->surface[(sum + 1) * NT_DRAFT_SIDE], sizeof(nt_draft_row));
        nt_prefetch(&draft->depth[(sum + 1) * NT_DRAFT_SIDE], sizeof(nt_draft_row));
        widen_floodplains(draft, sum, &plans[sum % PLANS]);
        for (int round = 1; round <= NT_ROUNDS; round++) {
            const int row = sum - round;
            if (!nt_is_in(rows, row)) {
                continue;
            }
            row_plan *plan = &plans[row % PLANS];
            if (round == 1) {
                plan_climbs(draft, row, plan);
                dam_streams(draft, row, plan);
            }
            if (round == 1 && draft->guides.features != NULL) {
                nt_guide_climbs(draft, row, plan->highest, plan->lean);
            }
            climb(draft, row, round, plan);
        }
    }
}

const nt_draft_step NT_ISA_NAME(nt_work_out_heights) = work_out_heights;
