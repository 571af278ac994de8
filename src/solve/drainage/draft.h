/* A sheet in the making, and the steps that make it. */
#ifndef NOISETILE_SOLVE_DRAINAGE_DRAFT_H
#define NOISETILE_SOLVE_DRAINAGE_DRAFT_H

#include "heap.h"
#include "landform.h"

enum {
    NT_DRAFT_SIDE = 2 * NT_PARENTS_SIDE,
    NT_DRAFT_CELLS = NT_DRAFT_SIDE * NT_DRAFT_SIDE,
    /* Cells this near its edge are outlets, so that every other has all its neighbours. */
    NT_DRAFT_RIM = 2,
};

/* nt_offset in a draft, for directions that are not known in advance. */
static const ptrdiff_t nt_draft_offsets[NT_NEIGHBOURS] = {NT_EACH_NEIGHBOUR(1, NT_DRAFT_SIDE)};

typedef float nt_draft_row[NT_DRAFT_SIDE];
typedef float nt_draft_floats[NT_DRAFT_CELLS + NT_STAGGER];
typedef uint8_t nt_draft_marks[NT_DRAFT_CELLS + NT_STAGGER];

enum { NT_UNATTACHED = UINT8_MAX };

/* What a world's features ask of each cell. See guides.h. */
typedef struct {
    _Alignas(64) nt_draft_floats inside; /* metres inside the area that it belongs to */
    nt_draft_floats least_flow;          /* of a cell that has a guide */
    nt_draft_floats highest;             /* that its bed may be */
    nt_draft_marks way, point[2];
    int16_t owner[NT_DRAFT_CELLS + NT_STAGGER]; /* a feature's index, or -1 */
    const nt_features *features; /* NULL if there are none here; the rest is then unset */
    int last_level;              /* that starts streams */
} nt_guides;

typedef struct {
    /* As in a sheet, but floodplains are in metres, and points in cells. Until a new cell has its
     * height, `surface` holds the bed that its parents suggest. */
    _Alignas(64) nt_draft_floats surface;
    nt_draft_floats depth, ground, flow, floodplain, point[2];
    nt_draft_floats channel, channel_depth, channel_flow;
    nt_draft_marks cells, receiver, is_inland;

    nt_draft_marks round; /* in which it attached; 0 for outlets and inherited streams */
    nt_draft_floats steepness, lack, hidden, hardness, creep; /* see landform.h */
    nt_draft_floats upland; /* the ground that its bed is drawn towards */
    nt_draft_floats guess;  /* what decides the way down: see nt_guess */

    /* Each step uses these as it likes. At level 0, `scratch` first holds the inputs. */
    nt_draft_floats scratch[NT_DRAIN_INPUTS];
    nt_draft_marks marks;

    nt_guides guides;
    float lake_levels[NT_MAX_FEATURES];
    int lake_count;

    int level;
    int64_t origin[2]; /* its first cell's column and row in the level */

    /* The part that is worked out. The rest is copied from the sheet's neighbours. */
    nt_span columns, rows;

    nt_parent_floats *samples; /* its sheet's */

    /* What follows from those. It is worked out at the parents, and then interpolated. */
    struct {
        nt_parent_floats steepness, lack, hidden, front, runoff, wetness, hardness, creep, iciness;
    } sampled;

    /* The parents' cells under it start at `corner` of this sheet. NULL at level 0. */
    const nt_sheet *parents;
    int corner;

    bool on_sphere, starts_streams, has_channels;
    bool has_coast;                  /* or else all its parents are inland, and so is it */
    float scale;                     /* see nt_landform_scale */
    float cell_size[NT_DRAFT_SIDE];  /* on the ground, in each row */
    bool is_polar[NT_DRAFT_SIDE];    /* the lattice fades out there, so lakes would slope */
    uint32_t keys[2][NT_DRAFT_SIDE]; /* a random number for each column, and for each row */
} nt_sheet_draft;

/* The masks change nothing, but show the compiler that these are whole vectors, even of bytes. */
NT_INLINE nt_span nt_draft_columns(const nt_sheet_draft *draft)
{
    _Static_assert((NT_OVERLAP & (NT_OVERLAP - 1)) == 0, "a power of two, to make a mask");
    return (nt_span){draft->columns.first & -NT_OVERLAP, draft->columns.end & -NT_OVERLAP};
}

NT_INLINE nt_span nt_halved(nt_span span)
{
    return (nt_span){span.first >> 1, span.end >> 1};
}

NT_INLINE nt_span nt_parent_columns(const nt_sheet_draft *draft)
{
    return nt_halved(nt_draft_columns(draft));
}

NT_INLINE int nt_parent_cell(const nt_sheet_draft *draft, int column, int row)
{
    return draft->corner + row * NT_SHEET_SIDE + column;
}

NT_INLINE nt_span nt_inset(nt_span span, int margin)
{
    return (nt_span){span.first + margin, span.end - margin};
}

NT_INLINE bool nt_is_in(nt_span span, int i)
{
    return i >= span.first && i < span.end;
}

/* One of `sampled`, for each cell of a row: its own parent's, where that is near enough. */
NT_INLINE void nt_repeat_samples(const nt_sheet_draft *draft, const float *samples, int row,
                                 float *cells)
{
    NT_EACH_IN(i, nt_parent_columns(draft)) {
        cells[2 * i] = cells[2 * i + 1] = samples[row / 2 * NT_PARENTS_SIDE + i];
    }
}

/* ---- Randomness ---- */

