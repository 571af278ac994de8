/* The cost of the sheets under scattered places. */
#ifndef NOISETILE_GRAPH_PLACE_SHEETS_H
#define NOISETILE_GRAPH_PLACE_SHEETS_H

#include "base/error.h"
#include "field.h"
#include "geo/place.h"

typedef struct {
    double work; /* as nt_sheets_admit counts it */
    double time; /* in the nanoseconds of noise/cost.h, but for the sheets of one place */
} nt_effort;

/* Adds that of every sheet that the field's drains read there, and of all those above them. */
bool nt_add_sheets_under(const nt_field *field, nt_ground ground, double detail, nt_places places,
                         nt_effort *total, nt_error *error);

#endif
