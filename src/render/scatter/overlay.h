/* The scattered things on one block of a picture, drawn and ready to lay over its ground. */
#ifndef NOISETILE_RENDER_SCATTER_OVERLAY_H
#define NOISETILE_RENDER_SCATTER_OVERLAY_H

#include "request/spec.h"
#include "things.h"

typedef struct {
    /* The colour is the ground's times `open`, plus `colours`; and likewise the sunlight. */
    nt_channel open, colours[3], sun, own_sun;

    /* What its user sets first. */
    nt_piece piece;
    nt_map_points map;

    /* For drawing. Offsets are from the block's centre, in the metres of u and v at the equator. */
    nt_channel offsets[2];
    float row_boxes[NT_BLOCK][4]; /* round those of each row of the piece */
    nt_channel tops;              /* of what is drawn so far, in metres above the ground */
} nt_overlay;

/* The field's `pitch` for the block that holds a row of the window: 0 unless things show there. */
double nt_pitch_of_things(const nt_field *field, const nt_window *window, size_t row);

/* Afterwards the sampler must begin anew. */
bool nt_fill_overlay(nt_overlay *overlay, nt_sampler *sampler, const nt_spec *spec, double pitch,
                     nt_isa isa, nt_error *error);

/* Draws a thing, which lies at this offset, and its shadow over all that are drawn so far. Its
 * slopes must be as shading shows them. Neither reaches farther from it than so many times the
 * usual size, up the map and down it. */
#define NT_THING_REACH_UP 1.4
#define NT_THING_REACH_DOWN 3.3
typedef void (*nt_thing_drawer)(nt_overlay *overlay, const nt_thing *thing, const float offset[2],
                                double pitch);
NT_DECLARE_PER_ISA(nt_thing_drawer, nt_draw_thing);

#endif
