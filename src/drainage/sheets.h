/* Getting sheets of the lattice: from the store, or else built from the one above. */
#ifndef NOISETILE_DRAINAGE_SHEETS_H
#define NOISETILE_DRAINAGE_SHEETS_H

#include "lattice.h"

typedef struct {
    int level;
    int64_t x, y; /* as a tile's; on the plane they may lie one map's width outside it */
} nt_sheet_address;

/* It lasts until the drainer's next call. */
const nt_sheet *nt_get_sheet(nt_drainer *drainer, const nt_land *land, nt_sheet_address address,
                             nt_error *error);

/* Whether the sheet's middle is land, found without building it. */
bool nt_probe_sheet(nt_drainer *drainer, const nt_land *land, nt_sheet_address address,
                    bool *is_land, nt_error *error);

/* Room for block.c to work in. */
struct nt_block_cells *nt_drainer_cells(nt_drainer *drainer);

#endif
