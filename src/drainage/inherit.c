/* Carries a level's streams down to the next, with new bends.
 *
 * A stream cell's point stays in one of its four children. Its link to the next gains up to two
 * more: an exit among its own children, and an entry among its receiver's. Whatever else passes
 * through those children is a tributary of the same stream, so where two meet they can always join:
 * no stream is ever captured by a smaller or a higher one. */
#include "draft.h"

typedef struct {
    int x, y;
} child_index;

/* A cell of the level above: where it is in its sheet, among the knots, and its first child. */
typedef struct {
    int cell, knot, child;
} parent_index;

/* One parent's link, in children from the first of its own. */
typedef struct {
    parent_index from, to;
    child_index step; /* from parent to parent */
    /* Its point, the exit, the entry and the receiver's point. Some may be equal. */
    child_index children[4];
    nt_point points[4];
    float floodplain;
} course;

NT_INLINE parent_index parent_at(const nt_sheet_draft *draft, int column, int row)
{
    return (parent_index){draft->corner + row * NT_SHEET_SIDE + column,
                          row * NT_PARENTS_SIDE + column, 2 * (row * NT_DRAFT_SIDE + column)};
}

NT_INLINE bool is_stream(const nt_sheet_draft *draft, int cell)
{
    const nt_sheet *parents = draft->parents;
    const float least = draft->starts_streams ? 0 : nt_least_stream(draft->scale);
    return nt_is_link(parents->receiver[cell]) & (parents->cells[cell] > NT_HEADWATER) &
           (parents->flow[cell] >= least);
}

/* Lists the columns of a row's parents that are streams, or outlets, and returns their count. */
static int list_row(const nt_sheet_draft *draft, int row, int margin, int columns[NT_PARENTS_SIDE])
{
    int count = 0;
    for (int column = margin; column < NT_PARENTS_SIDE - margin; column++) {
        const int cell = parent_at(draft, column, row).cell;
        columns[count] = column;
        count += is_stream(draft, cell) | (draft->parents->receiver[cell] == NT_OUTLET);
    }
    return count;
}

/* ---- Knots ---- */

/* The largest of those that drain to a cell; or failing any, itself. */
static int main_donor(const nt_sheet *sheet, int cell)
{
    int main = cell;
    float largest = 0;
    NT_UNROLL
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        const int donor = cell - nt_offset(direction, NT_SHEET_SIDE);
        const float flow = sheet->flow[donor] * (float)(sheet->receiver[donor] == direction);
        main = flow > largest ? donor : main;
        largest = nt_larger(flow, largest);
    }
    return main;
}

NT_INLINE nt_point unit(nt_point vector)
{
    const float inverse = 1 / (nt_length(vector) + 1e-6F);
    return (nt_point){inverse * vector.x, inverse * vector.y};
}

/* A stream zigzags from cell to cell at the level where it starts, and a river from bend to bend,
 * so there their corners are cut. */
static nt_stream_knot stream_knot(const nt_sheet *sheet, int cell, float scale)
{
    const nt_point at = nt_point_in(sheet, cell);
    const nt_point in = nt_link_from(sheet, main_donor(sheet, cell));
    const nt_point out = nt_link_from(sheet, cell);
    const float widths =
        sheet->cell_size[cell / NT_SHEET_SIDE] / (2 * nt_half_width(sheet->flow[cell], scale));
    const float cut = 0.25F * nt_within(2 - widths / 4, sheet->is_newborn[cell], 1);
    return (nt_stream_knot){{nt_within(at.x + cut * (out.x - in.x), 0x1p-9F, 1 - 0x1p-9F),
                             nt_within(at.y + cut * (out.y - in.y), 0x1p-9F, 1 - 0x1p-9F)},
                            unit((nt_point){in.x + out.x, in.y + out.y})};
}

/* An outlet moves down the sea bed, so that it stays offshore as the coast gains detail. */
static nt_stream_knot outlet_knot(const float *ground)
{
    child_index lowest = {0, 0};
    for (int i = 1; i < 4; i++) {
        if (ground[i / 2 * NT_DRAFT_SIDE + i % 2] < ground[lowest.y * NT_DRAFT_SIDE + lowest.x]) {
            lowest = (child_index){i % 2, i / 2};
        }
    }
    return (nt_stream_knot){.at = {0.25F + 0.5F * (float)lowest.x, 0.25F + 0.5F * (float)lowest.y}};
}

