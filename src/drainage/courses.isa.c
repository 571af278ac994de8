/* Works on all of a row's streams at once, from arrays of what they need. */
#include "courses.h"

typedef nt_course_floats course_points[2];

NT_INLINE nt_point get(const nt_course_floats *points, int i)
{
    return (nt_point){points[0][i], points[1][i]};
}

NT_INLINE void set(nt_course_floats *points, int i, nt_point point)
{
    points[0][i] = point.x;
    points[1][i] = point.y;
}

NT_INLINE bool is_stream(const nt_sheet_draft *draft, int cell)
{
    const nt_sheet *parents = draft->parents;
    const float least = draft->starts_streams ? 0 : nt_least_stream(draft->scale);
    return nt_is_link(parents->receiver[cell]) & (parents->cells[cell] > NT_HEADWATER) &
           (parents->flow[cell] >= least);
}

/* Lists the columns of a row's parents that are streams, and returns their count. */
static int list_streams(const nt_sheet_draft *draft, int row, nt_course_ints columns)
{
    int count = 0;
    for (int column = 2; column < NT_PARENTS_SIDE - 2; column++) {
        columns[count] = column;
        count += is_stream(draft, nt_parent_cell(draft, column, row));
    }
    return count;
}

/* ---- Knots ---- */

/* For each cell of a row: in 256ths of a cell, its own link, and that of the largest stream that
 * drains to it. */
typedef struct {
    nt_course_ints in[2], out[2];
    nt_course_floats inflow;
} row_links;

static void compare_links(const nt_sheet *sheet, int first, int direction, row_links *found)
{
    const ptrdiff_t offset = nt_offset(direction, NT_SHEET_SIDE);
    const uint8_t *ways = &sheet->receiver[first];
    const uint8_t *xs = &sheet->point[0][first];
    const uint8_t *ys = &sheet->point[1][first];
    const float *flows = &sheet->flow[first];
    const int32_t x = 256 * nt_step_x[direction];
    const int32_t y = 256 * nt_step_y[direction];
    NT_EACH_AT_ONCE(i, 0, NT_PARENTS_SIDE) {
        const float inflow = flows[i - offset] * (float)(ways[i - offset] == direction);
        const int32_t is_main = -(inflow > found->inflow[i]);
        const int32_t is_own = -(ways[i] == direction);
        found->inflow[i] = nt_larger(inflow, found->inflow[i]);
        found->in[0][i] += is_main & (x + xs[i] - xs[i - offset] - found->in[0][i]);
        found->in[1][i] += is_main & (y + ys[i] - ys[i - offset] - found->in[1][i]);
        found->out[0][i] += is_own & (x + xs[i + offset] - xs[i]);
        found->out[1][i] += is_own & (y + ys[i + offset] - ys[i]);
    }
}

/* For every cell from column 1, though only the streams' are used. A stream zigzags from cell to
 * cell at the level where it starts, and a river from bend to bend, so there their corners are cut.
 */
static void find_stream_knots(nt_sheet_draft *draft, int row)
{
    const nt_sheet *sheet = draft->parents;
    const int first = nt_parent_cell(draft, 1, row);
    row_links links = {0};
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        compare_links(sheet, first, direction, &links);
    }
    const float size = sheet->cell_size[first / NT_SHEET_SIDE];
    const float scale = draft->scale;
    nt_stream_knot *knots = &draft->knots[row * NT_PARENTS_SIDE + 1];
    NT_EACH_AT_ONCE(i, 0, NT_PARENTS_SIDE) {
        const float is_spring = (float)(links.inflow[i] == 0);
        const nt_point at = nt_point_in(sheet, first + i);
        const nt_point out = {0x1p-8F * (float)links.out[0][i], 0x1p-8F * (float)links.out[1][i]};
        const nt_point in = {0x1p-8F * (float)links.in[0][i] + is_spring * out.x,
                             0x1p-8F * (float)links.in[1][i] + is_spring * out.y};
        const float widths = size / (2 * nt_half_width(sheet->flow[first + i], scale));
        const float cut = 0.25F * nt_within(2 - widths / 4, sheet->is_newborn[first + i], 1);
        const float inverse = 1 / (nt_length((nt_point){in.x + out.x, in.y + out.y}) + 1e-6F);
        knots[i].at.x = nt_within(at.x + cut * (out.x - in.x), 0x1p-9F, 1 - 0x1p-9F);
        knots[i].at.y = nt_within(at.y + cut * (out.y - in.y), 0x1p-9F, 1 - 0x1p-9F);
        knots[i].heading.x = inverse * (in.x + out.x);
        knots[i].heading.y = inverse * (in.y + out.y);
    }
}

