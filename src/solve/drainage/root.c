/* Floods from the sea, adds up catchments, works out heights up the streams, and repeats, so that
 * rivers capture one another. That is the order of FastScape (Braun and Willett, 2013). */
#include "root.h"

enum { PASSES = 6, FIRST_CLOSING_PASS = 4 };

void nt_lay_outlets(nt_sheet_draft *draft)
{
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        draft->ground[i] = draft->scratch[NT_INPUT_GROUND][i];
        draft->steepness[i] = nt_steepness(draft->scratch[NT_INPUT_RUGGEDNESS][i], draft->scale);
        draft->hardness[i] = nt_within(draft->scratch[NT_INPUT_HARDNESS][i], 0, 1) *
                             nt_hard_share(nt_cell_size_at(draft, i));
        draft->creep[i] =
            nt_creep_of(draft->scratch[NT_INPUT_CREEP][i],
                        nt_iciness(draft->scratch[NT_INPUT_TEMPERATURE][i]), draft->scale);
        draft->surface[i] = draft->upland[i] = nt_larger(draft->ground[i], 0);
        draft->depth[i] = draft->flow[i] = draft->floodplain[i] = draft->lack[i] =
            draft->hidden[i] = 0;
        draft->point[0][i] = draft->point[1][i] = 0.5F;
        draft->cells[i] = draft->round[i] = draft->is_inland[i] = 0;
        draft->receiver[i] = NT_OUTLET;
    }
    draft->has_channels = false;
}

/* ---- The land ---- */

enum { LONGEST_SPAN = 8, SMOOTHED_SPANS = 3 };

/* The mean of those within `radius` steps, for all that have so many. */
static void smooth(const float *from, float *to, int step, int radius)
{
    const float share = 1 / (float)(2 * radius + 1);
    memset(to, 0, sizeof(nt_draft_floats));
    for (int k = -radius; k <= radius; k++) {
        NT_EACH_AT_ONCE(i, radius * step, NT_DRAFT_CELLS - radius * step) {
            to[i] += share * from[i + k * step];
        }
    }
}

/* A river's whole valley is cut here, so it asks how rugged the land is far around. */
static void measure_lack(nt_root *root)
{
    nt_sheet_draft *draft = root->draft;
    const float cells = NT_ROUGHNESS_SPAN * draft->scale / draft->cell_size[NT_DRAFT_SIDE / 2];
    const int span = (int)nt_within(cells, 1, LONGEST_SPAN);
    const int down = span * NT_DRAFT_SIDE;
    float *convexity = root->height;
    for (int i = down; i < NT_DRAFT_CELLS - down; i++) {
        convexity[i] = nt_convexity_at(draft->ground, i, span, down);
    }
    /* Less that around it, so that a smooth dome has none. */
    for (int i = down; i < NT_DRAFT_CELLS - down; i++) {
        const float *own = &convexity[i];
        root->spill[i] = fabsf(*own - (own[-span] + own[span] + own[-down] + own[down]) / 4);
    }
    smooth(root->spill, root->height, 1, SMOOTHED_SPANS * span);
    smooth(root->height, root->spill, NT_DRAFT_SIDE, SMOOTHED_SPANS * span);
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        const float size = nt_cell_size_at(draft, i);
        draft->lack[i] =
            nt_lack(2 * root->spill[i], (float)span * size, draft->steepness[i], draft->scale);
        draft->hidden[i] = nt_hidden_valleys(root->spill[i] / (float)span, draft->lack[i],
                                             draft->steepness[i], size, draft->scale);
    }
}

/* Even a sea too small to be open anywhere takes its rivers, unless it may be a mere speck. */
static bool is_deepest_of_a_sea(const float *ground, int cell)
{
    bool deepest = ground[cell] < 0;
    float smoothed = 4 * ground[cell];
    for (int direction = 0; deepest && direction < NT_NEIGHBOURS; direction++) {
        const float beside = ground[cell + nt_offset(direction, NT_DRAFT_SIDE)];
        deepest = ground[cell] <= beside;
        smoothed += direction % 2 ? beside : 2 * beside;
    }
    return deepest && smoothed < 0;
}

static bool is_sea_outlet(const nt_sheet_draft *draft, int cell)
{
    return !draft->is_inland[cell] &&
           (nt_is_open_sea(draft->ground, cell) || is_deepest_of_a_sea(draft->ground, cell));
}

