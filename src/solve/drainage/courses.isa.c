/* Works on all of a row's streams at once, from arrays of what they need. */
#include "courses.h"

typedef nt_course_floats course_points[2];

/* ---- Links ---- */

/* Of each pair, the first is at the link's start, and the second at its end. */
typedef struct {
    _Alignas(64) nt_course_ints columns;
    nt_course_ints step[2];
    nt_course_ints can_lend[2]; /* the parents beside it, along x and along y, are no streams */
    uint32_t random[NT_PARENTS_SIDE];
    course_points at[2], heading[2];
    nt_course_floats surface[2], depth[2], flow[2];
    nt_course_floats lack, hardness;
    nt_course_floats is_main; /* it is the largest that flows into another stream */
} links;

static void gather_link(const nt_sheet_draft *draft, int row, const nt_knots *knots, int i,
                        links *link, nt_courses *courses)
{
    const nt_sheet *parents = draft->parents;
    const int column = link->columns[i];
    const int from = nt_parent_cell(draft, column, row);
    const int way = parents->receiver[from];
    const int step[] = {nt_step_x[way], nt_step_y[way]};
    const nt_knot_row *rows[] = {&knots->rows[row % NT_KNOT_ROWS],
                                 &knots->rows[(unsigned)(row + step[1]) % NT_KNOT_ROWS]};
    NT_UNROLL
    for (int k = 0; k < 2; k++) {
        nt_set_point(link->at[k], i, nt_get_point(rows[k]->at, column + k * step[0]));
        nt_set_point(link->heading[k], i, nt_get_point(rows[k]->heading, column + k * step[0]));
        link->surface[k][i] = rows[k]->surface[column + k * step[0]];
        link->depth[k][i] = rows[k]->depth[column + k * step[0]];
        link->flow[k][i] = rows[k]->flow[column + k * step[0]];
        link->step[k][i] = step[k];
        link->can_lend[k][i] = rows[k]->role[column + (1 - k) * step[0]] == NT_SLOPE;
    }
    link->is_main[i] = (float)((rows[1]->role[column + step[0]] == NT_STREAM) &
                               (parents->flow[from] >= rows[1]->inflow[column + step[0]]));
    const int child = nt_first_child(column, row);
    link->lack[i] = draft->starts_streams ? draft->lack[child] : 1;
    link->hardness[i] = draft->starts_streams ? draft->hardness[child] : 0;
    link->random[i] = nt_random_at(draft, 2 * column, 2 * row, NT_DRAW_LINK);
    courses->floodplain[i] = parents->floodplain[from];
    courses->cells[i] = parents->cells[from];
}

/* ---- Curves ---- */

typedef struct {
    float bow, twist;
} bend;

/* Sideways, in lengths of the link. A river swings from side to side on a gentle floodplain, and is
 * smooth below that. Ground that is rugged already has its own bends. */
NT_INLINE bend bend_of(const links *link, const nt_courses *courses, int i, float length,
                       float scale)
{
    const uint32_t random = link->random[i];
    const float surface = link->surface[0][i];
    const float widths = length / (2 * nt_half_width(link->flow[0][i], scale));
    const float shortness = 1 / (1 + length / (NT_SHORT_LINK * scale));
    const float longness = length / (length + NT_LONG_LINK * scale);
    const float rough = (NT_BEND + NT_SHORT_BEND * shortness + NT_LONG_BEND * longness) *
                        nt_ramp(widths, NT_SMOOTH_WIDTHS, NT_BENT_WIDTHS) *
                        (0.5F + 0.5F * link->lack[i]) * (1 + NT_HARD_BENDS * link->hardness[i]);
    const float fall = (surface - link->surface[1][i]) / length;
    const float room =
        nt_ramp(courses->floodplain[i] / length, NT_MEANDER / 6, NT_MEANDER * 3 / 4) *
        nt_ramp(fall, NT_MEANDER_SLOPE, NT_MEANDER_SLOPE / 3) * (1 - nt_tidalness(surface, scale));
    /* A band of wavelengths a little over an octave wide, so that some level has them. */
    const float waves = widths * (1 / NT_MEANDER_WIDTHS);
    const float swing = NT_MEANDER * room * nt_ramp(waves, 2.0F / 3, 1) *
                        nt_ramp(waves, 2.25F, 1.75F) * (1 + 0.5F * nt_shake(random, 2));
    return (bend){rough * nt_shake(random, 0), 0.5F * rough * nt_shake(random, 1) + swing};
}

/* Hermite's cubic through the two knots, along the stream's heading at each. Its points are in
 * children, from the first of the link's own. */