/* An outlet moves down the sea bed, so that it stays offshore as the coast gains detail. */
static nt_stream_knot outlet_knot(const float *ground)
{
    int x = 0;
    int y = 0;
    for (int i = 1; i < 4; i++) {
        if (ground[i / 2 * NT_DRAFT_SIDE + i % 2] < ground[y * NT_DRAFT_SIDE + x]) {
            x = i % 2;
            y = i / 2;
        }
    }
    return (nt_stream_knot){.at = {0.25F + 0.5F * (float)x, 0.25F + 0.5F * (float)y}};
}

static void find_knots(nt_sheet_draft *draft, int row)
{
    find_stream_knots(draft, row);
    const uint8_t *receivers = &draft->parents->receiver[nt_parent_cell(draft, 0, row)];
    for (int column = 1; column < NT_PARENTS_SIDE - 1; column++) {
        if (receivers[column] == NT_OUTLET) {
            draft->knots[row * NT_PARENTS_SIDE + column] =
                outlet_knot(&draft->ground[nt_first_child(column, row)]);
        }
    }
}

/* ---- Links ---- */

/* Of each pair, the first is at the link's start, and the second at its end. */
typedef struct {
    nt_course_ints columns, step[2];
    nt_course_ints can_lend[2]; /* the parents beside it, along x and along y, are no streams */
    uint32_t random[NT_PARENTS_SIDE];
    course_points at[2], heading[2];
    nt_course_floats surface[2], depth[2], is_main;
} links;

static void gather_link(const nt_sheet_draft *draft, int row, int i, links *link,
                        nt_courses *courses)
{
    const nt_sheet *parents = draft->parents;
    const int column = link->columns[i];
    const int from = nt_parent_cell(draft, column, row);
    const int way = parents->receiver[from];
    const int to = from + nt_offset(way, NT_SHEET_SIDE);
    NT_UNROLL
    for (int k = 0; k < 2; k++) {
        const nt_stream_knot knot =
            draft->knots[row * NT_PARENTS_SIDE + column + k * nt_offset(way, NT_PARENTS_SIDE)];
        set(link->at[k], i, knot.at);
        set(link->heading[k], i, knot.heading);
        link->surface[k][i] = parents->surface[k ? to : from];
        link->depth[k][i] = parents->depth[k ? to : from];
        link->step[k][i] = k ? nt_step_y[way] : nt_step_x[way];
        const int lender = from + link->step[k][i] * (k ? NT_SHEET_SIDE : 1);
        link->can_lend[k][i] = !is_stream(draft, lender) & (parents->receiver[lender] != NT_OUTLET);
    }
    link->is_main[i] = (float)(nt_is_link(parents->receiver[to]) &
                               (parents->flow[from] > 0.5F * parents->flow[to]));
    link->random[i] = nt_random_at(draft, 2 * column, 2 * row, NT_DRAW_LINK);
    courses->flow[i] = parents->flow[from];
    courses->floodplain[i] = parents->floodplain[from];
    courses->cells[i] = nt_count_cells(4 * parents->cells[from]);
}

/* ---- Curves ---- */

typedef struct {
    float bow, twist;
} bend;

/* Sideways, in lengths of the link. Valleys of some kilometres are the straightest. A river swings
 * from side to side on a gentle floodplain about every dozen widths, and is smooth below that. */