static void find_knots(nt_sheet_draft *draft, int row)
{
    int columns[NT_PARENTS_SIDE];
    const int count = list_row(draft, row, 1, columns);
    for (int k = 0; k < count; k++) {
        const parent_index parent = parent_at(draft, columns[k], row);
        draft->knots[parent.knot] = draft->parents->receiver[parent.cell] == NT_OUTLET
                                        ? outlet_knot(&draft->ground[parent.child])
                                        : stream_knot(draft->parents, parent.cell, draft->scale);
    }
}

/* ---- Curves ---- */

/* Sideways, in lengths of the link, at a third and at two thirds of the way. Valleys of some
 * kilometres are the straightest. A river swings from side to side on a gentle floodplain about
 * every dozen widths, and is smooth below that. */
static void bend(const nt_sheet_draft *draft, const course *way, float length, uint32_t random,
                 float sideways[2])
{
    const nt_sheet *parents = draft->parents;
    const float surface = parents->surface[way->from.cell];
    const float widths = length / (2 * nt_half_width(parents->flow[way->from.cell], draft->scale));
    const float shortness = 1 / (1 + length / (800 * draft->scale));
    const float longness = length / (length + 25000 * draft->scale);
    const float rough = (0.11F + 0.14F * shortness + 0.12F * longness) *
                        nt_within(widths * (1.0F / 6) - 0.7F, 0, 1);
    const float fall = (surface - parents->surface[way->to.cell]) / length;
    const float room = nt_within(4 * way->floodplain / length - 0.3F, 0, 1) *
                       nt_within(1.5F - 40 * fall, 0, 1) *
                       (1 - nt_tidalness(surface, draft->scale));
    const float swing = 0.42F * room * nt_within(widths / 4 - 2, 0, 1) *
                        nt_within(4.5F - widths * (1.0F / 6), 0, 1) *
                        (1 + 0.5F * nt_shake(random, 2));
    const float bow = rough * nt_shake(random, 0);
    const float twist = 0.5F * rough * nt_shake(random, 1) + swing;
    sideways[0] = bow + twist;
    sideways[1] = bow - twist;
}

/* Hermite's cubic through the two knots, along the stream's heading at each. */
static void draw_curve(const nt_sheet_draft *draft, course *way, float cell_size, uint32_t random)
{
    const nt_sheet *parents = draft->parents;
    const nt_stream_knot start = draft->knots[way->from.knot];
    const nt_stream_knot end = draft->knots[way->to.knot];
    const nt_point chord = {(float)way->step.x + end.at.x - start.at.x,
                            (float)way->step.y + end.at.y - start.at.y};
    const float length = nt_length(chord);
    const float is_main =
        (float)(nt_is_link(parents->receiver[way->to.cell]) &
                (parents->flow[way->from.cell] > 0.5F * parents->flow[way->to.cell]));
    const nt_point first = {length * start.heading.x, length * start.heading.y};
    const nt_point last = {nt_between(chord.x, length * end.heading.x, is_main),
                           nt_between(chord.y, length * end.heading.y, is_main)};
    float sideways[2];
    bend(draft, way, 2 * cell_size * length + 1e-6F, random, sideways);
    way->points[0] = (nt_point){2 * start.at.x, 2 * start.at.y};
    NT_UNROLL
    for (int i = 1; i < 3; i++) {
        const float t = (float)i / 3;
        const float along = t * t * (3 - 2 * t);
        const float leaving = t * (1 - t) * (1 - t);
        const float arriving = t * t * (t - 1);
        way->points[i] = (nt_point){2 * (start.at.x + along * chord.x + leaving * first.x +
                                         arriving * last.x - sideways[i - 1] * chord.y),
                                    2 * (start.at.y + along * chord.y + leaving * first.y +
                                         arriving * last.y + sideways[i - 1] * chord.x)};
    }
    way->children[0] = (child_index){start.at.x >= 0.5F, start.at.y >= 0.5F};
    way->children[3] =
        (child_index){2 * way->step.x + (end.at.x >= 0.5F), 2 * way->step.y + (end.at.y >= 0.5F)};
}

/* ---- The children that a curve runs through ---- */

/* Along one axis, the child next to the edge that the link crosses, or else the one under `x`. */
NT_INLINE int child_beside_edge(int step, float x, bool is_entry)
{
    return step == 0 ? x >= 1 : (step > 0) + is_entry * step;
}

/* A diagonal link would always pass through one corner, and rule straight lines. So it may borrow a
 * child beside that corner, from a parent that has no use for it. */
