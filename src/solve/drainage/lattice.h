/* The river lattice. Level L has NT_SHEET · 2^L cells across the map, and is kept in square sheets
 * that line up with the tiles of zoom L. Each sheet comes from one quarter of a sheet above it. */
#ifndef NOISETILE_SOLVE_DRAINAGE_LATTICE_H
#define NOISETILE_SOLVE_DRAINAGE_LATTICE_H

#include "drainage.h"
#include "solve/features/features.h"

/* Rounds of attaching cells to the network: first those in which a cell waits for the neighbour
 * that it prefers, then enough for all. A cell that its children do not inherit as a stream drains
 * at most NT_HEADWATER cells, so it lies within that many of one that they do. */
enum {
    NT_HEADWATER = 2,
    NT_PATIENT_ROUNDS = 3,
    NT_ROUNDS = NT_PATIENT_ROUNDS + 2 * NT_HEADWATER + 1,
};

/* How far a cause can reach while a level is refined, in its own cells:
 * - a link's shape depends on parents two away, and it writes to the children of those one away;
 * - whether a cell has attached after r rounds depends on cells up to r away;
 * - its link gives way to a neighbour's that crosses it;
 * - its catchment depends on cells that attached later, one step for each round;
 * - its height on the catchments of those that attached earlier;
 * - and whether it stays a lake on its neighbours' heights. */
enum {
    NT_INHERITING_RADIUS = 2 * (2 + 1),
    NT_DEPENDENCY_RADIUS = NT_INHERITING_RADIUS + NT_ROUNDS + 1 + 2 * (NT_ROUNDS - 1) + 1,
};

/* A sheet also holds a halo of its neighbours' cells. Refining a quarter of it, halo and all,
 * gives twice that halo, and the outer half, which lacks some of its causes, is thrown away. */
enum {
    NT_SHEET = 256,
    NT_HALO = 32,
    NT_OVERLAP = 2 * NT_HALO, /* of two sheets side by side */
    NT_SHEET_SIDE = NT_SHEET + NT_OVERLAP,
    NT_SHEET_CELLS = NT_SHEET_SIDE * NT_SHEET_SIDE,
    NT_PARENTS_SIDE = NT_SHEET / 2 + 2 * NT_HALO,
};

_Static_assert((int)NT_DEPENDENCY_RADIUS <= (int)NT_HALO, "the halo must hold every cause");

/* A cell's receiver is the neighbour that it drains to, clockwise from east; or one of these. */
enum { NT_NEIGHBOURS = 8, NT_OUTLET = NT_NEIGHBOURS, NT_HILLSLOPE, NT_RECEIVERS };

#define NT_EACH_NEIGHBOUR(X, Y) (X), (X) + (Y), (Y), (Y) - (X), -(X), -(X) - (Y), -(Y), (X) - (Y)

static const int nt_step_x[NT_RECEIVERS] = {NT_EACH_NEIGHBOUR(1, 0)};
static const int nt_step_y[NT_RECEIVERS] = {NT_EACH_NEIGHBOUR(0, 1)};

/* Arrays of whole pages would compete for the same lines of the processor's cache. */
enum { NT_STAGGER = 64 * 3 };

typedef float nt_sheet_floats[NT_SHEET_CELLS + NT_STAGGER];
typedef float nt_parent_floats[NT_PARENTS_SIDE * NT_PARENTS_SIDE];
typedef uint8_t nt_sheet_marks[NT_SHEET_CELLS + NT_STAGGER];

#define NT_NO_CHANNEL (-3.0F)

