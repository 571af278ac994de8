/* Gives each cell of a new level what its four nearest parents suggest. */
#include "draft.h"

typedef float draft_row[NT_DRAFT_SIDE];

/* A row at twice the resolution of `coarse`, by Chaikin's weights, which leave a quadratic B-spline
 * as it is. */
static void double_row(const float *coarse, int stride, int row, float *fine)
{
    const int last = NT_PARENTS_SIDE - 1;
    const int other = row % 2 ? row / 2 + (row / 2 < last) : row / 2 - (row > 0);
    const float *near = &coarse[row / 2 * stride];
    const float *far = &coarse[other * stride];
    float padded[NT_PARENTS_SIDE + 2];
    float *line = padded + 1;
    NT_EACH_AT_ONCE(i, 0, NT_PARENTS_SIDE) {
        line[i] = nt_between(near[i], far[i], 0.25F);
    }
    line[-1] = line[0];
    line[last + 1] = line[last];
    NT_EACH_AT_ONCE(i, 0, NT_PARENTS_SIDE) {
        fine[2 * i] = nt_between(line[i], line[i - 1], 0.25F);
        fine[2 * i + 1] = nt_between(line[i], line[i + 1], 0.25F);
    }
}

static void double_parents(const nt_sheet_draft *draft, const float *field, int row, float *fine)
{
    double_row(&field[draft->corner], NT_SHEET_SIDE, row, fine);
}

/* A flow is no quantity to blend: within a channel it is the parent's, and beside one the largest.
 */
static void copy_channel_flows(nt_sheet_draft *draft, int row)
{
    const int first = draft->corner + row / 2 * NT_SHEET_SIDE;
    const float *channel = &draft->parents->channel[first];
    const float *near = &draft->parents->channel_flow[first];
    const float *far = near + (row % 2 ? NT_SHEET_SIDE : -NT_SHEET_SIDE);
    float *fine = &draft->channel_flow[row * NT_DRAFT_SIDE];
    NT_EACH_AT_ONCE(i, 1, NT_PARENTS_SIDE - 1) {
        const float own = near[i];
        const float left = nt_larger(nt_larger(own, far[i]), nt_larger(near[i - 1], far[i - 1]));
        const float right = nt_larger(nt_larger(own, far[i]), nt_larger(near[i + 1], far[i + 1]));
        fine[2 * i] = channel[i] > 0 ? own : left;
        fine[2 * i + 1] = channel[i] > 0 ? own : right;
    }
}

static void blend_channels(nt_sheet_draft *draft, int row)
{
    const int first = row * NT_DRAFT_SIDE;
    double_parents(draft, draft->parents->channel, row, &draft->channel[first]);
    double_parents(draft, draft->parents->channel_depth, row, &draft->channel_depth[first]);
    copy_channel_flows(draft, row);
}

typedef struct {
    draft_row bed, depth, ground, floodplain;
} blended_row;

/* Where in `scratch` the parents' beds lie, and their floodplains in metres. */
enum { BEDS = NT_LAND_INPUTS, FLOODPLAINS };

static void unpack_parents(nt_sheet_draft *draft)
{
    const nt_sheet *parents = draft->parents;
    for (int row = 0; row < NT_PARENTS_SIDE; row++) {
        const int from = draft->corner + row * NT_SHEET_SIDE;
        const float unit =
            nt_floodplain_unit(parents->cell_size[from / NT_SHEET_SIDE], draft->scale);
        NT_EACH_AT_ONCE(i, 0, NT_PARENTS_SIDE) {
            draft->scratch[BEDS][row * NT_PARENTS_SIDE + i] =
                nt_bed(parents->surface[from + i], parents->depth[from + i]);
            draft->scratch[FLOODPLAINS][row * NT_PARENTS_SIDE + i] =
                unit * parents->floodplain[from + i];
        }
    }
}

/* The ground's own new detail rides on the parents' surface, but spares what lies near water. */
static void lay_hillslope(nt_sheet_draft *draft, const blended_row *blend, int row)
{
    const int first = row * NT_DRAFT_SIDE;
    const float per_metre = 2 / draft->cell_size[row];
    const float *channel = &draft->channel[draft->has_channels ? first : 0];
    NT_EACH_AT_ONCE(i, 0, NT_DRAFT_SIDE) {
        const float depth = blend->depth[i];
        const float dryness =
            nt_within(-depth * per_metre, 0, 1) * nt_within(-1 - channel[i], 0, 1);
        const float detail = dryness * (draft->ground[first + i] - blend->ground[i]);
        draft->depth[first + i] = depth < 0 ? nt_smaller(depth - detail, 0) : depth;
        draft->surface[first + i] = nt_larger(blend->bed[i] + detail + nt_larger(depth, 0), 0);
        draft->floodplain[first + i] = blend->floodplain[i];
        draft->flow[first + i] = draft->point[0][first + i] = draft->point[1][first + i] = 0;
    }
    memset(&draft->cells[first], 0, NT_DRAFT_SIDE);
    memset(&draft->receiver[first], NT_HILLSLOPE, NT_DRAFT_SIDE);
    memset(&draft->round[first], 0, NT_DRAFT_SIDE);
}

