/* A world: a graph of nodes, and how to show it. docs/world-format.md describes the files. */
#ifndef NOISETILE_WORLD_WORLD_H
#define NOISETILE_WORLD_WORLD_H

#include "extends.h"
#include "graph/features.h"
#include "knobs.h"
#include "palette.h"
#include "picture/set.h"

/* It goes up with each release that finds other places, or gives them other names. */
enum { NT_GAZETTEER_EDITION = 1 };

#define NT_MAX_BUMP 1000

/* By default, shading shows true slopes once pixels are about 38 m wide: from this zoom, on a world
 * as wide as the Earth. */
#define NT_TRUE_SLOPE_ZOOM 12

/* Immutable once loaded. */
typedef struct {
    char name[NT_WORLD_NAME_SIZE];
    char title[64];
    char description[256];
    char revision[17];      /* the hash of its JSON and its pictures, in hex */
    char bare_revision[17]; /* for tiles without cover, which outlive a change to the default one */
    char named_revision[17]; /* for vector tiles, which change with the rules of the gazetteer */
    bool built_in;
    char file[256]; /* within its folder; empty if it came from none */
    nt_surface surface;
    double width; /* in metres: across the map, or round the sphere */
    double elevation[2];
    double bump;
    double true_slope_zoom; /* shading exaggerates slopes at zooms below this one */
    bool atmosphere;        /* whether the map page draws a sky */
    nt_palette palette;
    struct {
        double lon, lat, zoom, pitch, bearing;
    } view;
    nt_knobs knobs;
    cJSON *json; /* with its bases merged in, to be read again with other knobs */
    nt_graph *graph;
    nt_picture_set pictures;
    nt_features features;
    nt_y_axis y_axis;
    uint32_t node_lines[NT_MAX_NODES]; /* where each starts in the file */
} nt_world;

/* The colours of `relief`. `world` may be NULL. */
const nt_palette *nt_palette_of(const nt_world *world);

/* A NUL follows `text`. Release a parsed world with nt_world_clear. A refused one holds nothing,
 * and the error has its line. */
bool nt_world_parse(nt_world *world, const char *name, nt_text text, nt_error *error);
bool nt_world_parse_with(nt_world *world, const char *name, nt_text text,
                         const nt_picture_source *pictures, nt_error *error);

/* The same world with its knobs set otherwise. It borrows the original's pictures and features. */
bool nt_world_vary(nt_world *world, const nt_world *original, const nt_knobs *knobs,
                   nt_error *error);

void nt_world_clear(nt_world *world);

/* Refuses elevations that do not rise. */
bool nt_elevation_check(const double elevation[2], nt_error *error);

#endif
