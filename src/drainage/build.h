/* Building one sheet. */
#ifndef NOISETILE_DRAINAGE_BUILD_H
#define NOISETILE_DRAINAGE_BUILD_H

#include "draft.h"
#include "sheets.h"

/* `above` is the sheet that holds its parents. At level 0 it is the map's own, or NULL for that. */
bool nt_build_sheet(nt_sheet_draft *draft, const nt_land *land, nt_sheet_address address,
                    const nt_sheet *above, nt_sheet *sheet, nt_error *error);

#endif
