/* Getting sheets of the lattice: from the store, or else built from the one above. */
#ifndef NOISETILE_DRAINAGE_SHEETS_H
#define NOISETILE_DRAINAGE_SHEETS_H

#include "lattice.h"

typedef struct {
    nt_cell cells[NT_SHEET_SIDE * NT_SHEET_SIDE];
} nt_sheet;

typedef struct {
    int level;
    int64_t x, y; /* as a tile's; on the plane they may lie one map's width outside it */
} nt_sheet_address;

/* The last level whose cells are at least this many metres wide, in a world of the usual scale. */
int nt_last_level(double width, float cell_size);

/* It lasts until the drainer's next call. */
const nt_sheet *nt_get_sheet(nt_drainer *drainer, const nt_land *land, nt_sheet_address address,
                             const atomic_bool *cancelled, nt_error *error);

#endif
