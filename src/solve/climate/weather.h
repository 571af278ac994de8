/* A year's weather, by latitude alone. */
#ifndef NOISETILE_SOLVE_CLIMATE_WEATHER_H
#define NOISETILE_SOLVE_CLIMATE_WEATHER_H

#include "solve/raster.h"

enum { NT_WEATHER_ROWS = 256 };
#define NT_GREATEST_RAINFALL 12000.0F
#define NT_LEAST_CHILL 0.0F
#define NT_GREATEST_CHILL 1.0F

typedef struct {
    nt_raster raster;
    double width, latitude;
    const float *ground;
    float *rain, *chill;
} nt_weather;

bool nt_solve_weather(const nt_weather *weather);

#endif