NT_INLINE void draw_curve(const links *link, nt_courses *courses, int i, float cell_size,
                          float scale)
{
    const nt_point start = nt_get_point(link->at[0], i);
    const nt_point chord = {(float)link->step[0][i] + link->at[1][0][i] - start.x,
                            (float)link->step[1][i] + link->at[1][1][i] - start.y};
    const float length = nt_length(chord);
    const float is_main = link->is_main[i];
    const nt_point first = {length * link->heading[0][0][i], length * link->heading[0][1][i]};
    const nt_point last = {nt_between(chord.x, length * link->heading[1][0][i], is_main),
                           nt_between(chord.y, length * link->heading[1][1][i], is_main)};
    const bend bent = bend_of(link, courses, i, 2 * cell_size * length + 1e-6F, scale);
    nt_set_point(courses->point[NT_START], i, (nt_point){2 * start.x, 2 * start.y});
    NT_UNROLL
    for (int stop = NT_EXIT; stop <= NT_ENTRY; stop++) {
        const float t = (float)stop / 3;
        const float along = t * t * (3 - 2 * t);
        const float leaving = t * (1 - t) * (1 - t);
        const float arriving = t * t * (t - 1);
        const float sideways = stop == NT_EXIT ? bent.bow + bent.twist : bent.bow - bent.twist;
        nt_set_point(courses->point[stop], i,
                     (nt_point){2 * (start.x + along * chord.x + leaving * first.x +
                                     arriving * last.x - sideways * chord.y),
                                2 * (start.y + along * chord.y + leaving * first.y +
                                     arriving * last.y + sideways * chord.x)});
    }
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
    return nt_between(nt_within(x, NT_EDGE_CLEARANCE, 1 - NT_EDGE_CLEARANCE), x, 0.02F);
}

NT_INLINE void count_from_children(nt_courses *courses, int axis, int i, axis_course along)
{
    courses->point[NT_START][axis][i] -= (float)along.start;
    courses->point[NT_EXIT][axis][i] = inside(courses->point[NT_EXIT][axis][i] - (float)along.exit);
    courses->point[NT_ENTRY][axis][i] =
        inside(courses->point[NT_ENTRY][axis][i] - (float)along.entry);
}

/* How far along the course a child's centre lies, from 0 to 1. Heights are those of centres. */
NT_INLINE float share_at(axis_course x, axis_course y, int32_t column, int32_t row)
{
    return nt_nearest_along((nt_point){(float)(x.end - x.start), (float)(y.end - y.start)},
                            (nt_point){(float)(column - x.start), (float)(row - y.start)});
}

/* The surface never rises from one stop to the next. Where no more streams start, a main stream
 * grows evenly into the next, so that its width has no steps. */
NT_INLINE void find_levels(const links *link, nt_courses *courses, int i, float to_exit,
                           float to_entry, float grows)
{
    const float shares[] = {0, to_exit, nt_larger(to_exit, to_entry)};
    const float top = link->surface[0][i];
    const float bottom = link->surface[1][i];
    const float first = nt_bed(top, link->depth[0][i]);
    const float last = nt_bed(bottom, link->depth[1][i]);
    const float exit = nt_between(first, last, to_exit);
    NT_UNROLL
    for (int stop = NT_START; stop < NT_END; stop++) {
        const float bed = courses->bed[stop][i] = nt_between(first, last, shares[stop]);
        courses->surface[stop][i] =
            stop == NT_START ? top : nt_within(nt_smaller(bed, exit), bottom, top);
        courses->flow[stop][i] =
            nt_between(link->flow[0][i], link->flow[1][i], grows * link->is_main[i] * shares[stop]);
    }
    courses->in_lake[i] = nt_larger(link->depth[0][i], link->depth[1][i]) > 0;
    courses->is_level[i] = top == bottom;
}

NT_INLINE void choose_children(const links *link, nt_courses *courses, int row, int i, float grows)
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
    find_levels(link, courses, i, share_at(x, y, x.exit, y.exit), share_at(x, y, x.entry, y.entry),
                grows);
}

/* The last stream is repeated, to fill a vector. */
static void plot(const nt_sheet_draft *draft, int row, const nt_knots *knots, nt_courses *courses)
{
    links link;
    courses->count = nt_list_parents(draft, &knots->rows[row % NT_KNOT_ROWS], NT_STREAM,
                                     NT_COURSE_MARGIN, link.columns);
    const int count = (courses->count + NT_LANES - 1) & -NT_LANES;
    for (int i = 0; i < count; i++) {
        link.columns[i] = link.columns[i < courses->count ? i : i - 1];
        gather_link(draft, row, knots, i, &link, courses);
    }
    const float scale = draft->scale;
    const float size = draft->cell_size[2 * row];
    const float grows = draft->starts_streams ? 0 : 1;
    const float unit =
        nt_floodplain_unit(draft->parents->cell_size[draft->corner / NT_SHEET_SIDE + row], scale);
    NT_EACH_AT_ONCE(i, 0, count) {
        /* In hard rock a valley's floor pinches and widens, over a few times its width. */
        const float floor = courses->floodplain[i] * unit / size;
        const float pinch =
            nt_ramp(floor, 0.1F, 0.3F) * nt_ramp(floor, 1.5F, 0.7F) * link.hardness[i];
        courses->floodplain[i] *= unit * (1 + NT_PINCHING * pinch * nt_shake(link.random[i], 3));
        courses->cells[i] = 4 * courses->cells[i] < UINT8_MAX ? 4 * courses->cells[i] : UINT8_MAX;
        draw_curve(&link, courses, i, size, scale);
    }
    NT_EACH_AT_ONCE(i, 0, count) {
        choose_children(&link, courses, row, i, grows);
    }
}

const nt_course_plotter NT_ISA_NAME(nt_plot_courses) = plot;
