#include "place_keys.h"

bool nt_read_place(const cJSON *json, const char *key, nt_ground ground, double written[2],
                   nt_error *error)
{
    const bool read = nt_read_numbers(json, NT_MAX_MAGNITUDE, written, 2);
    if (ground.surface == NT_PLANE) {
        return read || nt_refuse(error, key, "a place in \"%s\" must be [x, y], in metres", key);
    }
    return (read && fabs(written[0]) <= 360 && fabs(written[1]) <= 90) ||
           nt_refuse(error, key,
                     "a place in \"%s\" must be [lon, lat] on the sphere, in degrees "
                     "within ±360 and ±90",
                     key);
}

nt_repeat nt_never_repeats(const void *settings)
{
    (void)settings;
    return NT_REPEAT_NONE;
}
