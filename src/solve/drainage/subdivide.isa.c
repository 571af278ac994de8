/* Gives each cell of a new level what its four nearest parents suggest. */
#include "draft.h"

/* A row of children lies between its own parents' row, and this one. */
NT_INLINE int far_row(int row)
{
    return row / 2 + (row % 2 ? 1 : -1);
}

/* A row of parents, with room for a blank on each side. */
typedef struct {
    _Alignas(64) float padded[NT_LANES + NT_PARENTS_SIDE + 1];
} parent_line;

NT_INLINE float *blank_ends(parent_line *room, nt_span parents)
{
    float *line = room->padded + NT_LANES;
    line[parents.first - 1] = line[parents.end] = 0;
    return line;
}

/* A row at twice the resolution of these two, by Chaikin's weights, which leave a quadratic
 * B-spline as it is. Its first and last cells lie in the rim. */
static void double_row(const nt_sheet_draft *draft, const float *near, const float *far,
                       float *fine)
{
    const nt_span parents = nt_parent_columns(draft);
    parent_line room;
    float *line = blank_ends(&room, parents);
    NT_EACH_IN(i, parents) {
        line[i] = nt_between(near[i], far[i], 0.25F);
    }
    NT_EACH_IN(i, parents) {
        fine[2 * i] = nt_between(line[i], line[i - 1], 0.25F);
        fine[2 * i + 1] = nt_between(line[i], line[i + 1], 0.25F);
    }
}

static void double_parents(const nt_sheet_draft *draft, const float *field, int row, float *fine)
{
    double_row(draft, &field[nt_parent_cell(draft, 0, row / 2)],
               &field[nt_parent_cell(draft, 0, far_row(row))], fine);
}

static void double_samples(const nt_sheet_draft *draft, const float *samples, int row, float *fine)
{
    double_row(draft, &samples[row / 2 * NT_PARENTS_SIDE], &samples[far_row(row) * NT_PARENTS_SIDE],
               fine);
}

/* A flow is no quantity to blend: within a channel it is the parent's, and beside one the largest.
 */
static void copy_channel_flows(nt_sheet_draft *draft, int row)
{
    const int first = nt_parent_cell(draft, 0, row / 2);
    const float *channel = &draft->parents->channel[first];
    const float *near = &draft->parents->channel_flow[first];
    const float *far = &draft->parents->channel_flow[nt_parent_cell(draft, 0, far_row(row))];
    float *fine = &draft->channel_flow[row * NT_DRAFT_SIDE];
    const nt_span parents = nt_parent_columns(draft);
    parent_line room;
    float *largest = blank_ends(&room, parents);
    NT_EACH_IN(i, parents) {
        largest[i] = nt_larger(near[i], far[i]);
    }
    NT_EACH_IN(i, parents) {
        const float own = near[i];
        const float left = nt_larger(largest[i], largest[i - 1]);
        const float right = nt_larger(largest[i], largest[i + 1]);
        fine[2 * i] = channel[i] > 0 ? own : left;
        fine[2 * i + 1] = channel[i] > 0 ? own : right;
    }
}

/* Each level moves a bank by a share of its own cells, so banks are uneven at every scale. Across a
 * bank, `channel` changes by 2 in a half-width. */
static void fray_banks(nt_sheet_draft *draft, int row)
{
    const int first = row * NT_DRAFT_SIDE;
    const float size = draft->cell_size[row];
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        const float channel = draft->channel[first + i];
        const float half_width = nt_half_width(draft->channel_flow[first + i], draft->scale);
        const float cell = 2 * size / nt_larger(half_width, 2 * size);
        const float shake = nt_shake(nt_random_at(draft, i, row, NT_DRAW_BANK), 0);
        draft->channel[first + i] +=
            NT_BANK_FRAYING * cell * shake * nt_positive(1 - fabsf(channel));
    }
}