NT_INLINE bend bend_of(const links *link, const nt_courses *courses, int i, float length,
                       float scale)
{
    const uint32_t random = link->random[i];
    const float surface = link->surface[0][i];
    const float widths = length / (2 * nt_half_width(courses->flow[i], scale));
    const float shortness = 1 / (1 + length / (800 * scale));
    const float longness = length / (length + 25000 * scale);
    const float rough = (0.11F + 0.14F * shortness + 0.12F * longness) *
                        nt_within(widths * (1.0F / 6) - 0.7F, 0, 1);
    const float fall = (surface - link->surface[1][i]) / length;
    const float room = nt_within(4 * courses->floodplain[i] / length - 0.3F, 0, 1) *
                       nt_within(1.5F - 40 * fall, 0, 1) * (1 - nt_tidalness(surface, scale));
    const float swing = 0.42F * room * nt_within(widths / 4 - 2, 0, 1) *
                        nt_within(4.5F - widths * (1.0F / 6), 0, 1) *
                        (1 + 0.5F * nt_shake(random, 2));
    return (bend){rough * nt_shake(random, 0), 0.5F * rough * nt_shake(random, 1) + swing};
}

/* Hermite's cubic through the two knots, along the stream's heading at each. Its points are in
 * children, from the first of the link's own. */
NT_INLINE void draw_curve(const links *link, nt_courses *courses, int i, float cell_size,
                          float scale)
{
    const nt_point start = get(link->at[0], i);
    const nt_point chord = {(float)link->step[0][i] + link->at[1][0][i] - start.x,
                            (float)link->step[1][i] + link->at[1][1][i] - start.y};
    const float length = nt_length(chord);
    const nt_point first = {length * link->heading[0][0][i], length * link->heading[0][1][i]};
    const nt_point last = {nt_between(chord.x, length * link->heading[1][0][i], link->is_main[i]),
                           nt_between(chord.y, length * link->heading[1][1][i], link->is_main[i])};
    const bend bent = bend_of(link, courses, i, 2 * cell_size * length + 1e-6F, scale);
    set(courses->point[NT_START], i, (nt_point){2 * start.x, 2 * start.y});
    NT_UNROLL
    for (int stop = NT_EXIT; stop <= NT_ENTRY; stop++) {
        const float t = (float)stop / 3;
        const float along = t * t * (3 - 2 * t);
        const float leaving = t * (1 - t) * (1 - t);
        const float arriving = t * t * (t - 1);
        const float sideways = stop == NT_EXIT ? bent.bow + bent.twist : bent.bow - bent.twist;
        set(courses->point[stop], i,
            (nt_point){2 * (start.x + along * chord.x + leaving * first.x + arriving * last.x -
                            sideways * chord.y),
                       2 * (start.y + along * chord.y + leaving * first.y + arriving * last.y +
                            sideways * chord.x)});
    }
}

/* The surface never rises from one stop to the next. */
NT_INLINE void find_levels(const links *link, nt_courses *courses, int i)
{
    const float top = link->surface[0][i];
    const float bottom = link->surface[1][i];
    const float first = nt_bed(top, link->depth[0][i]);
    const float last = nt_bed(bottom, link->depth[1][i]);
    const float exit = nt_between(first, last, 1.0F / 3);
    NT_UNROLL
    for (int stop = NT_START; stop < NT_END; stop++) {
        const float bed = courses->bed[stop][i] = nt_between(first, last, (float)stop / 3);
        courses->surface[stop][i] =
            stop == NT_START ? top : nt_within(nt_smaller(bed, exit), bottom, top);
    }
    courses->in_lake[i] = nt_larger(link->depth[0][i], link->depth[1][i]) > 0;
    courses->is_level[i] = top == bottom;
}

/* ---- The children that a curve runs through ---- */

/* A course along one axis. */
typedef struct {
    int32_t step;
    int32_t start, exit, entry, end; /* children */
    float exit_past, entry_past;     /* how far their points lie past the parents' edge */
    int32_t exit_under;              /* the one of its own children that the exit's point is in */
} axis_course;

