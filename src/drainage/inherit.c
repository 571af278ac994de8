/* Carries a level's streams down to the next, with new bends.
 *
 * A stream cell's point stays in one of its four children. Its link to the next gains up to two
 * more: an exit among its own children, and an entry among its receiver's. Whatever else passes
 * through those children is a tributary of the same stream, so where two meet they can always join:
 * no stream is ever captured by a smaller or a higher one. */
#include "landform.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int x, y;
} child_index;

/* One parent's link, in children from the first of its own. */
typedef struct {
    const nt_cell *from, *to;
    child_index step;        /* from parent to parent */
    child_index children[4]; /* its point, the exit, the entry and the receiver's point; some may be
                                equal */
    nt_point points[4];
} course;

typedef struct {
    nt_sheet_draft *draft;
    const nt_cell *parents;
    bool starts_streams;
} refinement;

static bool is_stream(const refinement *level, const nt_cell *parent)
{
    return nt_has_receiver(parent) && parent->cells > NT_HEADWATER &&
           (level->starts_streams || parent->flow >= nt_least_stream(level->draft->scale));
}

static nt_point unit(nt_point vector)
{
    const float length = nt_length(vector) + 1e-6F;
    return (nt_point){vector.x / length, vector.y / length};
}

/* The way that the main stream runs through a cell: from its largest donor to its receiver. */
static nt_point heading_at(const nt_cell *cell)
{
    const nt_point out =
        unit(nt_link(cell, cell + nt_offset(cell->receiver, NT_SHEET_SIDE), cell->receiver));
    nt_point in = out;
    float largest = 0;
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        const nt_cell *donor = cell - nt_offset(direction, NT_SHEET_SIDE);
        if (donor->receiver == direction && donor->flow > largest) {
            largest = donor->flow;
            in = nt_link(donor, cell, direction);
        }
    }
    in = unit(in);
    return unit((nt_point){in.x + out.x, in.y + out.y});
}

/* Sideways, in lengths of the link, at a third and at two thirds of the way. A river swings from
 * side to side on a gentle floodplain about every dozen widths, and is smooth below that. */
static void bend(const refinement *level, const course *way, float length, uint64_t random,
                 float sideways[2])
{
    const nt_cell *parent = way->from;
    const float widths = length / (2 * nt_half_width(parent->flow, level->draft->scale));
    const float rough = 0.21F * nt_within(widths / 6 - 0.7F, 0, 1);
    const float fall = (parent->surface - way->to->surface) / length;
    const float room = nt_within(4 * parent->floodplain / length - 0.3F, 0, 1) *
                       nt_within(1.5F - 40 * fall, 0, 1) *
                       (1 - nt_tidalness(parent, level->draft->scale));
    const float swing = 0.3F * room * nt_within(widths / 4 - 2, 0, 1) *
                        nt_within(4.5F - widths / 6, 0, 1) * (1 + 0.5F * nt_shake(random, 2));
    const float bow = rough * nt_shake(random, 0);
    const float twist = 0.5F * rough * nt_shake(random, 1) + swing;
    sideways[0] = bow + twist;
    sideways[1] = bow - twist;
}

/* Hermite's cubic through the two points, along the stream's heading at each. */
static void draw_curve(const refinement *level, course *way, int column, int row)
{
    const nt_point start = nt_point_in(way->from);
    const nt_point chord = nt_link(way->from, way->to, way->from->receiver);
    const float length = nt_length(chord);
    const bool is_main = nt_has_receiver(way->to) && way->from->flow > 0.5F * way->to->flow;
    const nt_point first = heading_at(way->from);
    const nt_point last = is_main ? heading_at(way->to) : unit(chord);
    float sideways[2];
    bend(level, way, 2 * level->draft->cell_size[row] * length + 1e-6F,
         nt_random_at(level->draft, column, row, NT_DRAW_LINK), sideways);
    for (int i = 0; i < 4; i++) {
        const float t = (float)i / 3;
        const float along = t * t * (3 - 2 * t);
        const float leaving = length * t * (1 - t) * (1 - t);
        const float arriving = length * t * t * (t - 1);
        const float aside = i == 1 || i == 2 ? sideways[i - 1] : 0;
        way->points[i] = (nt_point){2 * (start.x + along * chord.x + leaving * first.x +
                                         arriving * last.x - aside * chord.y),
                                    2 * (start.y + along * chord.y + leaving * first.y +
                                         arriving * last.y + aside * chord.x)};
    }
}

