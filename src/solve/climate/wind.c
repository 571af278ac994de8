/* A front of air crosses the raster, a line of cells at a time. It rains most where it has to
 * climb, which dries it, and least where it sinks again. */
#include "wind.h"
#include "simd/loops.h"
#include "tuning.h"
#include "weather.h"

enum { LONGEST_FRONT = 2 * NT_WEATHER_ROWS };

/* Each array has a spare place at both ends. */
typedef struct {
    float humidity[LONGEST_FRONT + 2];
    float level[LONGEST_FRONT + 2]; /* km: it rises quickly with the ground, and sinks slowly */
} air_front;

/* Moves one part of the front `step` km, into a cell. Returns the yield there. */
static float advance(air_front *air, int i, float height, float humidity, float step)
{
    const float level = air->level[i];
    const float climb = nt_positive(height - level);
    const float descent = nt_positive(level - height);
    const float settling = step / (step + NT_FETCH);
    air->level[i] += climb * nt_smaller(step / NT_CLIMB_LENGTH, 1) - descent * settling;
    air->humidity[i] = nt_between(air->humidity[i], humidity, settling);

    const float wringing = 1 + level / NT_WRINGING_HEIGHT;
    const float upslope = NT_UPSLOPE_GAIN * climb / (climb + NT_UPSLOPE_HEIGHT);
    const float widespread = 1 / (wringing * (1 + descent / NT_SINKING_HEIGHT));
    return air->humidity[i] * (upslope + widespread) / wringing;
}

/* Winds veer, so shadows blur as they lengthen. */
static void mix_sideways(float *values, int count, bool wraps)
{
    float before = values[wraps ? count : 1];
    values[count + 1] = values[wraps ? 1 : count];
    for (int i = 1; i <= count; i++) {
        const float own = values[i];
        values[i] = 0.5F * own + 0.25F * (before + values[i + 1]);
        before = own;
    }
}

void nt_blow(const nt_wind_ground *ground, nt_wind wind, float forcing, float *yield)
{
    const nt_raster raster = ground->raster;
    const bool is_zonal = wind == NT_FROM_WEST || wind == NT_FROM_EAST;
    const bool is_forwards = wind == NT_FROM_WEST || wind == NT_FROM_NORTH;
    const int lines = is_zonal ? raster.columns : raster.rows;
    const int parts = is_zonal ? raster.rows : raster.columns;

    /* Near a pole, air soon forgets its meridian: or the shadows of all would meet in a point. */
    float steps[NT_WEATHER_ROWS];
    for (int row = 0; row < raster.rows; row++) {
        const float width = raster.is_sphere ? (float)nt_row_latitude(raster, row).cosine : 1;
        steps[row] =
            nt_larger(ground->cell, NT_LEAST_STEP) * (is_zonal ? width : 1 / (width * width));
    }
    air_front air;
    for (int i = 0; i < LONGEST_FRONT + 2; i++) {
        air.humidity[i] = 1;
        air.level[i] = forcing * NT_SEA_HEIGHT;
    }
    /* Round the sphere it makes a lap first, to forget where it began. */
    for (int n = raster.is_sphere && is_zonal ? 0 : lines; n < 2 * lines; n++) {
        const int line = is_forwards ? n % lines : lines - 1 - n % lines;
        for (int i = 0; i < parts; i++) {
            const int row = is_zonal ? i : line;
            const int at = row * raster.columns + (is_zonal ? line : i);
            yield[at] = advance(&air, i + 1, forcing * ground->heights[at], ground->humidity[at],
                                steps[row]);
        }
        mix_sideways(air.humidity, parts, raster.is_sphere && !is_zonal);
        mix_sideways(air.level, parts, raster.is_sphere && !is_zonal);
    }
}
