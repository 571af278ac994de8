/* The cost of the sheets under a window. The field must have passed nt_field_estimate. Open sea
 * needs no sheets, but only sampling could tell where that is, so it counts like land. */
#ifndef NOISETILE_GRAPH_SHEET_COST_H
#define NOISETILE_GRAPH_SHEET_COST_H

#include "base/store.h"
#include "field.h"
#include "geo/window.h"

/* Refuses a window that spans too many sheets for its size. `work` is their cells times the octaves
 * of their land. */
bool nt_sheets_admit(const nt_field *field, const nt_window *window, double *work, nt_error *error);

/* The sheets that would have to be built, those above the window's own included. */
typedef struct {
    int64_t count;
    double time;    /* in the nanoseconds of noise/cost.h */
    bool from_root; /* the store has nothing of some lattice to start from, as for a new seed */
} nt_missing_sheets;

/* The window must have passed nt_sheets_admit. */
nt_missing_sheets nt_find_missing_sheets(const nt_field *field, const nt_window *window,
                                         nt_shared_store *store);

#endif