/* Its exit and entry lie next to the edge that the link crosses, or else under their points. */
NT_INLINE axis_course course_along(const links *link, const nt_courses *courses, int axis, int i)
{
    const int32_t step = link->step[axis][i];
    const float exit = courses->point[NT_EXIT][axis][i];
    const float entry = courses->point[NT_ENTRY][axis][i];
    const float edge = 1 + (float)step;
    return (axis_course){step,
                         link->at[0][axis][i] >= 0.5F,
                         (step > 0) + ((step == 0) & (exit >= 1)),
                         (step > 0) + step + ((step == 0) & (entry >= 1)),
                         2 * step + (link->at[1][axis][i] >= 0.5F),
                         (exit - edge) * (float)step,
                         (entry - edge) * (float)step,
                         exit >= 1};
}

/* A diagonal link would always pass through one corner, and rule straight lines. So it may borrow a
 * child beside that corner, from the parent that lies along the axis that it crosses `first`. */
NT_INLINE void skirt_corner(int32_t borrows, axis_course *first, axis_course *second)
{
    const int32_t leaves = borrows & (first->exit_past >= 0) & (first->start == first->exit);
    const int32_t arrives = borrows & (second->entry_past < 0) & (second->end == second->entry);
    const int32_t only_leaves = leaves & (arrives ^ 1);
    const int32_t only_arrives = arrives & (leaves ^ 1);
    first->exit += leaves * first->step;
    first->entry += (only_leaves & (first->entry_past >= 1)) * first->step;
    second->exit += only_arrives * (second->exit_under - second->exit);
    second->entry -= arrives * second->step;
}

/* Kept off the child's edges, along which streams would otherwise run in ruled lines. */
NT_INLINE float inside(float x)
{
    return nt_between(nt_within(x, 0.1F, 0.9F), x, 0.02F);
}

NT_INLINE void count_from_children(nt_courses *courses, int axis, int i, axis_course along)
{
    courses->point[NT_START][axis][i] -= (float)along.start;
    courses->point[NT_EXIT][axis][i] = inside(courses->point[NT_EXIT][axis][i] - (float)along.exit);
    courses->point[NT_ENTRY][axis][i] =
        inside(courses->point[NT_ENTRY][axis][i] - (float)along.entry);
}

NT_INLINE void choose_children(const links *link, nt_courses *courses, int row, int i)
{
    axis_course x = course_along(link, courses, 0, i);
    axis_course y = course_along(link, courses, 1, i);
    const int32_t is_diagonal = x.step & y.step & 1;
    const int32_t x_first = x.exit_past + x.entry_past > y.exit_past + y.entry_past;
    skirt_corner(is_diagonal & x_first & link->can_lend[0][i], &x, &y);
    skirt_corner(is_diagonal & (x_first ^ 1) & link->can_lend[1][i], &y, &x);
    const int32_t first = nt_first_child(link->columns[i], row);
    courses->cell[NT_START][i] = first + y.start * NT_DRAFT_SIDE + x.start;
    courses->cell[NT_EXIT][i] = first + y.exit * NT_DRAFT_SIDE + x.exit;
    courses->cell[NT_ENTRY][i] = first + y.entry * NT_DRAFT_SIDE + x.entry;
    courses->cell[NT_END][i] = first + y.end * NT_DRAFT_SIDE + x.end;
    count_from_children(courses, 0, i, x);
    count_from_children(courses, 1, i, y);
}

static void plot(const nt_sheet_draft *draft, int row, nt_courses *courses)
{
    links link;
    const int count = courses->count = list_streams(draft, row, link.columns);
    for (int i = 0; i < count; i++) {
        gather_link(draft, row, i, &link, courses);
    }
    const float scale = draft->scale;
    const float size = draft->cell_size[2 * row];
    const float unit =
        nt_floodplain_unit(draft->parents->cell_size[draft->corner / NT_SHEET_SIDE + row], scale);
    NT_EACH_AT_ONCE(i, 0, count) {
        courses->floodplain[i] *= unit;
        draw_curve(&link, courses, i, size, scale);
        find_levels(&link, courses, i);
    }
    NT_EACH_AT_ONCE(i, 0, count) {
        choose_children(&link, courses, row, i);
    }
}

const nt_course_plotter NT_ISA_NAME(nt_course_passes) = {find_knots, plot};