static void lay_land(nt_root *root)
{
    nt_sheet_draft *draft = root->draft;
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        root->height[i] = draft->ground[i];
        if (nt_is_solved(draft, i) && !is_sea_outlet(draft, i)) {
            const uint32_t random = nt_random_in(draft, i, NT_DRAW_CELL);
            const float rain = draft->scratch[NT_INPUT_RAIN][i];
            root->wetness[i] = nt_wetness(rain, draft->scratch[NT_INPUT_TEMPERATURE][i]);
            root->iciness[i] = nt_iciness(draft->scratch[NT_INPUT_TEMPERATURE][i]);
            root->runoff[i] = nt_runoff(rain, root->wetness[i], nt_cell_size_at(draft, i));
            draft->round[i] = 1;
            draft->point[0][i] = nt_random_point(random, 0, draft->lack[i]);
            draft->point[1][i] = nt_random_point(random, 1, draft->lack[i]);
            root->height[i] +=
                nt_shake(random, 2) * nt_headwater_rise(nt_added_steepness(draft, i),
                                                        nt_cell_size_at(draft, i), draft->scale);
        }
    }
}

/* ---- Down the streams ---- */

/* A river's width, and so what it loses to a desert, goes as the root of its flow. */
static float dwindled(const nt_root *root, int cell)
{
    const nt_sheet_draft *draft = root->draft;
    const float flow = draft->flow[cell];
    const float run = (1 - root->wetness[cell]) * nt_cell_size_at(draft, cell);
    const float left = flow / (1 + NT_RIVER_LOSS * run / sqrtf(flow));
    return nt_larger(left, nt_smaller(flow, 4 * nt_least_stream(draft->scale)));
}

/* That which shapes its valley. Floods carve even a desert. */
static float area_at(const nt_sheet_draft *draft, int cell)
{
    const float size = nt_cell_size_at(draft, cell);
    return nt_larger(draft->flow[cell], size * size * (float)draft->cells[cell]);
}

/* Where a cell is not inland, the sea's level stands for any ground below it. */
static float land_at(const nt_sheet_draft *draft, int cell)
{
    return draft->is_inland[cell] ? draft->ground[cell] : nt_larger(draft->ground[cell], 0);
}

/* The lowest that a river may cut its bed. */
static float deepest_cut(const nt_root *root, int cell)
{
    const nt_sheet_draft *draft = root->draft;
    const float gorge =
        NT_DEEPEST_GORGE *
        nt_valley_depth(nt_added_steepness(draft, cell), sqrtf(area_at(draft, cell)), draft->scale);
    const float breach =
        root->wetness[cell] * nt_breach(draft->steepness[cell], draft->hidden[cell], draft->scale);
    return land_at(draft, cell) - draft->hidden[cell] - nt_larger(gorge, breach);
}

/* `guess` becomes the deepest cut, and `upland` the highest bed above that which drains all above
 * it: that is constrained breaching (Lindsay, 2016). */
static void add_up_catchments(nt_root *root)
{
    nt_sheet_draft *draft = root->draft;
    memcpy(draft->cells, draft->round, sizeof draft->cells);
    memcpy(draft->flow, root->runoff, sizeof draft->flow);
    for (int k = 0; k < root->count; k++) {
        draft->upland[root->order[k]] = land_at(draft, root->order[k]);
    }
    for (int i = 0; nt_is_guided(root) && i < NT_DRAFT_CELLS; i++) {
        draft->guides.highest[i] = INFINITY;
    }
    for (int k = root->count - 1; k >= 0; k--) {
        const int cell = root->order[k];
        const int to = nt_root_receiver(draft, cell);
        if (nt_is_guided(root)) {
            nt_guide_catchment(root, cell, to);
        }
        draft->guess[cell] = deepest_cut(root, cell);
        draft->upland[cell] = nt_larger(draft->upland[cell], draft->guess[cell]);
        draft->upland[to] = nt_smaller(draft->upland[to], draft->upland[cell]);
        draft->flow[to] += dwindled(root, cell);
        draft->cells[to] = nt_count_cells(draft->cells[to] + draft->cells[cell]);
    }
}

/* ---- Up the streams ---- */

