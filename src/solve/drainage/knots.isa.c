/* Where each stream of a row of parents passes in the next level, which way, and how high. */
#include "courses.h"

/* Three rows of parents, with a blank column on each side. A stream's point is given in 256ths of a
 * cell from their corner, with y in the high half. */
enum { NEAR_BORDER = 16, NEAR_STRIDE = NT_PARENTS_SIDE + 2 * NEAR_BORDER, HIGH_HALF = 1 << 16 };

typedef struct {
    _Alignas(64) int32_t way[3 * NEAR_STRIDE];
    int32_t point[3 * NEAR_STRIDE];
    float flow[3 * NEAR_STRIDE], surface[3 * NEAR_STRIDE];
    float stream_surface[3 * NEAR_STRIDE]; /* infinity, where there is no stream to inherit */
} near_rows;

NT_INLINE bool is_stream(const nt_sheet *sheet, int cell, float least_flow)
{
    return nt_is_link(sheet->receiver[cell]) & (sheet->cells[cell] > NT_HEADWATER) &
           (sheet->flow[cell] >= least_flow);
}

static float least_inherited(const nt_sheet_draft *draft)
{
    return draft->starts_streams ? 0 : nt_least_stream(draft->scale);
}

static void widen_rows(const nt_sheet_draft *draft, int first, near_rows *near)
{
    const nt_sheet *sheet = draft->parents;
    const float least = least_inherited(draft);
    for (int y = 0; y < 3; y++) {
        const int from = first + (y - 1) * NT_SHEET_SIDE;
        int32_t *ways = &near->way[y * NEAR_STRIDE + NEAR_BORDER];
        int32_t *points = &near->point[y * NEAR_STRIDE + NEAR_BORDER];
        float *flows = &near->flow[y * NEAR_STRIDE + NEAR_BORDER];
        float *surfaces = &near->surface[y * NEAR_STRIDE + NEAR_BORDER];
        float *streams = &near->stream_surface[y * NEAR_STRIDE + NEAR_BORDER];
        NT_EACH_AT_ONCE(i, 0, NT_PARENTS_SIDE) {
            surfaces[i] = sheet->surface[from + i];
            streams[i] = surfaces[i] + (is_stream(sheet, from + i, least) ? 0 : INFINITY);
            ways[i] = sheet->receiver[from + i];
            flows[i] = sheet->flow[from + i];
            points[i] = (256 * y + sheet->point[1][from + i]) * HIGH_HALF + 256 * i +
                        sheet->point[0][from + i];
        }
        ways[-1] = ways[NT_PARENTS_SIDE] = NT_HILLSLOPE;
        points[-1] = points[NT_PARENTS_SIDE] = 0;
        flows[-1] = flows[NT_PARENTS_SIDE] = surfaces[-1] = surfaces[NT_PARENTS_SIDE] = 0;
        streams[-1] = streams[NT_PARENTS_SIDE] = 0;
    }
}

/* In cells. */
NT_INLINE nt_point link_between(int32_t from, int32_t to)
{
    const int32_t y = (to - from + HIGH_HALF / 2) >> 16;
    return (nt_point){0x1p-8F * (float)(to - from - y * HIGH_HALF), 0x1p-8F * (float)y};
}

/* The points of the largest stream that drains to each cell, and of its receiver. */
typedef struct {
    _Alignas(64) nt_course_ints upstream;
    nt_course_ints downstream;
    nt_course_floats above, below; /* the lowest stream that drains to it, and its receiver */
} stream_ends;

NT_INLINE void find_ends(const near_rows *near, nt_span columns, stream_ends *ends, float *inflows)
{
    NT_EACH_IN(i, columns) {
        const int at = NEAR_STRIDE + NEAR_BORDER + i;
        int32_t to = near->point[at];
        int32_t from = -1;
        float largest = 0;
        float above = INFINITY;
        float below = near->surface[at];
        NT_UNROLL
        for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
            const int behind = at - nt_offset(direction, NEAR_STRIDE);
            const int32_t points[] = {near->point[behind],
                                      near->point[at + nt_offset(direction, NEAR_STRIDE)]};
            const float flow = near->flow[behind];
            const float inflow = near->way[behind] == direction ? flow : 0;
            from = inflow > largest ? points[0] : from;
            largest = nt_larger(inflow, largest);
            to = near->way[at] == direction ? points[1] : to;
            const float surfaces[] = {near->stream_surface[behind],
                                      near->surface[at + nt_offset(direction, NEAR_STRIDE)]};
            above = nt_smaller(near->way[behind] == direction ? surfaces[0] : INFINITY, above);
            below = near->way[at] == direction ? surfaces[1] : below;
        }
        ends->upstream[i] = from >= 0 ? from : 2 * near->point[at] - to;
        ends->downstream[i] = to;
        ends->above[i] = above;
        ends->below[i] = below;
        inflows[i] = largest;
    }
}