/* Its arrays run row by row. Lengths are in metres. overlap.c must copy every field of a cell. */
typedef struct {
    /* Of the ground, or of any lake on it; never below the receiver's, nor below 0. */
    _Alignas(64) nt_sheet_floats surface;
    nt_sheet_floats depth;      /* of that lake; on dry ground, minus the height above a stream */
    nt_sheet_floats ground;     /* the input */
    nt_sheet_floats flow;       /* the catchment in m², weighted by runoff */
    nt_sheet_floats floodplain; /* how much farther the ground stays level, in nt_floodplain_unit */
    nt_sheet_floats height;     /* the bed, and what finer levels will add on average */

    nt_sheet_marks point[2]; /* where its stream passes, in 256ths of the cell */
    nt_sheet_marks cells;    /* in the catchment, up to UINT8_MAX */
    nt_sheet_marks receiver;
    nt_sheet_marks is_newborn; /* its link was made at this level */
    nt_sheet_marks is_drawn;   /* a map shows its link as a line */
    nt_sheet_marks is_inland;  /* the sea cannot come here, however low the ground is */

    float cell_size[NT_SHEET_SIDE]; /* on the ground, in each row */
    bool has_channels;              /* else their three arrays are missing */
    bool is_offshore;               /* a sheet above it had nothing but open sea here */

    /* What pixels read where there are lakes, and else NULL. See lakes.isa.c. */
    struct nt_sheet_lakes *lakes;

    /* The nearest river that is as wide as a cell: 1 - (distance / half its width)². */
    float *channel, *channel_depth, *channel_flow;
    uint32_t channel_strips[NT_SHEET_SIDE]; /* for each row, a bit for each strip that has any */

    /* Each input at its parents, kept for its neighbours; or NULL where no streams start. */
    nt_parent_floats *samples;

    /* For each feature that is a lake; NAN above the level that decides it. */
    float lake_levels[NT_MAX_FEATURES];
} nt_sheet;

typedef struct nt_sheet_lakes {
    _Alignas(64) nt_sheet_floats height;
    nt_sheet_floats water; /* a lake's level, less that height */
    nt_sheet_marks is_inland;
} nt_sheet_lakes;

NT_INLINE bool nt_is_link(int receiver)
{
    return receiver < NT_NEIGHBOURS;
}

NT_INLINE int nt_offset(int receiver, int stride)
{
    return nt_step_x[receiver] + nt_step_y[receiver] * stride;
}

NT_INLINE float nt_step_length(int direction)
{
    return direction % 2 ? (float)M_SQRT2 : 1;
}

NT_INLINE float nt_bed(float surface, float depth)
{
    return surface - nt_larger(depth, 0);
}

NT_INLINE uint8_t nt_count_cells(int cells)
{
    return cells < UINT8_MAX ? (uint8_t)cells : UINT8_MAX;
}

typedef struct {
    float x, y;
} nt_point;

NT_INLINE float nt_length(nt_point vector)
{
    return sqrtf(vector.x * vector.x + vector.y * vector.y);
}

/* How far along `line` lies its nearest point to `point`, from 0 to 1. Both count from its start.
 */
NT_INLINE float nt_nearest_along(nt_point line, nt_point point)
{
    const float inverse = 1 / (line.x * line.x + line.y * line.y + 1e-9F);
    return nt_within((point.x * line.x + point.y * line.y) * inverse, 0, 1);
}

NT_INLINE nt_point nt_point_in(const nt_sheet *sheet, int cell)
{
    return (nt_point){((float)sheet->point[0][cell] + 0.5F) * 0x1p-8F,
                      ((float)sheet->point[1][cell] + 0.5F) * 0x1p-8F};
}

/* From a cell's point to its receiver's, in cells. */
NT_INLINE nt_point nt_link_from(const nt_sheet *sheet, int cell)
{
    const int way = sheet->receiver[cell];
    const int to = cell + nt_offset(way, NT_SHEET_SIDE);
    return (nt_point){
        (float)(256 * nt_step_x[way] + sheet->point[0][to] - sheet->point[0][cell]) * 0x1p-8F,
        (float)(256 * nt_step_y[way] + sheet->point[1][to] - sheet->point[1][cell]) * 0x1p-8F};
}

#endif