/* The child that takes a parent's place; (column, row) is its first. An outlet moves down the sea
 * bed, so that it stays offshore as the coast gains detail. */
static child_index successor_of(const refinement *level, const nt_cell *parent, int column, int row)
{
    if (parent->receiver != NT_OUTLET) {
        return (child_index){parent->point[0] >> 15, parent->point[1] >> 15};
    }
    const float *ground = &level->draft->inputs[NT_LAND_GROUND][row * NT_DRAFT_SIDE + column];
    child_index lowest = {0, 0};
    for (int i = 1; i < 4; i++) {
        if (ground[i / 2 * NT_DRAFT_SIDE + i % 2] < ground[lowest.y * NT_DRAFT_SIDE + lowest.x]) {
            lowest = (child_index){i % 2, i / 2};
        }
    }
    return lowest;
}

static bool touch(child_index a, child_index b)
{
    return abs(a.x - b.x) <= 1 && abs(a.y - b.y) <= 1;
}

static bool is_same(child_index a, child_index b)
{
    return a.x == b.x && a.y == b.y;
}

/* The square of the distance from a point to a child. */
static float miss(nt_point point, child_index child)
{
    const float x = nt_larger(fabsf(point.x - (float)child.x - 0.5F) - 0.4F, 0);
    const float y = nt_larger(fabsf(point.y - (float)child.y - 0.5F) - 0.4F, 0);
    return x * x + y * y;
}

/* The children that could be the exit (`end` 0) or the entry (1). A diagonal link may also borrow
 * the two that touch the corner it crosses, from parents that have no use for them. */
static int list_choices(const refinement *level, const course *way, int end, child_index choices[6])
{
    const child_index step = way->step;
    int count = 0;
    for (; count < 4; count++) {
        choices[count] = (child_index){2 * end * step.x + count % 2, 2 * end * step.y + count / 2};
    }
    for (int side = 0; side < 2 && step.x != 0 && step.y != 0; side++) {
        const nt_cell *lender = way->from + (side ? step.x : step.y * NT_SHEET_SIDE);
        const child_index corner = {step.x > 0, step.y > 0};
        const child_index borrowed = {corner.x + side * step.x, corner.y + (1 - side) * step.y};
        if (!is_stream(level, lender) && lender->receiver != NT_OUTLET &&
            touch(borrowed, way->children[3 * end])) {
            choices[count++] = borrowed;
        }
    }
    return count;
}

/* The unbroken chain of children that keeps nearest to the curve. */
static void choose_children(const refinement *level, course *way, int column, int row)
{
    const child_index last =
        successor_of(level, way->to, column + 2 * way->step.x, row + 2 * way->step.y);
    way->children[0] = successor_of(level, way->from, column, row);
    way->children[3] = (child_index){2 * way->step.x + last.x, 2 * way->step.y + last.y};
    child_index exits[6];
    child_index entries[6];
    float entry_misses[6];
    const int exit_count = list_choices(level, way, 0, exits);
    const int entry_count = list_choices(level, way, 1, entries);
    for (int k = 0; k < entry_count; k++) {
        entry_misses[k] = miss(way->points[2], entries[k]);
    }
    float least = INFINITY;
    for (int i = 0; i < exit_count; i++) {
        const float exit_miss = miss(way->points[1], exits[i]);
        for (int k = 0; k < entry_count && exit_miss < least; k++) {
            if (exit_miss + entry_misses[k] < least && touch(exits[i], entries[k])) {
                least = exit_miss + entry_misses[k];
                way->children[1] = exits[i];
                way->children[2] = entries[k];
            }
        }
    }
}

static uint8_t direction_between(child_index from, child_index to)
{
    static const uint8_t directions[3][3] = {{5, 6, 7}, {4, NT_OUTLET, 0}, {3, 2, 1}};
    return directions[to.y - from.y + 1][to.x - from.x + 1];
}

