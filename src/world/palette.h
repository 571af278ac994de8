/* Colours by elevation. */
#ifndef NOISETILE_WORLD_PALETTE_H
#define NOISETILE_WORLD_PALETTE_H

#include "base/json.h"

enum { NT_MAX_COLOURS = 32 };

/* The stops rise. Two stops at one elevation make a sharp edge, as at a coast. */
typedef struct {
    size_t count;
    struct {
        double metres;
        uint8_t rgb[3];
    } stops[NT_MAX_COLOURS];
} nt_palette;

extern const nt_palette nt_default_palette;

/* Reads a world file's "colours", which may be NULL for the default. */
bool nt_palette_read(nt_palette *palette, const cJSON *colours, nt_error *error);

#endif
