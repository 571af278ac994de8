/* Terrain as a graph of fractals and operators: world files, and sampling a field. */
#ifndef NOISETILE_WORLD_WORLD_H
#define NOISETILE_WORLD_WORLD_H

#include "base/option.h"
#include "geo/window.h"
#include "noise/noise.h"
#include "palette.h"

/* ---- What world files and URLs both spell ---- */

/* An nt_fractal's options. URLs take those before the ones that only world files may set. */
enum { NT_FRACTAL_URL_OPTIONS = 11, NT_FRACTAL_OPTIONS = 15 };
extern const nt_option nt_fractal_options[NT_FRACTAL_OPTIONS];
extern const nt_choice nt_surface_choices[];

#define NT_MAX_MAGNITUDE 1e9 /* of an elevation, and of any number in a world file */
#define NT_MAX_BUMP 1000

/* These check how options, each within its own bounds, go together. */
bool nt_fractal_check(const nt_fractal *fractal, nt_error *error);
bool nt_elevation_check(const double elevation[2], nt_error *error);

/* ---- Worlds ---- */

enum { NT_WORLD_NAME_SIZE = 64 };

/* Immutable once loaded. */
typedef struct {
    char name[NT_WORLD_NAME_SIZE];
    char title[64];
    char description[256];
    char revision[17]; /* the content hash, in hex */
    bool built_in;
    nt_surface surface;
    double elevation[2];
    double bump;
    double true_slope_zoom; /* shading exaggerates slopes at zooms below this one */
    bool atmosphere;        /* whether the map page draws a sky */
    nt_palette palette;
    struct {
        double lon, lat, zoom, pitch, bearing;
    } view;
    struct nt_graph *graph;
} nt_world;

/* The colours of `relief`. `world` may be NULL. */
const nt_palette *nt_palette_of(const nt_world *world);

/* The built-in worlds and the user's. Immutable and counted, so that a reload can replace it
 * while renders still use it. Retain and release are thread-safe. */
typedef struct nt_catalog nt_catalog;

/* `folder` may be NULL. One bad file fails the load, by file, node and cause. */
nt_catalog *nt_catalog_load(const char *folder, nt_error *error);
nt_catalog *nt_catalog_retain(nt_catalog *catalog);
void nt_catalog_release(nt_catalog *catalog);
size_t nt_catalog_count(const nt_catalog *catalog);
const nt_world *nt_catalog_at(const nt_catalog *catalog, size_t index);
const nt_world *nt_catalog_find(const nt_catalog *catalog, const char *name); /* or NULL */

/* ---- Fields ---- */

/* All that a height depends on, besides its position and the pixel pitch. */
typedef struct {
    const nt_world *world; /* or NULL, for `fractal` alone */
    nt_fractal fractal;
    nt_surface surface;
    int64_t seed;
    double time;
    int64_t loop;
} nt_field;

/* What can be said of a tile without sampling it. */
typedef struct {
    int octaves_used; /* of all fractals and warps, in the tile's most detailed row */
} nt_survey;

/* Refuses a field that would lose its precision on this tile. Quick, and allocates nothing. */
bool nt_field_survey(const nt_field *field, const nt_window *window, nt_survey *survey,
                     nt_error *error);

/* The root mean square slope of a plain fractal's h per world unit, roughly, at a resolution in
 * pixels per world unit on the ground. */
double nt_typical_slope(const nt_fractal *fractal, double resolution);

/* ---- Sampling ---- */

/* One thread's working memory. */
typedef struct nt_sampler nt_sampler;

nt_sampler *nt_sampler_create(nt_isa isa); /* NULL without memory */
void nt_sampler_destroy(nt_sampler *sampler);

/* Starts on a tile that has passed nt_field_survey. `field` must last while the tile is sampled. */
bool nt_sampler_begin(nt_sampler *sampler, const nt_field *field, const nt_window *window,
                      bool slopes, nt_error *error);

/* The part of a tile that lies in one block. It lasts until the sampler's next call. */
typedef struct {
    const nt_samples *samples; /* h, and with slopes dh/du and dh/dv */
    nt_span rows, columns;     /* of the block; `samples` holds those rows in full */
} nt_piece;

/* The largest piece that starts at the tile's pixel (column, row) and stops short of `end_row`. */
nt_piece nt_sample_piece(nt_sampler *sampler, size_t column, size_t row, size_t end_row);

typedef struct {
    double h, du, dv;
} nt_sample;

/* The field at (u, v), in the detail that `window` would show. `window` is the tile that holds the
 * point, and has passed nt_field_survey. */
bool nt_sample_point(nt_sampler *sampler, const nt_field *field, const nt_window *window, double u,
                     double v, nt_sample *sample, nt_error *error);

#endif