static void blend_channels(nt_sheet_draft *draft, int row)
{
    const int first = row * NT_DRAFT_SIDE;
    double_parents(draft, draft->parents->channel, row, &draft->channel[first]);
    double_parents(draft, draft->parents->channel_depth, row, &draft->channel_depth[first]);
    copy_channel_flows(draft, row);
    fray_banks(draft, row);
}

typedef struct {
    _Alignas(64) nt_draft_row bed, depth, ground, floodplain;
} blended_row;

/* The floodplains are in metres. */
static void blend_beds_and_floodplains(const nt_sheet_draft *draft, int row, blended_row *blend)
{
    const nt_sheet *parents = draft->parents;
    _Alignas(64) float beds[2][NT_PARENTS_SIDE];
    _Alignas(64) float floodplains[2][NT_PARENTS_SIDE];
    for (int k = 0; k < 2; k++) {
        const int first = nt_parent_cell(draft, 0, k == 0 ? row / 2 : far_row(row));
        const float unit =
            nt_floodplain_unit(parents->cell_size[first / NT_SHEET_SIDE], draft->scale);
        NT_EACH_IN(i, nt_parent_columns(draft)) {
            beds[k][i] = nt_bed(parents->surface[first + i], parents->depth[first + i]);
            floodplains[k][i] = unit * parents->floodplain[first + i];
        }
    }
    double_row(draft, beds[0], beds[1], blend->bed);
    double_row(draft, floodplains[0], floodplains[1], blend->floodplain);
}

/* A cell is inland if most of its parents are. Chance decides how many, so that a shore which runs
 * along that border is ragged. */
static void inherit_inland(nt_sheet_draft *draft, int row)
{
    _Alignas(64) float parents[2][NT_PARENTS_SIDE];
    _Alignas(64) nt_draft_row shares;
    for (int k = 0; k < 2; k++) {
        const int first = nt_parent_cell(draft, 0, k == 0 ? row / 2 : far_row(row));
        NT_EACH_IN(i, nt_parent_columns(draft)) {
            parents[k][i] = draft->parents->is_inland[first + i];
        }
    }
    double_row(draft, parents[0], parents[1], shares);
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        const float chance = nt_shake(nt_random_at(draft, i, row, NT_DRAW_CELL), 3);
        draft->is_inland[row * NT_DRAFT_SIDE + i] = shares[i] > 0.55F + 0.4F * chance;
    }
}

/* The highest lake of each cell's four nearest parents, or -infinity; and their share of lake. */
static void find_lakes(const nt_sheet_draft *draft, int row, float *levels, float *shares)
{
    const nt_sheet *sheet = draft->parents;
    const nt_span parents = nt_parent_columns(draft);
    const int near = nt_parent_cell(draft, 0, row / 2);
    const int far = nt_parent_cell(draft, 0, far_row(row));
    parent_line room;
    float *line = blank_ends(&room, parents);
    _Alignas(64) float is_lake[2][NT_PARENTS_SIDE] = {0};
    NT_EACH_IN(i, parents) {
        is_lake[0][i] = sheet->depth[near + i] > 0 ? 1 : 0;
        is_lake[1][i] = sheet->depth[far + i] > 0 ? 1 : 0;
        line[i] = nt_larger(sheet->surface[near + i] - (is_lake[0][i] > 0 ? 0 : INFINITY),
                            sheet->surface[far + i] - (is_lake[1][i] > 0 ? 0 : INFINITY));
    }
    double_row(draft, is_lake[0], is_lake[1], shares);
    NT_EACH_IN(i, parents) {
        levels[2 * i] = nt_larger(line[i], line[i - 1]);
        levels[2 * i + 1] = nt_larger(line[i], line[i + 1]);
    }
}

/* The ground's own new detail rides on the parents' surface, but spares what lies near water. By
 * chance, a lake's shore silts up or floods, or a level bank would show the lattice's squares. */