/* Kept off the child's edges, along which streams would otherwise run in ruled lines. */
static float inside(float x)
{
    return x < 0.1F ? 0.1F + 0.02F * (x - 0.1F) : x > 0.9F ? 0.9F + 0.02F * (x - 0.9F) : x;
}

/* Makes `child` the course's stop number `stop`, draining to the next that differs from it. */
static void occupy(nt_cell *child, const course *way, int stop)
{
    const child_index at = way->children[stop];
    int next = stop + 1;
    while (is_same(way->children[next], at)) {
        next++;
    }
    const nt_cell *from = way->from;
    const float bed = nt_bed(from) + (float)stop / 3 * (nt_bed(way->to) - nt_bed(from));
    const nt_point point = {way->points[stop].x - (float)at.x, way->points[stop].y - (float)at.y};
    child->surface = stop == 0 ? from->surface : nt_within(bed, way->to->surface, from->surface);
    /* Where it runs level through a lake that its neighbours hold, it is part of that lake. */
    const float around = from->surface == way->to->surface ? nt_larger(child->depth, 0) : 0;
    child->depth =
        from->depth > 0 || way->to->depth > 0 ? nt_larger(child->surface - bed, 0) : around;
    child->flow = from->flow;
    child->cells = nt_count_cells(4 * from->cells);
    child->floodplain = from->floodplain;
    child->receiver = direction_between(at, way->children[next]);
    child->round = 0;
    nt_set_point(child, stop == 0 ? point : (nt_point){inside(point.x), inside(point.y)});
}

/* Within a parent, what flows out is the lowest and largest, so what flows in gives way to it. */
enum { UNCLAIMED, INFLOW, OUTFLOW };

static void follow(const refinement *level, const nt_cell *parent, int column, int row)
{
    const int direction = parent->receiver;
    course way = {parent, parent + nt_offset(direction, NT_SHEET_SIDE),
                  .step = {nt_step_x[direction], nt_step_y[direction]}};
    draw_curve(level, &way, column, row);
    choose_children(level, &way, column, row);

    int32_t *claims = level->draft->queues[0];
    for (int stop = 0; stop < 3; stop++) {
        const child_index at = way.children[stop];
        if ((stop > 0 && is_same(at, way.children[stop - 1])) || is_same(at, way.children[3])) {
            continue;
        }
        const int index = (row + at.y) * NT_DRAFT_SIDE + column + at.x;
        nt_cell *child = &level->draft->cells[index];
        const nt_cell before = *child;
        if (stop < 2 || claims[index] == UNCLAIMED) {
            occupy(child, &way, stop);
            claims[index] = stop < 2 ? OUTFLOW : INFLOW;
        } else if (claims[index] == INFLOW) {
            nt_cell joining = before;
            occupy(&joining, &way, stop);
            *child = joining.flow > before.flow ? joining : before;
            child->cells = joining.cells > before.cells ? joining.cells : before.cells;
            child->surface = nt_smaller(joining.surface, before.surface);
        }
    }
}

/* An outlet stays one, so that the streams that end in it still do. */
static void keep_outlet(const refinement *level, const nt_cell *parent, int column, int row)
{
    const child_index at = successor_of(level, parent, column, row);
    nt_cell *child = &level->draft->cells[(row + at.y) * NT_DRAFT_SIDE + column + at.x];
    child->surface = parent->surface;
    child->depth = child->flow = child->floodplain = 0;
    child->cells = child->round = 0;
    child->receiver = NT_OUTLET;
    nt_set_point(child, (nt_point){0.5F, 0.5F});
}

void nt_inherit_streams(nt_sheet_draft *draft, const nt_cell *parents, bool starts_streams)
{
    const refinement level = {draft, parents, starts_streams};
    memset(draft->queues[0], UNCLAIMED, NT_DRAFT_CELLS * sizeof(int32_t));
    for (int row = 2; row < NT_DRAFT_SIDE / 2 - 2; row++) {
        for (int column = 2; column < NT_DRAFT_SIDE / 2 - 2; column++) {
            const nt_cell *parent = &parents[row * NT_SHEET_SIDE + column];
            if (parent->receiver == NT_OUTLET) {
                keep_outlet(&level, parent, 2 * column, 2 * row);
            } else if (is_stream(&level, parent)) {
                follow(&level, parent, 2 * column, 2 * row);
            }
        }
    }
}
