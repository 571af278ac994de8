/* What a wind loses and gains as it crosses the ground. */
#ifndef NOISETILE_SOLVE_CLIMATE_WIND_H
#define NOISETILE_SOLVE_CLIMATE_WIND_H

#include "solve/raster.h"

/* In km. Not 0, so that what fades towards it never becomes a slow, subnormal number. */
#define NT_SEA_HEIGHT 1e-6F

typedef struct {
    nt_raster raster;
    float cell;            /* km from one row to the next */
    const float *heights;  /* km, and at least NT_SEA_HEIGHT */
    const float *humidity; /* that air would reach if it stayed: 1 over the sea */
} nt_wind_ground;

typedef enum { NT_FROM_WEST, NT_FROM_EAST, NT_FROM_NORTH, NT_FROM_SOUTH } nt_wind;

/* Fills `yield` with the wind's rain, as a share of what it drops on the open sea. `forcing` is
 * the share of the relief that its clouds feel. */
void nt_blow(const nt_wind_ground *ground, nt_wind wind, float forcing, float *yield);

#endif