static void lay_hillslope(nt_sheet_draft *draft, const blended_row *blend, int row)
{
    const int first = row * NT_DRAFT_SIDE;
    const float per_metre = 2 / draft->cell_size[row];
    const float *channel = &draft->channel[draft->has_channels ? first : 0];
    _Alignas(64) nt_draft_row levels, shares, heights;
    find_lakes(draft, row, levels, shares);
    double_parents(draft, draft->parents->height, row, heights); /* the beds, with any dunes */
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        const float depth = blend->depth[i];
        const float dryness =
            nt_within(-depth * per_metre, 0, 1) * nt_within(-1 - channel[i], 0, 1);
        const float detail = dryness * (draft->ground[first + i] - blend->ground[i]);
        const float bed = heights[i] + detail;
        const float chance = nt_shake(nt_random_at(draft, i, row, NT_DRAW_LAKE), 0);
        const bool is_lake = (bed < levels[i]) & (shares[i] > 0.3F + 0.25F * chance);
        draft->depth[first + i] = is_lake ? levels[i] - bed : nt_smaller(depth - detail, 0);
        draft->surface[first + i] = nt_larger(bed, nt_larger(levels[i], 0));
        draft->floodplain[first + i] = blend->floodplain[i];
        draft->flow[first + i] = draft->point[0][first + i] = draft->point[1][first + i] = 0;
    }
    memset(&draft->cells[first], 0, NT_DRAFT_SIDE);
    memset(&draft->receiver[first], NT_HILLSLOPE, NT_DRAFT_SIDE);
    memset(&draft->round[first], 0, NT_DRAFT_SIDE);
}

static void sample_row(nt_sheet_draft *draft, int row)
{
    const int first = row * NT_DRAFT_SIDE;
    double_samples(draft, draft->samples[NT_INPUT_GROUND], row + 1,
                   &draft->ground[first + NT_DRAFT_SIDE]);
    double_samples(draft, draft->sampled.steepness, row, &draft->steepness[first]);
    double_samples(draft, draft->sampled.lack, row, &draft->lack[first]);
    double_samples(draft, draft->sampled.hidden, row, &draft->hidden[first]);
    double_samples(draft, draft->sampled.hardness, row, &draft->hardness[first]);
    double_samples(draft, draft->sampled.creep, row, &draft->creep[first]);
    double_samples(draft, draft->sampled.runoff, row, &draft->flow[first]);
}

/* A cell's bed is its parents', with the ground's new detail. A bold summit's counts for more, so
 * that it regains the height that valleys around it took. `upland` is the ground, but not far above
 * that bed, so that great valleys stay wide; and not below it, or a filled basin's edge would be a
 * step.
 */
static void suggest_heights(nt_sheet_draft *draft, const blended_row *blend, int row)
{
    const int first = row * NT_DRAFT_SIDE;
    const float size = draft->cell_size[row];
    const float scale = draft->scale;
    _Alignas(64) nt_draft_row heights;
    double_parents(draft, draft->parents->height, row, heights);
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        const int cell = first + i;
        const float ground = draft->ground[cell];
        const float added =
            nt_after_creep(nt_added_steepness(draft, cell), size, draft->creep[cell]);
        const float hilly = 1 - draft->lack[cell] * nt_ramp(blend->floodplain[i], size, 2 * size);
        const float rise = nt_headwater_rise(added, size, scale);
        const float detail =
            hilly * nt_ungraded(size, draft->lack[cell], scale) * (ground - blend->ground[i]);
        const float crest = ground - draft->hidden[cell];
        const float carved = blend->bed[i] + NT_LEVEL_RISE * hilly * rise;
        const float kept = heights[i] - draft->hidden[cell];
        const float summit = NT_SUMMIT_GAIN * (1 - draft->lack[cell]) * nt_larger(detail, 0);
        const float raised = nt_between(kept, carved, draft->lack[cell]) + detail + summit;
        const float plain = nt_smaller(blend->bed[i] + detail, nt_larger(blend->bed[i], ground));
        const float bed = draft->surface[cell] = nt_larger(nt_smaller(raised, crest), plain);
        const float valley = nt_valley_depth(added, 2 * size + NT_HEADROOM_LENGTH * scale, scale);
        const float soft = nt_smaller(crest, bed + NT_HEADROOM * valley);
        const float hard = nt_smaller(crest, bed + NT_HARD_HEADROOM * size);
        draft->upland[cell] =
            nt_larger(nt_between(soft, nt_larger(hard, soft), draft->hardness[cell]), bed);

        const uint32_t random = nt_random_at(draft, i, row, NT_DRAW_CELL);
        draft->guess[cell] = nt_guess(bed + NT_BED_JITTER * rise * nt_shake(random, 2), ground);
        draft->point[0][cell] = nt_random_point(random, 0, draft->lack[cell]);
        draft->point[1][cell] = nt_random_point(random, 1, draft->lack[cell]);
    }
}

