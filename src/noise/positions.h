/* Reading where a block's pixels lie, for code that needs the positions themselves. */
#ifndef NOISETILE_NOISE_POSITIONS_H
#define NOISETILE_NOISE_POSITIONS_H

#include "noise.h"

/* The level of detail, in pixels per world unit on the ground. On the sphere it varies: by row in a
 * tile, and elsewhere by pixel. */
typedef struct {
    double rows[NT_BLOCK];
    const nt_channel *doublings; /* or NULL: a pixel's is its row's, times 2 to this power */
    double least;                /* in any row */
    double most;                 /* in the wanted ones */
} nt_detail;

/* Along an axis, pixel i = row * NT_BLOCK + column lies at
 *
 *     anchor[axis][0] + anchor[axis][1] + offset[axis][i]
 *
 * in world units. One double cannot hold that at deep zooms, so subtract any point of reference
 * from anchor[axis][0] first, and add the small terms last. */
typedef struct {
    int dimensions;          /* 2 on the plane and 3 on the sphere; no other axis may be read */
    double anchor[3][2];     /* the position of the centre pixel */
    const double *offset[3]; /* aligned for nt_load_wide */
    /* The derivatives of x, y and z along u ([0]) and v ([1]), if the block wants slopes. */
    const nt_channel *jacobian[2][3];
    const nt_detail *detail;
} nt_pixel_positions;

/* Computes whatever the block's wanted rows still lack. The result points into `positions`, and
 * lasts until they are next set. */
nt_pixel_positions nt_positions_read(nt_block_positions *positions);

#endif