typedef enum { NT_DRAW_CELL, NT_DRAW_SLOPES, NT_DRAW_LINK, NT_DRAW_LAKE, NT_DRAW_BANK } nt_draw;

NT_INLINE uint32_t nt_random_at(const nt_sheet_draft *draft, int column, int row, nt_draw draw)
{
    uint32_t x = draft->keys[0][column] + draft->keys[1][row] + (uint32_t)draw * 0x9e3779b9U;
    x = (x ^ x >> 16) * 0xbb67ae85U;
    x = (x ^ x >> 15) * 0x3c6ef373U;
    return x ^ x >> 16;
}

NT_INLINE uint32_t nt_random_in(const nt_sheet_draft *draft, int cell, nt_draw draw)
{
    return nt_random_at(draft, cell % NT_DRAFT_SIDE, cell / NT_DRAFT_SIDE, draw);
}

/* One of its four bytes, from -1 to 1. */
NT_INLINE float nt_shake(uint32_t random, int byte)
{
    return (float)(int32_t)(random >> 8 * byte & 255) * (1 / 127.5F) - 1;
}

/* Each way down counts for more or less, by four of its bits, or streams would follow the lattice.
 */
NT_INLINE float nt_slope_weight(uint32_t random, int direction)
{
    return 1 - NT_SLOPE_JITTER +
           NT_SLOPE_JITTER * 2 / 15 * (float)(int32_t)(random >> 4 * direction & 15);
}

/* Where a new cell's stream passes, along one axis. */
NT_INLINE float nt_random_point(uint32_t random, int axis, float lack)
{
    return 0.5F + NT_POINT_JITTER * (0.5F + 0.5F * lack) * nt_shake(random, axis);
}

NT_INLINE float nt_added_steepness(const nt_sheet_draft *draft, int cell)
{
    return draft->steepness[cell] * nt_between(NT_LEAST_ADDED, 1, draft->lack[cell]);
}

/* How far land stands above the mean of four points around it: its Laplacian. */
NT_INLINE float nt_convexity_at(const float *ground, int cell, int right, int down)
{
    const float around = nt_larger(ground[cell - right], 0) + nt_larger(ground[cell + right], 0) +
                         nt_larger(ground[cell - down], 0) + nt_larger(ground[cell + down], 0);
    return nt_larger(ground[cell], 0) - 0.25F * around;
}

/* The author's ground counts twice in finding the way down, once through the bed, so that streams
 * run side by side down its slopes. */
NT_INLINE float nt_guess(float bed, float ground)
{
    return ground + (float)(ground >= 0) * bed;
}

typedef struct {
    float lowest, highest;
} nt_extremes;

/* Of a cell and its neighbours. */
NT_INLINE nt_extremes nt_extremes_within(const float *field, int cell, int stride)
{
    nt_extremes found = {field[cell], field[cell]};
    NT_UNROLL
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        const float beside = field[cell + nt_offset(direction, stride)];
        found = (nt_extremes){nt_smaller(found.lowest, beside), nt_larger(found.highest, beside)};
    }
    return found;
}

NT_INLINE nt_extremes nt_extremes_around(const float *field, int cell)
{
    return nt_extremes_within(field, cell, NT_DRAFT_SIDE);
}

/* Whether the ground is so deep here that finer detail will leave it under the sea: that seldom
 * adds more than the ground changes by across a few cells. */
NT_INLINE bool nt_is_open_sea(const float *ground, int cell)
{
    const nt_extremes around = nt_extremes_around(ground, cell);
    return around.highest + 2 * (around.highest - around.lowest) < 0;
}

/* Under water, or so low beside it that a strait too narrow for this level may pass. */
NT_INLINE bool nt_may_be_wet(const float *ground, int cell)
{
    const nt_extremes around = nt_extremes_around(ground, cell);
    return ground[cell] < 0 || ground[cell] < nt_smaller(-around.lowest, around.highest / 3);
}

/* ---- The steps ---- */

typedef void (*nt_draft_step)(nt_sheet_draft *draft);
typedef void (*nt_draft_publisher)(const nt_sheet_draft *draft, nt_sheet *sheet);
typedef bool (*nt_lake_shower)(nt_sheet_draft *draft, nt_sheet *sheet);

/* Gives cells what their parents suggest, as the first step reaches them. */
typedef struct {
    nt_draft_step begin;
    void (*lay_row)(nt_sheet_draft *draft, int row);
} nt_subdivider;

NT_DECLARE_PER_ISA(nt_subdivider, nt_subdivide);

/* Any finer level takes these in turn. The last three are only for those that start streams. */
void nt_inherit_streams(nt_sheet_draft *draft, nt_isa isa);
NT_DECLARE_PER_ISA(nt_draft_step, nt_cut_channels);
NT_DECLARE_PER_ISA(nt_draft_step, nt_attach_cells);
NT_DECLARE_PER_ISA(nt_draft_step, nt_work_out_heights);
void nt_enclose_lagoons(nt_sheet_draft *draft);

/* After publishing, for a level that starts streams. */
void nt_add_dunes(const nt_sheet_draft *draft, const nt_problem *problem, nt_sheet *sheet);

/* Every level ends with these. The last is for a whole sheet, and is false without memory. */
NT_DECLARE_PER_ISA(nt_draft_step, nt_bank_lakes);
NT_DECLARE_PER_ISA(nt_draft_publisher, nt_publish_draft);
NT_DECLARE_PER_ISA(nt_lake_shower, nt_show_lakes);

#endif
