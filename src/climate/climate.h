/* Temperature and rain. docs/maths.md has the method. */
#ifndef NOISETILE_CLIMATE_CLIMATE_H
#define NOISETILE_CLIMATE_CLIMATE_H

#include "drainage/land.h"

/* Bhaskara's cosine, within 0.002, and the same with any C library. */
static inline double nt_latitude_cosine(double degrees)
{
    return (180 * 180 - 4 * degrees * degrees) / (180 * 180 + degrees * degrees);
}

#define NT_GREATEST_RAINFALL 12000.0F /* mm a year */

/* The cells across the map that rain is solved in. */
enum { NT_RAIN_ZOOM = 3, NT_RAIN_SIDE = NT_BLOCK << NT_RAIN_ZOOM };

/* Fills the pixels' rows of `out` with mm a year. A plane lies at one `latitude` throughout. The
 * map of rain takes the place of the entry in `kept`, which is released. */
bool nt_rain_on_pixels(nt_store_user store, const void **kept, const nt_land *land, double latitude,
                       const nt_land_pixels *pixels, nt_samples *out, nt_error *error);

#endif