/* Near their shores, cells attach as land does, and so flood the valleys there. */
static void lay_open_lakes(nt_sheet_draft *draft, int row, int32_t *is_land)
{
    _Alignas(64) nt_draft_row levels, shares;
    find_lakes(draft, row, levels, shares);
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        const int cell = row * NT_DRAFT_SIDE + i;
        const float bed = draft->surface[cell];
        const float depth = draft->depth[cell];
        const bool is_open = (shares[i] > NT_OPEN_LAKE) & (bed < levels[i]);
        is_land[i] &= !is_open;
        draft->surface[cell] = is_open ? levels[i] : bed;
        draft->depth[cell] = is_open ? levels[i] - bed : depth;
    }
}

/* Open water is an outlet: the sea's, and that among a lake's parents. */
static void lay_unattached(nt_sheet_draft *draft, const blended_row *blend, int row)
{
    const int first = row * NT_DRAFT_SIDE;
    const float size = draft->cell_size[row];
    _Alignas(64) int32_t is_land[NT_DRAFT_SIDE];
    sample_row(draft, row);
    suggest_heights(draft, blend, row);
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        is_land[i] = draft->is_inland[first + i];
    }
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        const int cell = first + i;
        const float is_dry = nt_is_open_sea(draft->ground, cell) ? 0 : 1;
        const float land =
            nt_larger(nt_larger(is_dry, (float)is_land[i]), blend->depth[i] > 0 ? 1 : 0);
        is_land[i] = (int32_t)land;
        draft->surface[cell] *= land;
        draft->depth[cell] = land * blend->depth[i];
        draft->flow[cell] *= land;
        draft->floodplain[cell] = land * nt_larger(blend->floodplain[i] - size, 0);
    }
    lay_open_lakes(draft, row, is_land);
    for (int i = 0; i < NT_DRAFT_RIM; i++) {
        is_land[draft->columns.first + i] = is_land[draft->columns.end - 1 - i] = false;
    }
    NT_EACH_IN(i, nt_draft_columns(draft)) {
        draft->cells[first + i] = (uint8_t)is_land[i];
        draft->receiver[first + i] = NT_OUTLET;
        draft->round[first + i] = is_land[i] ? NT_UNATTACHED : 0;
    }
}

