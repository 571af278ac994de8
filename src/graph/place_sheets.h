/* The cost of the sheets under scattered places. */
#ifndef NOISETILE_GRAPH_PLACE_SHEETS_H
#define NOISETILE_GRAPH_PLACE_SHEETS_H

#include "base/error.h"
#include "field.h"
#include "geo/place.h"

enum { NT_SHEET_LEVELS = 32 }; /* a sheet's level is the zoom of its detail */

typedef struct {
    double work[NT_SHEET_LEVELS]; /* at each level, as nt_sheets_admit counts it */
    double time;                  /* in the nanoseconds of noise/cost.h */
} nt_effort;

/* As nt_sheets_admit, for any one place. */
bool nt_admit_one_place(const nt_field *field, double detail, double *work, nt_error *error);

/* Adds that of every sheet that the field's drains read there, and of all those above them. One of
 * each level is free, as it is for a tile. */
bool nt_add_sheets_under(const nt_field *field, nt_ground ground, double detail, nt_places places,
                         nt_effort *total, nt_error *error);

#endif
