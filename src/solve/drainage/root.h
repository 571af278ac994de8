/* Level 0, which is solved whole. Its draft is the map with a margin all round. */
#ifndef NOISETILE_SOLVE_DRAINAGE_ROOT_H
#define NOISETILE_SOLVE_DRAINAGE_ROOT_H

#include "guides.h"

enum {
    NT_ROOT_MARGIN = 2 * NT_HALO,
    NT_ROOT_CELLS = NT_SHEET_SIDE * NT_SHEET_SIDE, /* more than it solves */
    /* Rivers run on this far past the map's edge, and so past where the lattice has faded out. */
    NT_ROOT_OVERRUN = 8,
};

/* Where a cell's water gathers, and what becomes of it. */
typedef struct {
    int32_t outlet; /* the first cell downstream that is no lake, or else a closed basin's lowest */
    float spare;    /* at that cell: the flow that the lake's evaporation leaves */
    float shore;    /* at a closed basin's lowest cell: the ground that its lake reaches up to */
    int32_t deepest;
} nt_root_lake;

typedef struct {
    nt_sheet_draft *draft;
    int count;
    int32_t order[NT_ROOT_CELLS]; /* the cells with a receiver, each after it */
    nt_heap_item waiting[NT_ROOT_CELLS];
    nt_draft_floats height; /* which the flood runs over */
    nt_draft_floats wetness, runoff, iciness;
    bool is_settling;
    bool has_sinks;        /* the lowest cells of closed basins */
    nt_draft_floats spill; /* the level that it reached each cell at */
    nt_root_lake lakes[NT_DRAFT_CELLS];
    bool has_outlet[NT_MAX_FEATURES]; /* of each drawn lake, in this flood */
} nt_root;

/* The same cell, in the map's own columns. */
NT_INLINE int nt_wrapped(const nt_sheet_draft *draft, int cell)
{
    const int column = cell % NT_DRAFT_SIDE - NT_ROOT_MARGIN;
    return draft->on_sphere ? cell - column + (column & (NT_SHEET - 1)) : cell;
}

NT_INLINE void nt_find_neighbours(const nt_sheet_draft *draft, int cell, int others[NT_NEIGHBOURS])
{
    const int sides[] = {nt_wrapped(draft, cell - 1), cell, nt_wrapped(draft, cell + 1)};
    NT_UNROLL
    for (int direction = 0; direction < NT_NEIGHBOURS; direction++) {
        others[direction] = sides[1 + nt_step_x[direction]] + nt_step_y[direction] * NT_DRAFT_SIDE;
    }
}

NT_INLINE int nt_root_receiver(const nt_sheet_draft *draft, int cell)
{
    return nt_wrapped(draft, cell + nt_offset(draft->receiver[cell], NT_DRAFT_SIDE));
}

NT_INLINE bool nt_is_solved(const nt_sheet_draft *draft, int cell)
{
    const nt_span map = {NT_ROOT_MARGIN, NT_ROOT_MARGIN + NT_SHEET};
    return nt_is_in(nt_inset(map, draft->on_sphere ? 0 : -NT_ROOT_OVERRUN), cell % NT_DRAFT_SIDE) &&
           nt_is_in(nt_inset(map, -NT_ROOT_OVERRUN), cell / NT_DRAFT_SIDE);
}

NT_INLINE float nt_cell_size_at(const nt_sheet_draft *draft, int cell)
{
    return draft->cell_size[cell / NT_DRAFT_SIDE];
}

/* Makes every cell an outlet at the height of its ground, from the inputs in `scratch`. */
void nt_lay_outlets(nt_sheet_draft *draft);

void nt_solve_root(nt_root *root);

/* ---- Its steps ---- */

/* Marks what lies away from the ocean, and so any hollow below 0 that does not join it. */
void nt_find_inland(nt_root *root);

/* Gives a receiver to each cell that is no outlet, and puts them in `order`. */
void nt_flood(nt_root *root);

/* Sets the level of each closed basin's lake, from the flow into its lowest cell. */
void nt_fill_closed_basins(nt_root *root);

/* Makes the lowest cell of each lake that cannot overflow an outlet, for the next flood. */
void nt_close_dry_basins(nt_root *root);

/* Fills with sediment any such lake that is left, and the hollows that closed lakes leave dry. */
void nt_silt_up(nt_root *root);

/* ---- With guides: guided_root.c ---- */

NT_INLINE bool nt_is_guided(const nt_root *root)
{
    return root->draft->guides.features != NULL;
}

/* Whether a drawn river or lake drains through it, and so must go on to the sea. */
NT_INLINE bool nt_carries_drawn_water(const nt_root *root, int cell)
{
    return nt_is_guided(root) && root->draft->guides.highest[cell] < INFINITY;
}

void nt_lay_root_guides(nt_root *root);
unsigned nt_guided_ways(const nt_root *root, int cell,
                        const int others[NT_NEIGHBOURS]); /* as bits */
float nt_guided_height(const nt_root *root, int cell);    /* for the flood */
void nt_guide_catchment(nt_root *root, int cell, int to);
float nt_guided_bed(const nt_root *root, int cell, int to, float bed);
void nt_choose_lake_levels(nt_root *root);
void nt_fill_drawn_lakes(nt_root *root);

#endif