/* Roughness is the mean over 3 x 3 samples. It is wrong at their edge, which lies in the margin. */
static void study_samples(nt_sheet_draft *draft)
{
    enum { SIDE = NT_PARENTS_SIDE };
    const nt_span rows = nt_halved(draft->rows);
    const float scale = draft->scale;
    nt_parent_floats *samples = draft->samples;
    float *bumps = &draft->scratch[0][NT_STAGGER];
    memset(draft->scratch[0], 0, sizeof *samples + 2 * sizeof(float[NT_STAGGER]));
    NT_EACH_AT_ONCE(i, (rows.first + 1) * SIDE, (rows.end - 1) * SIDE) {
        bumps[i] = fabsf(nt_convexity_at(samples[NT_INPUT_GROUND], i, 1, SIDE));
    }
    for (int row = rows.first + 1; row < rows.end - 1; row++) {
        const float size = draft->cell_size[2 * row];
        NT_EACH_IN(column, nt_parent_columns(draft)) {
            const int i = row * SIDE + column;
            float sum = bumps[i];
            NT_UNROLL
            for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
                sum += bumps[i + nt_offset(direction, SIDE)];
            }
            const float roughness = sum * (1.0F / 9);
            const float rain = samples[NT_INPUT_RAIN][i];
            const float steepness = nt_steepness(samples[NT_INPUT_RUGGEDNESS][i], scale);
            const float wetness = nt_wetness(rain, samples[NT_INPUT_TEMPERATURE][i]);
            draft->sampled.steepness[i] = steepness;
            const float lack = draft->sampled.lack[i] =
                nt_lack(roughness, 2 * size, steepness, scale);
            draft->sampled.hidden[i] =
                nt_hidden_valleys(roughness / 2, lack, steepness, size, scale);
            draft->sampled.hardness[i] =
                nt_within(samples[NT_INPUT_HARDNESS][i], 0, 1) * nt_hard_share(size);
            const float iciness = draft->sampled.iciness[i] =
                nt_iciness(samples[NT_INPUT_TEMPERATURE][i]);
            draft->sampled.creep[i] = nt_creep_of(samples[NT_INPUT_CREEP][i], iciness, scale);
            draft->sampled.wetness[i] = wetness;
            draft->sampled.runoff[i] = nt_runoff(rain, wetness, size);
        }
    }
    NT_EACH_AT_ONCE(i, (rows.first + 1) * SIDE + 1, (rows.end - 1) * SIDE - 1) {
        const float lowest = nt_extremes_within(samples[NT_INPUT_GROUND], i, SIDE).lowest;
        draft->sampled.front[i] =
            nt_front_depth(samples[NT_INPUT_GROUND][i], lowest, draft->sampled.lack[i]);
    }
}

static void lay_rim(nt_sheet_draft *draft, int row)
{
    NT_EACH_AT_ONCE(i, row * NT_DRAFT_SIDE, (row + NT_DRAFT_RIM) * NT_DRAFT_SIDE) {
        draft->surface[i] = draft->depth[i] = draft->flow[i] = draft->floodplain[i] = 0;
        draft->guess[i] = draft->point[0][i] = draft->point[1][i] = 0;
        draft->cells[i] = draft->round[i] = 0;
        draft->receiver[i] = NT_OUTLET;
    }
}

/* Where streams start, the ground keeps a row ahead of the rest. */
static void begin(nt_sheet_draft *draft)
{
    const int top = draft->rows.first + NT_DRAFT_RIM;
    for (int row = top - 1; draft->starts_streams && row <= top; row++) {
        double_samples(draft, draft->samples[NT_INPUT_GROUND], row,
                       &draft->ground[row * NT_DRAFT_SIDE]);
    }
    if (draft->starts_streams) {
        study_samples(draft);
    }
    draft->has_coast = false;
    for (int row = 0; row < NT_PARENTS_SIDE; row++) {
        const uint8_t *marks = &draft->parents->is_inland[nt_parent_cell(draft, 0, row)];
        draft->has_coast |= memchr(marks, false, NT_PARENTS_SIDE) != NULL;
    }
    draft->has_channels = draft->parents->has_channels;
    lay_rim(draft, draft->rows.first);
    lay_rim(draft, draft->rows.end - NT_DRAFT_RIM);
    NT_EACH_AT_ONCE(i, 0, NT_DRAFT_SIDE) {
        draft->channel[i] = NT_NO_CHANNEL;
    }
}

static void lay_row(nt_sheet_draft *draft, int row)
{
    blended_row blend;
    if (draft->has_coast) {
        inherit_inland(draft, row);
    } else {
        memset(&draft->is_inland[row * NT_DRAFT_SIDE], true, NT_DRAFT_SIDE);
    }
    blend_beds_and_floodplains(draft, row, &blend);
    double_parents(draft, draft->parents->depth, row, blend.depth);
    double_parents(draft, draft->parents->ground, row, blend.ground);
    if (draft->has_channels) {
        blend_channels(draft, row);
    }
    (draft->starts_streams ? lay_unattached : lay_hillslope)(draft, &blend, row);
}

const nt_subdivider NT_ISA_NAME(nt_subdivide) = {begin, lay_row};