static nt_hillside hillside_at(const nt_sheet_draft *draft, int cell, int to)
{
    const float run = nt_cell_size_at(draft, cell) * nt_step_length(draft->receiver[cell]);
    return (nt_hillside){land_at(draft, cell) - draft->hidden[cell],
                         land_at(draft, cell) - land_at(draft, to),
                         nt_added_steepness(draft, cell),
                         draft->lack[cell],
                         area_at(draft, cell),
                         draft->scale,
                         run,
                         run,
                         draft->hardness[cell],
                         draft->creep[cell]};
}

/* A valley's sides slide, whichever way they drain, or it would be a slot. */
static float highest_side(const nt_sheet_draft *draft, int cell)
{
    int others[NT_NEIGHBOURS];
    nt_find_neighbours(draft, cell, others);
    const uint32_t random = nt_random_in(draft, cell, NT_DRAW_LINK);
    const float step =
        NT_SLIDING_SIDE * (1 + 0.5F * nt_shake(random, 0)) * nt_cell_size_at(draft, cell);
    float highest = INFINITY;
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        const int other = others[direction];
        const float cut = draft->surface[other] - land_at(draft, other);
        highest = nt_smaller(highest, cut + step * nt_step_length(direction));
    }
    return land_at(draft, cell) + highest;
}

/* A hollow that its river cannot cut a way out of holds a lake. */
static float bed_of(const nt_sheet_draft *draft, int cell, int to, nt_hillside side)
{
    if (land_at(draft, cell) < draft->surface[to]) {
        return land_at(draft, cell);
    }
    const nt_climb climb = nt_climb_of(side);
    const float base = nt_bed(draft->surface[to], draft->depth[to]);
    const float least = nt_least_bed(base, climb.least, side.ground);
    const float carved =
        nt_larger(nt_benched(nt_climb_from(base, climb), base, side.hardness, draft->scale), least);
    const float breached = nt_within(carved, draft->guess[cell], draft->upland[cell]);
    const float lowest = nt_extremes_around(draft->ground, cell).lowest;
    const float front = nt_front_depth(side.ground, nt_larger(lowest, 0), draft->lack[cell] / 2);
    const float highest = draft->cells[cell] > NT_HEADWATER ? side.ground - front : INFINITY;
    const float slid = nt_larger(nt_smaller(highest_side(draft, cell), highest), least);
    return nt_larger(nt_smaller(breached, slid), draft->surface[to]);
}

/* A river leaves the map at the depth of its valley. */
static void lower_edge(nt_sheet_draft *draft, int outlet, nt_hillside side)
{
    const float valley = nt_valley_depth(side.steepness, sqrtf(side.area), side.scale);
    draft->surface[outlet] = nt_within(nt_smaller(side.ground, land_at(draft, outlet)) - valley, 0,
                                       draft->surface[outlet]);
}

static void work_out_heights(nt_root *root)
{
    nt_sheet_draft *draft = root->draft;
    for (int k = 0; k < root->count; k++) {
        const int i = root->order[k];
        const int to = nt_root_receiver(draft, i);
        const nt_hillside side = hillside_at(draft, i, to);
        if (!nt_is_solved(draft, to)) {
            lower_edge(draft, to, side);
        }
        const float free_bed = bed_of(draft, i, to, side);
        const float bed = nt_is_guided(root) ? nt_guided_bed(root, i, to, free_bed) : free_bed;
        draft->surface[i] = nt_larger(bed, draft->surface[to]);
        draft->depth[i] = nt_depth_at(bed, draft->surface[to], draft->depth[to]);
        if (land_at(draft, i) == draft->ground[i]) {
            root->height[i] = nt_between(root->height[i], bed, NT_ROOT_STEP);
        }
    }
}

/* Where no ridge nearby comes up to the ground, the valleys are too deep for the room that they
 * have. They are made shallower for the next pass. */