/* Open sea is an outlet. A cell climbs towards the author's ground; but not far above its parents,
 * so that great valleys stay wide; and not below them, or a filled basin's edge would be a step. */
static void lay_unattached(nt_sheet_draft *draft, const blended_row *blend, int row)
{
    const int first = row * NT_DRAFT_SIDE;
    const float size = draft->cell_size[row];
    const float scale = draft->scale;
    draft_row ruggedness;
    draft_row rain;
    int32_t is_land[NT_DRAFT_SIDE];
    double_row(draft->scratch[NT_LAND_RUGGEDNESS], NT_PARENTS_SIDE, row, ruggedness);
    double_row(draft->scratch[NT_LAND_RAIN], NT_PARENTS_SIDE, row, rain);
    NT_EACH_AT_ONCE(i, 0, NT_DRAFT_SIDE) {
        const int cell = first + i;
        const uint32_t random = nt_random_at(draft, i, row, NT_DRAW_CELL);
        const float ground = draft->ground[cell];
        const float steepness = draft->steepness[cell] = nt_steepness(ruggedness[i], scale);
        const float rise = nt_headwater_rise(steepness, size, scale);
        const float hilly = nt_within(2 - blend->floodplain[i] / size, 0, 1);
        const float bed = blend->bed[i] + 0.45F * hilly * rise;
        const float highest = bed + ground - blend->ground[i] +
                              1.45F * nt_valley_depth(steepness, 2 * size + 2500 * scale, scale);
        draft->upland[cell] = nt_larger(nt_smaller(ground, highest), bed);
        const float land = nt_is_open_sea(draft->ground, cell) ? 0 : 1;
        is_land[i] = (int32_t)land;
        draft->surface[cell] = land * bed;
        draft->guess[cell] = nt_guess(bed + 0.2F * rise * nt_shake(random, 2), ground);
        draft->depth[cell] = land * blend->depth[i];
        draft->flow[cell] = land * nt_runoff(rain[i], size);
        draft->floodplain[cell] = land * nt_larger(blend->floodplain[i] - size, 0);
        draft->point[0][cell] = nt_random_point(random, 0);
        draft->point[1][cell] = nt_random_point(random, 1);
    }
    for (int i = 0; i < NT_DRAFT_RIM; i++) {
        is_land[i] = is_land[NT_DRAFT_SIDE - 1 - i] = false;
    }
    NT_EACH_AT_ONCE(i, 0, NT_DRAFT_SIDE) {
        draft->cells[first + i] = (uint8_t)is_land[i];
        draft->receiver[first + i] = NT_OUTLET;
        draft->round[first + i] = is_land[i] ? NT_UNATTACHED : 0;
    }
}

static void lay_rim(nt_sheet_draft *draft, int first)
{
    for (int i = first; i < first + NT_DRAFT_RIM * NT_DRAFT_SIDE; i++) {
        draft->surface[i] = draft->depth[i] = draft->flow[i] = draft->floodplain[i] = 0;
        draft->guess[i] = draft->point[0][i] = draft->point[1][i] = 0;
        draft->cells[i] = draft->round[i] = 0;
        draft->receiver[i] = NT_OUTLET;
    }
}

/* Where streams start, the inputs were sampled at the parents' resolution. */
static void begin(nt_sheet_draft *draft)
{
    for (int row = 0; draft->starts_streams && row < NT_DRAFT_SIDE; row++) {
        double_row(draft->scratch[NT_LAND_GROUND], NT_PARENTS_SIDE, row,
                   &draft->ground[row * NT_DRAFT_SIDE]);
    }
    unpack_parents(draft);
    draft->has_channels = draft->parents->has_channels;
    lay_rim(draft, 0);
    lay_rim(draft, NT_END_INNER);
    NT_EACH_AT_ONCE(i, 0, NT_DRAFT_SIDE) {
        draft->channel[i] = NT_NO_CHANNEL;
    }
}

static void lay_row(nt_sheet_draft *draft, int row)
{
    blended_row blend;
    double_row(draft->scratch[BEDS], NT_PARENTS_SIDE, row, blend.bed);
    double_row(draft->scratch[FLOODPLAINS], NT_PARENTS_SIDE, row, blend.floodplain);
    double_parents(draft, draft->parents->depth, row, blend.depth);
    double_parents(draft, draft->parents->ground, row, blend.ground);
    if (draft->has_channels) {
        blend_channels(draft, row);
    }
    (draft->starts_streams ? lay_unattached : lay_hillslope)(draft, &blend, row);
}

const nt_subdivider NT_ISA_NAME(nt_subdivide) = {begin, lay_row};