static void skirt_corner(const nt_sheet_draft *draft, course *way)
{
    const child_index step = way->step;
    const nt_point corner = {1 + (float)step.x, 1 + (float)step.y};
    nt_point past[3]; /* how far each point lies past the corner */
    for (int i = 1; i < 3; i++) {
        past[i] = (nt_point){(way->points[i].x - corner.x) * (float)step.x,
                             (way->points[i].y - corner.y) * (float)step.y};
    }
    const bool x_first = past[1].x + past[2].x > past[1].y + past[2].y;
    const int lender = way->from.cell + (x_first ? step.x : step.y * NT_SHEET_SIDE);
    if (is_stream(draft, lender) || draft->parents->receiver[lender] == NT_OUTLET) {
        return;
    }
    child_index *at = way->children;
    if (x_first) {
        const child_index borrowed = {at[2].x, at[1].y};
        const bool leaves = past[1].x >= 0 && at[0].x == at[1].x;
        const bool arrives = past[2].y < 0 && at[3].y == at[2].y;
        at[1] =
            leaves ? borrowed : (child_index){at[1].x, arrives ? way->points[1].y >= 1 : at[1].y};
        at[2] = arrives ? borrowed
                        : (child_index){at[2].x + (leaves && past[2].x >= 1) * step.x, at[2].y};
    } else {
        const child_index borrowed = {at[1].x, at[2].y};
        const bool leaves = past[1].y >= 0 && at[0].y == at[1].y;
        const bool arrives = past[2].x < 0 && at[3].x == at[2].x;
        at[1] =
            leaves ? borrowed : (child_index){arrives ? way->points[1].x >= 1 : at[1].x, at[1].y};
        at[2] = arrives ? borrowed
                        : (child_index){at[2].x, at[2].y + (leaves && past[2].y >= 1) * step.y};
    }
}

static void choose_children(const nt_sheet_draft *draft, course *way)
{
    for (int i = 1; i < 3; i++) {
        way->children[i] = (child_index){child_beside_edge(way->step.x, way->points[i].x, i == 2),
                                         child_beside_edge(way->step.y, way->points[i].y, i == 2)};
    }
    if (way->step.x != 0 && way->step.y != 0) {
        skirt_corner(draft, way);
    }
}

/* ---- Occupying them ---- */

/* Within a parent, what flows out is the lowest and largest, so what flows in gives way to it. */
enum { UNCLAIMED, INFLOW, OUTFLOW };

NT_INLINE int cell_of(const course *way, int stop)
{
    return way->from.child + way->children[stop].y * NT_DRAFT_SIDE + way->children[stop].x;
}

NT_INLINE uint8_t direction_between(child_index from, child_index to)
{
    static const uint8_t directions[3][3] = {{5, 6, 7}, {4, NT_OUTLET, 0}, {3, 2, 1}};
    return directions[to.y - from.y + 1][to.x - from.x + 1];
}

/* Kept off the child's edges, along which streams would otherwise run in ruled lines. */
NT_INLINE float inside(float x)
{
    return nt_between(nt_within(x, 0.1F, 0.9F), x, 0.02F);
}

NT_INLINE float bed_at(const nt_sheet *parents, const course *way, int stop)
{
    const int from = way->from.cell;
    const int to = way->to.cell;
    return nt_between(nt_bed(parents->surface[from], parents->depth[from]),
                      nt_bed(parents->surface[to], parents->depth[to]), (float)stop / 3);
}

/* It never rises from one stop to the next. */
NT_INLINE float surface_at(const nt_sheet *parents, const course *way, int stop)
{
    const float top = parents->surface[way->from.cell];
    const float bed = nt_smaller(bed_at(parents, way, stop), bed_at(parents, way, 1));
    return stop == 0 ? top : nt_within(bed, parents->surface[way->to.cell], top);
}