/* A stream zigzags from cell to cell at the level where it starts, and a river from bend to bend,
 * so there their corners are cut. */
static void cut_corners(const nt_sheet_draft *draft, int first, const near_rows *near,
                        const stream_ends *ends, nt_knot_row *knots)
{
    const nt_sheet *sheet = draft->parents;
    _Alignas(64) nt_course_floats least_cut;
    NT_EACH_IN(i, nt_parent_columns(draft)) {
        least_cut[i] = sheet->is_newborn[first + i];
    }
    const float size = sheet->cell_size[first / NT_SHEET_SIDE];
    const float scale = draft->scale;
    NT_EACH_IN(i, nt_parent_columns(draft)) {
        const int32_t own = near->point[NEAR_STRIDE + NEAR_BORDER + i];
        const nt_point at = {((float)(own & 255) + 0.5F) * 0x1p-8F,
                             ((float)(own >> 16 & 255) + 0.5F) * 0x1p-8F};
        const nt_point in = link_between(ends->upstream[i], own);
        const nt_point out = link_between(own, ends->downstream[i]);
        const float widths = size / (2 * nt_half_width(sheet->flow[first + i], scale));
        const float cut = 0.25F * nt_within(2 - widths / NT_SMOOTH_WIDTHS, least_cut[i], 1);
        const float inverse = 1 / (nt_length((nt_point){in.x + out.x, in.y + out.y}) + 1e-6F);
        knots->at[0][i] = nt_within(at.x + cut * (out.x - in.x), 0x1p-9F, 1 - 0x1p-9F);
        knots->at[1][i] = nt_within(at.y + cut * (out.y - in.y), 0x1p-9F, 1 - 0x1p-9F);
        knots->heading[0][i] = inverse * (in.x + out.x);
        knots->heading[1][i] = inverse * (in.y + out.y);
    }
}

/* A small change in full, and less of one that would pass `room`; never more than that. */
NT_INLINE float within_room(float change, float room)
{
    const float share = change / (room + 1e-20F);
    return change / (1 + share * share * share * share);
}

NT_INLINE float slid(float at, float by)
{
    return nt_within(at + by, nt_smaller(at, NT_EDGE_CLEARANCE),
                     nt_larger(at, 1 - NT_EDGE_CLEARANCE));
}

/* A stream slides sideways into the ground's own valley, if that is deeper than it would cut. Its
 * surface then takes up the ground's new detail, by at most half of its fall from the knot above or
 * to the one below, so that it never climbs; and by more where it would stand above the ground. A
 * lake's stays, and its depth changes instead. */
