/* A year's rain and warmth, from the ground alone. */
#ifndef NOISETILE_SOLVE_CLIMATE_WEATHER_H
#define NOISETILE_SOLVE_CLIMATE_WEATHER_H

#include "solve/raster.h"

enum { NT_WEATHER_ROWS = 256 }; /* the sphere has twice as many columns, and the plane as many */

#define NT_GREATEST_RAINFALL 12000.0F
#define NT_LEAST_CHILL (-0.25F)
#define NT_GREATEST_CHILL 1.25F

typedef struct {
    nt_raster raster;
    double width;        /* metres across the plane. Every sphere is a model of the Earth's size. */
    double latitude;     /* degrees: where the whole of a plane lies */
    const float *ground; /* metres; land is what rises above 0 */
    float *rain;         /* mm a year */
    float *chill;        /* at sea level: over open sea, from 0 on the equator to 1 on the poles */
} nt_weather;

/* Fills `rain` and `chill`. Each is the same all round a plane's edge: if that is all sea, the
 * open sea's. False without memory. */
bool nt_solve_weather(const nt_weather *weather);

#endif
