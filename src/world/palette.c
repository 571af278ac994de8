#include "palette.h"
#include "base/colour.h"
#include "base/json_object.h"
#include "graph/capacity.h"

/* Depths darken from a pale shelf. Land climbs from green through tan to bare rock and snow,
 * growing lighter, so that height reads even without shading. */
const nt_palette nt_default_palette = {13,
                                       {
                                           {-6000, {0x10, 0x2a, 0x52}},
                                           {-2500, {0x1f, 0x52, 0x88}},
                                           {-700, {0x3b, 0x80, 0xb2}},
                                           {-150, {0x6c, 0xb0, 0xcf}},
                                           {0, {0xa3, 0xd5, 0xdf}},
                                           {0, {0x5e, 0x93, 0x62}},
                                           {300, {0x7b, 0xa5, 0x68}},
                                           {800, {0xa9, 0xb9, 0x7b}},
                                           {1400, {0xcd, 0xc3, 0x8e}},
                                           {2100, {0xbf, 0x9f, 0x76}},
                                           {2800, {0xa5, 0x8a, 0x77}},
                                           {3400, {0xb9, 0xb0, 0xab}},
                                           {4100, {0xf7, 0xf7, 0xf9}},
                                       }};

static bool add_stop(nt_palette *palette, const cJSON *stop, nt_error *error)
{
    size_t index = palette->count++;
    if (!cJSON_IsArray(stop) || cJSON_GetArraySize(stop) != 2 ||
        !nt_is_number_within(stop->child, NT_MAX_MAGNITUDE) ||
        !nt_read_colour(cJSON_GetStringValue(stop->child->next), palette->stops[index].rgb)) {
        return nt_refuse(error, "colours", "colour %zu must be [metres, \"#rrggbb\"]", index + 1);
    }
    palette->stops[index].metres = stop->child->valuedouble;
    return index == 0 || palette->stops[index].metres >= palette->stops[index - 1].metres ||
           nt_refuse(error, "colours", "colour %zu lies below the one before; list them upwards",
                     index + 1);
}

bool nt_palette_read(nt_palette *palette, const cJSON *colours, nt_error *error)
{
    if (colours == NULL) {
        *palette = nt_default_palette;
        return true;
    }
    int count = cJSON_IsArray(colours) ? cJSON_GetArraySize(colours) : 0;
    if (count < 2 || count > NT_MAX_COLOURS) {
        return nt_refuse(error, "colours",
                         "\"colours\" must be a list of 2 to %d stops, each [metres, \"#rrggbb\"]",
                         NT_MAX_COLOURS);
    }
    palette->count = 0;
    for (const cJSON *stop = colours->child; stop != NULL; stop = stop->next) {
        if (!add_stop(palette, stop, error)) {
            nt_fail_at_index(error, palette->count - 1);
            return nt_fail_at_key(error, "colours");
        }
    }
    return true;
}