static void spare_summits(nt_root *root)
{
    nt_sheet_draft *draft = root->draft;
    float *shortfall = root->spill;
    const float size = draft->cell_size[NT_DRAFT_SIDE / 2];
    const float scale = draft->scale;
    NT_EACH_AT_ONCE(i, 0, NT_DRAFT_CELLS) {
        const float valley = nt_valley_depth(draft->steepness[i], NT_RIDGE_RADIUS * size, scale);
        const float to_come = nt_valley_depth(draft->steepness[i], size, scale) / 2;
        const float cut = draft->ground[i] - draft->surface[i] - to_come;
        shortfall[i] = cut / valley - NT_RIDGE_SHORTFALL;
    }
    for (int step = 1; step <= NT_DRAFT_SIDE; step *= NT_DRAFT_SIDE) {
        memcpy(draft->guess, shortfall, sizeof draft->guess);
        for (int k = -NT_RIDGE_RADIUS; k <= NT_RIDGE_RADIUS; k++) {
            NT_EACH_AT_ONCE(i, NT_RIDGE_RADIUS * step, NT_DRAFT_CELLS - NT_RIDGE_RADIUS * step) {
                shortfall[i] = nt_smaller(shortfall[i], draft->guess[i + k * step]);
            }
        }
    }
    smooth(shortfall, draft->guess, 1, NT_RIDGE_RADIUS);
    smooth(draft->guess, shortfall, NT_DRAFT_SIDE, NT_RIDGE_RADIUS);
    NT_EACH_AT_ONCE(i, 0, NT_DRAFT_CELLS) {
        draft->lack[i] /= 1 + nt_larger(shortfall[i], 0);
    }
}

/* ---- */

/* Beyond the antimeridian, the margin repeats the map. */
static void wrap_round(nt_sheet_draft *draft)
{
    float *const numbers[] = {draft->surface,    draft->depth,    draft->ground,   draft->flow,
                              draft->floodplain, draft->point[0], draft->point[1], draft->steepness,
                              draft->lack,       draft->hidden};
    uint8_t *const marks[] = {draft->cells, draft->receiver, draft->round, draft->is_inland};
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        const int original = nt_wrapped(draft, i);
        for (size_t k = 0; original != i && k < NT_COUNT(numbers); k++) {
            numbers[k][i] = numbers[k][original];
        }
        for (size_t k = 0; original != i && k < NT_COUNT(marks); k++) {
            marks[k][i] = marks[k][original];
        }
    }
}

/* Cutting has moved the passes, so the last flood runs over the beds as they are, and only fills.
 * Each lake then stands at its lowest way out. */
static void settle(nt_root *root)
{
    nt_sheet_draft *draft = root->draft;
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        if (land_at(draft, i) == draft->ground[i] && (draft->round[i] || !draft->is_inland[i])) {
            root->height[i] = nt_bed(draft->surface[i], draft->depth[i]);
        }
    }
    root->is_settling = true;
    nt_flood(root);
    add_up_catchments(root);
    nt_fill_closed_basins(root);
    for (int k = 0; k < root->count; k++) {
        const int i = root->order[k];
        const int to = nt_root_receiver(draft, i);
        const float own = draft->is_inland[i] ? root->height[i] : nt_larger(root->height[i], 0);
        /* The flood's slight slope covers shores that stand just above their lake. Water may
         * drain over one, and would have a second level behind it. */
        const bool is_awash = root->spill[i] > own && own < draft->surface[to] + NT_AWASH;
        const float free_bed = is_awash ? nt_smaller(own, draft->surface[to]) : own;
        const float bed = nt_is_guided(root) ? nt_guided_bed(root, i, to, free_bed) : free_bed;
        draft->surface[i] = nt_larger(bed, draft->surface[to]);
        draft->depth[i] = nt_depth_at(bed, draft->surface[to], draft->depth[to]);
        draft->floodplain[i] = nt_floodplain(draft->steepness[i], draft->hardness[i],
                                             draft->flow[i], area_at(draft, i), draft->scale) +
                               nt_trough(root->iciness[i], area_at(draft, i), draft->scale);
    }
}

void nt_solve_root(nt_root *root)
{
    nt_lay_outlets(root->draft);
    measure_lack(root);
    nt_find_inland(root);
    lay_land(root);
    if (nt_is_guided(root)) {
        nt_lay_root_guides(root);
    }
    const float cell_size = root->draft->cell_size[NT_DRAFT_SIDE / 2];
    const bool has_ridges = cell_size < NT_COMING_LENGTH * root->draft->scale;
    for (int pass = 1; pass <= PASSES; pass++) {
        nt_flood(root);
        add_up_catchments(root);
        nt_fill_closed_basins(root);
        work_out_heights(root);
        nt_choose_lake_levels(root);
        if (has_ridges && pass < PASSES) {
            spare_summits(root);
        }
        if (pass >= FIRST_CLOSING_PASS) {
            nt_close_dry_basins(root);
        }
    }
    settle(root);
    nt_silt_up(root);
    nt_fill_drawn_lakes(root);
    wrap_round(root->draft);
}