/* Makes the course's stop a stream that drains to stop number `next`. */
NT_INLINE void occupy(nt_sheet_draft *draft, const course *way, int stop, int next)
{
    const nt_sheet *parents = draft->parents;
    const int from = way->from.cell;
    const int to = way->to.cell;
    const int cell = cell_of(way, stop);
    const child_index at = way->children[stop];
    const float bed = bed_at(parents, way, stop);
    const float surface = surface_at(parents, way, stop);
    /* Where it runs level through a lake that its neighbours hold, it is part of that lake. */
    const float around =
        parents->surface[from] == parents->surface[to] ? nt_larger(draft->depth[cell], 0) : 0;
    const bool in_lake = (parents->depth[from] > 0) | (parents->depth[to] > 0);
    const nt_point point = {way->points[stop].x - (float)at.x, way->points[stop].y - (float)at.y};
    draft->surface[cell] = surface;
    draft->depth[cell] = in_lake ? nt_larger(surface - bed, 0) : around;
    draft->guess[cell] = nt_guess(nt_bed(surface, draft->depth[cell]), draft->ground[cell]);
    draft->flow[cell] = parents->flow[from];
    draft->cells[cell] = nt_count_cells(4 * parents->cells[from]);
    draft->floodplain[cell] = way->floodplain;
    draft->point[0][cell] = stop == 0 ? point.x : inside(point.x);
    draft->point[1][cell] = stop == 0 ? point.y : inside(point.y);
    draft->receiver[cell] = direction_between(at, way->children[next]);
    draft->round[cell] = 0;
    draft->marks[cell] = stop < 2 ? OUTFLOW : INFLOW;
}

/* Of two that flow in through one child, it takes the larger's course and the lower's surface. */
static void enter(nt_sheet_draft *draft, const course *way)
{
    const int cell = cell_of(way, 2);
    if (draft->marks[cell] == UNCLAIMED) {
        occupy(draft, way, 2, 3);
    } else if (draft->marks[cell] == INFLOW) {
        const int from = way->from.cell;
        const uint8_t cells = nt_count_cells(4 * draft->parents->cells[from]);
        const uint8_t most = cells > draft->cells[cell] ? cells : draft->cells[cell];
        const float lowest = nt_smaller(draft->surface[cell], surface_at(draft->parents, way, 2));
        if (draft->parents->flow[from] > draft->flow[cell]) {
            occupy(draft, way, 2, 3);
        }
        draft->cells[cell] = most;
        draft->surface[cell] = lowest;
    }
}

static void follow(nt_sheet_draft *draft, int column, int row)
{
    const nt_sheet *parents = draft->parents;
    course way;
    way.from = parent_at(draft, column, row);
    const int direction = parents->receiver[way.from.cell];
    const float parent_size = parents->cell_size[draft->corner / NT_SHEET_SIDE + row];
    way.step = (child_index){nt_step_x[direction], nt_step_y[direction]};
    way.to = parent_at(draft, column + way.step.x, row + way.step.y);
    way.floodplain =
        parents->floodplain[way.from.cell] * nt_floodplain_unit(parent_size, draft->scale);
    draw_curve(draft, &way, draft->cell_size[2 * row],
               nt_random_at(draft, 2 * column, 2 * row, NT_DRAW_LINK));
    choose_children(draft, &way);

    const bool has_exit = cell_of(&way, 1) != cell_of(&way, 0);
    const bool has_entry =
        (cell_of(&way, 2) != cell_of(&way, 1)) & (cell_of(&way, 2) != cell_of(&way, 3));
    const int after_exit = has_entry ? 2 : 3;
    if (has_entry) {
        enter(draft, &way);
    }
    if (has_exit) {
        occupy(draft, &way, 1, after_exit);
    }
    occupy(draft, &way, 0, has_exit ? 1 : after_exit);
}

/* An outlet stays one, so that the streams that end in it still do. */
static void keep_outlet(nt_sheet_draft *draft, parent_index parent)
{
    const nt_point at = draft->knots[parent.knot].at;
    const int cell = parent.child + (at.y > 0.5F) * NT_DRAFT_SIDE + (at.x > 0.5F);
    draft->surface[cell] = draft->parents->surface[parent.cell];
    draft->guess[cell] = nt_guess(draft->surface[cell], draft->ground[cell]);
    draft->depth[cell] = draft->flow[cell] = draft->floodplain[cell] = 0;
    draft->point[0][cell] = draft->point[1][cell] = 0.5F;
    draft->cells[cell] = draft->round[cell] = 0;
    draft->receiver[cell] = NT_OUTLET;
}

void nt_inherit_streams(nt_sheet_draft *draft)
{
    memset(draft->marks, UNCLAIMED, NT_DRAFT_CELLS);
    find_knots(draft, 1);
    find_knots(draft, 2);
    for (int row = 2; row < NT_PARENTS_SIDE - 2; row++) {
        find_knots(draft, row + 1);
        int columns[NT_PARENTS_SIDE];
        const int count = list_row(draft, row, 2, columns);
        for (int k = 0; k < count; k++) {
            const parent_index parent = parent_at(draft, columns[k], row);
            if (draft->parents->receiver[parent.cell] == NT_OUTLET) {
                keep_outlet(draft, parent);
            } else {
                follow(draft, columns[k], row);
            }
        }
    }
}
