/* The river lattice. Level L has NT_SHEET · 2^L cells across the map, and is kept in square sheets
 * that line up with the tiles of zoom L. Each sheet comes from one quarter of a sheet above it. */
#ifndef NOISETILE_DRAINAGE_LATTICE_H
#define NOISETILE_DRAINAGE_LATTICE_H

#include "drainage.h"

#include <math.h>

/* Rounds of attaching cells to the network: first those in which a cell waits for the neighbour
 * that it prefers, then enough for all. A cell that its children do not inherit as a stream drains
 * at most NT_HEADWATER cells, so it lies within that many of one that they do. */
enum {
    NT_HEADWATER = 2,
    NT_PATIENT_ROUNDS = 4,
    NT_ROUNDS = NT_PATIENT_ROUNDS + 2 * NT_HEADWATER + 1,
};

/* How far a cause can reach while a level is refined, in its own cells:
 * - a link's shape depends on parents two away, and it writes to the children of those one away;
 * - whether a cell has attached after r rounds depends on cells up to r away;
 * - its catchment depends on cells that attached later, one step for each round;
 * - and its height on the catchments of those that attached earlier. */
enum {
    NT_INHERITING_REACH = 2 * (2 + 1),
    NT_REACH = NT_INHERITING_REACH + NT_ROUNDS + 2 * (NT_ROUNDS - 1),
};

/* A sheet also holds an apron of its neighbours' cells. Refining a quarter of it, apron and all,
 * gives twice that apron, and the outer half, which lacks some of its causes, is thrown away. */
enum {
    NT_SHEET = 256,
    NT_APRON = 32,
    NT_SHEET_SIDE = NT_SHEET + 2 * NT_APRON,
    NT_DRAFT_SIDE = NT_SHEET + 4 * NT_APRON,
    NT_DRAFT_CELLS = NT_DRAFT_SIDE * NT_DRAFT_SIDE,
};

_Static_assert((int)NT_REACH <= (int)NT_APRON, "the apron must hold every cause");

/* A cell's receiver is the neighbour that it drains to, clockwise from east; or one of these. */
enum { NT_NEIGHBOURS = 8, NT_OUTLET = NT_NEIGHBOURS, NT_HILLSLOPE };

static const int nt_step_x[NT_NEIGHBOURS] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int nt_step_y[NT_NEIGHBOURS] = {0, 1, 1, 1, 0, -1, -1, -1};

/* Lengths are in metres. */
typedef struct {
    float surface;    /* of the ground, or of any lake on it; never below the receiver's */
    float depth;      /* of that lake; on dry ground, less than 0 by the height above a stream */
    float ground;     /* the input */
    float relief;     /* what finer levels will add to the ground, on average */
    float flow;       /* the catchment in m², weighted by rain; never above the receiver's */
    float floodplain; /* how much farther the ground stays level */
    /* The nearest river that is as wide as a cell: 1 - (distance / half its width)². */
    float channel, channel_depth, channel_flow;
    uint16_t point[2]; /* where its stream passes, in 65536ths of the cell */
    uint16_t cells;    /* in the catchment, up to UINT16_MAX */
    uint8_t receiver;
    uint8_t round; /* in which it attached; 0 for outlets and inherited streams */
} nt_cell;

enum { NT_UNATTACHED = UINT8_MAX };

#define NT_NO_CHANNEL (-3.0F)

/* A sheet in the making. Its arrays run row by row. */
typedef struct {
    const nt_land *land;
    int level;
    int64_t x, y;                   /* of its first cell */
    float scale;                    /* see nt_landform_scale */
    uint64_t key;                   /* of the level's random numbers */
    int64_t wrap;                   /* a mask for columns, which come round again on the sphere */
    float cell_size[NT_DRAFT_SIDE]; /* on the ground, in each row */
    nt_cell cells[NT_DRAFT_CELLS];
    float inputs[NT_LAND_INPUTS][NT_DRAFT_CELLS];
    float expected[NT_DRAFT_CELLS]; /* each cell's height, as its parents suggest */
    float guess[NT_DRAFT_CELLS];    /* the same, roughened: what decides the way down */
    int32_t queues[2][NT_DRAFT_CELLS];
} nt_sheet_draft;