static void follow_ground(const nt_sheet_draft *draft, int row, const stream_ends *ends,
                          nt_knot_row *knots)
{
    const float *parents = &draft->parents->ground[nt_parent_cell(draft, 0, row)];
    const int first = nt_first_child(0, row);
    const float *top = &draft->ground[first];
    const float *bottom = top + NT_DRAFT_SIDE;
    const float length = 2 * draft->cell_size[2 * row] * sqrtf(NT_HEADWATER + 1);
    NT_EACH_IN(i, nt_parent_columns(draft)) {
        const float corners[] = {top[2 * i], top[2 * i + 1], bottom[2 * i], bottom[2 * i + 1]};
        const nt_point known = {(parents[i + 1] - parents[i - 1]) / 2,
                                (parents[i + NT_SHEET_SIDE] - parents[i - NT_SHEET_SIDE]) / 2};
        const nt_point rise = {
            corners[1] + corners[3] - corners[0] - corners[2] - NT_KNOWN_SLOPE * known.x,
            corners[2] + corners[3] - corners[0] - corners[1] - NT_KNOWN_SLOPE * known.y};
        const nt_point heading = nt_get_point(knots->heading, i);
        const float valley =
            nt_valley_depth(nt_added_steepness(draft, first + 2 * i), length, draft->scale);
        const float left = NT_STEERING * (rise.y * heading.x - rise.x * heading.y) /
                           (nt_length(rise) + valley + NT_STEADY_SLOPE * nt_length(known));
        const float x = knots->at[0][i] = slid(knots->at[0][i], left * heading.y);
        const float y = knots->at[1][i] = slid(knots->at[1][i], -left * heading.x);

        const float upper = x < 0.5F ? corners[0] : corners[1];
        const float lower = x < 0.5F ? corners[2] : corners[3];
        const float ground = y < 0.5F ? upper : lower;
        const float surface = knots->surface[i];
        const float depth = knots->depth[i];
        const float detail =
            nt_smaller(ground - parents[i], nt_larger(ground - valley - (surface - depth), 0));
        const float fall = surface - ends->below[i];
        const float room = ends->above[i] == INFINITY && detail > 0
                               ? INFINITY
                               : nt_smaller(ends->above[i] - surface, fall) / 2;
        const float followed = surface + within_room(detail, room);
        const float lowest = surface - NT_DEEPEST_STEP * fall;
        const float lowered = nt_smaller(followed, nt_larger(ground, lowest));
        knots->surface[i] = depth > 0 ? surface : lowered;
        knots->depth[i] = depth > 0 ? nt_larger(depth - detail, 0) : 0;
    }
}

/* For every cell, though only the streams' are used. Where no more start, a spring starts from the
 * least flow. */
static void find_stream_knots(const nt_sheet_draft *draft, int row, nt_knot_row *knots)
{
    const nt_sheet *sheet = draft->parents;
    const int first = nt_parent_cell(draft, 0, row);
    const float least = least_inherited(draft);
    near_rows near;
    stream_ends ends;
    widen_rows(draft, first, &near);
    find_ends(&near, nt_parent_columns(draft), &ends, knots->inflow);
    cut_corners(draft, first, &near, &ends, knots);
    NT_EACH_IN(i, nt_parent_columns(draft)) {
        const float flow = sheet->flow[first + i];
        knots->surface[i] = sheet->surface[first + i];
        knots->depth[i] = sheet->depth[first + i];
        knots->flow[i] = ((ends.above[i] == INFINITY) & (least > 0)) ? least : flow;
    }
    if (draft->starts_streams) {
        follow_ground(draft, row, &ends, knots);
    }
}

/* An outlet moves down the sea bed, so that it stays offshore as the coast gains detail. */
static nt_point outlet_knot(const float *ground)
{
    int x = 0;
    int y = 0;
    for (int i = 1; i < 4; i++) {
        if (ground[i / 2 * NT_DRAFT_SIDE + i % 2] < ground[y * NT_DRAFT_SIDE + x]) {
            x = i % 2;
            y = i / 2;
        }
    }
    return (nt_point){0.25F + 0.5F * (float)x, 0.25F + 0.5F * (float)y};
}

static void classify_parents(const nt_sheet_draft *draft, int row, uint8_t *roles)
{
    const nt_sheet *parents = draft->parents;
    const int first = nt_parent_cell(draft, 0, row);
    const float least = least_inherited(draft);
    NT_EACH_AT_ONCE(i, 0, NT_PARENTS_SIDE) {
        const bool is_outlet = parents->receiver[first + i] == NT_OUTLET;
        roles[i] = nt_choose_byte(is_stream(parents, first + i, least), NT_STREAM,
                                  nt_choose_byte(is_outlet, NT_SEA, NT_SLOPE));
    }
}

static void find_knots(const nt_sheet_draft *draft, int row, nt_knot_row *knots)
{
    classify_parents(draft, row, knots->role);
    find_stream_knots(draft, row, knots);
    nt_course_ints outlets;
    const int count = nt_list_parents(draft, knots, NT_SEA, NT_KNOT_MARGIN, outlets);
    for (int k = 0; k < count; k++) {
        nt_set_point(knots->at, outlets[k],
                     outlet_knot(&draft->ground[nt_first_child(outlets[k], row)]));
        nt_set_point(knots->heading, outlets[k], (nt_point){0});
        const int cell = nt_parent_cell(draft, outlets[k], row);
        knots->surface[outlets[k]] = draft->parents->surface[cell];
        knots->depth[outlets[k]] = draft->parents->depth[cell];
    }
}

const nt_knot_finder NT_ISA_NAME(nt_find_knots) = find_knots;
