#include "weather.h"

bool nt_solve_weather(const nt_weather *weather)
{
    for (int i = 0; i < nt_cell_count(weather->raster); i++) {
        const double sine = weather->raster.is_sphere
                                ? nt_row_latitude(weather->raster, i / weather->raster.columns).sine
                                : nt_turn(weather->latitude / 360).sine;
        const float s = (float)(sine * sine);
        weather->chill[i] = s * (0.55F + 0.45F * s * s);
        weather->rain[i] = 1200 - 1000 * s;
    }
    return true;
}