static inline bool nt_has_receiver(const nt_cell *cell)
{
    return cell->receiver < NT_NEIGHBOURS;
}

static inline int nt_offset(int direction, int stride)
{
    return nt_step_x[direction] + nt_step_y[direction] * stride;
}

static inline float nt_larger(float a, float b)
{
    return a > b ? a : b;
}

static inline float nt_smaller(float a, float b)
{
    return a < b ? a : b;
}

static inline float nt_within(float x, float low, float high)
{
    return nt_smaller(nt_larger(x, low), high);
}

static inline float nt_bed(const nt_cell *cell)
{
    return cell->surface - nt_larger(cell->depth, 0);
}

static inline uint16_t nt_count_cells(int cells)
{
    return cells < UINT16_MAX ? (uint16_t)cells : UINT16_MAX;
}

static inline void nt_add_catchment(nt_cell *receiver, const nt_cell *donor)
{
    receiver->flow += donor->flow;
    receiver->cells = nt_count_cells(receiver->cells + donor->cells);
}

typedef struct {
    float x, y;
} nt_point;

static inline nt_point nt_point_in(const nt_cell *cell)
{
    return (nt_point){((float)cell->point[0] + 0.5F) * 0x1p-16F,
                      ((float)cell->point[1] + 0.5F) * 0x1p-16F};
}

static inline void nt_set_point(nt_cell *cell, nt_point point)
{
    cell->point[0] = (uint16_t)nt_within(point.x * 0x1p16F, 0, UINT16_MAX);
    cell->point[1] = (uint16_t)nt_within(point.y * 0x1p16F, 0, UINT16_MAX);
}

/* From a cell's point to that of its neighbour in this direction, in cells. */
static inline nt_point nt_link(const nt_cell *from, const nt_cell *to, int direction)
{
    return (nt_point){
        (float)nt_step_x[direction] + (float)(to->point[0] - from->point[0]) * 0x1p-16F,
        (float)nt_step_y[direction] + (float)(to->point[1] - from->point[1]) * 0x1p-16F};
}

static inline float nt_length(nt_point vector)
{
    return sqrtf(vector.x * vector.x + vector.y * vector.y);
}

/* ---- Randomness ---- */

typedef enum { NT_DRAW_CELL, NT_DRAW_SLOPES, NT_DRAW_LINK, NT_DRAW_LAKE } nt_draw;

static inline uint64_t nt_stir(uint64_t x)
{
    x = (x ^ x >> 32) * 0xbb67ae8584caa73bU;
    x = (x ^ x >> 29) * 0x3c6ef372fe94f82bU;
    return x ^ x >> 32;
}

/* Eight random bytes for a cell of the draft. */
static inline uint64_t nt_random_at(const nt_sheet_draft *draft, int column, int row, nt_draw draw)
{
    const uint64_t x = (uint64_t)((draft->x + column) & draft->wrap);
    const uint64_t y = (uint64_t)(draft->y + row);
    return nt_stir(draft->key + (x << 2 | draw) * 0x9e3779b97f4a7c15U + y * 0xc2b2ae3d27d4eb4fU);
}

/* One of them, from -1 to 1. */
static inline float nt_shake(uint64_t bytes, int index)
{
    return ((float)(uint8_t)(bytes >> 8 * index) - 127.5F) * (1 / 127.5F);
}

/* ---- The steps ---- */

/* Level 0, whose draft is the map with a margin all round. */
bool nt_solve_root(nt_sheet_draft *draft, nt_error *error);

/* A cell beyond the map, or in open sea. */
nt_cell nt_outlet_on(float ground);

/* Whether the ground is so deep here that finer detail will leave it under the sea. */
bool nt_is_open_sea(const nt_sheet_draft *draft, int index);

/* Any finer level takes these in turn. `parents` is the corner of a quarter of a sheet. The last is
 * only for levels that start new streams. */
void nt_subdivide(nt_sheet_draft *draft, const nt_cell *parents, bool starts_streams);
void nt_inherit_streams(nt_sheet_draft *draft, const nt_cell *parents, bool starts_streams);
void nt_cut_channels(nt_sheet_draft *draft, bool starts_streams);
void nt_grow_streams(nt_sheet_draft *draft);

#endif
