/* From parameters to a validated spec, and from a spec to pixels and descriptions. */
#ifndef NOISETILE_TILE_H
#define NOISETILE_TILE_H

#include <noisetile/image.h>
#include <noisetile/world.h>

#include <stdatomic.h>

/* ---- Specs ---- */

typedef enum {
    NT_LAYER_HEIGHT,
    NT_LAYER_NORMAL,
    NT_LAYER_GRADIENT,
    NT_LAYER_TERRAIN_RGB,
    NT_LAYER_TERRARIUM,
    NT_LAYER_HILLSHADE,
    NT_LAYER_RELIEF,
} nt_layer;

typedef enum { NT_FORMAT_PNG, NT_FORMAT_RAW } nt_format;
typedef enum { NT_OPENGL, NT_DIRECTX } nt_convention;

/* A request with every default resolved. It may be copied; its world belongs to the catalog. */
typedef struct {
    nt_field field;
    nt_grid grid;
    nt_layer layer;
    nt_format format;
    int depth;
    double range[2];
    double elevation[2];
    double precision;
    double bump;
    nt_convention convention;
    double exaggeration; /* of the shading in hillshade and relief */
} nt_spec;

/* A name and its value, with URL escapes already undone. */
typedef struct {
    nt_text name, value;
} nt_argument;

/* What the operator allows. */
typedef struct {
    int64_t max_size;
    double max_work;          /* pixels times octaves */
    const char *pass_through; /* names, separated by spaces or commas */
    const nt_catalog *catalog;
} nt_rules;

/* Checks each argument and how they combine. */
bool nt_spec_parse(nt_spec *spec, const nt_argument *arguments, size_t count, const nt_rules *rules,
                   nt_error *error);

/* Checks the limits of work and precision, which cost more to check and which anything in a cache
 * has passed. A spec must pass before it is rendered. `work` is pixels times octaves. */
bool nt_spec_admit(const nt_spec *spec, const nt_rules *rules, double *work, nt_error *error);

enum { NT_QUERY_SIZE = 1024 };

/* The canonical query, which is the tile's identity. Returns its length. */
size_t nt_spec_query(const nt_spec *spec, char query[NT_QUERY_SIZE]);

/* ---- Rendering ---- */

/* One thread's working memory. */
typedef struct nt_renderer nt_renderer;

nt_renderer *nt_renderer_create(nt_isa isa); /* NULL without memory */
void nt_renderer_destroy(nt_renderer *renderer);
nt_sampler *nt_renderer_sampler(nt_renderer *renderer);

nt_image_shape nt_spec_shape(const nt_spec *spec);

/* The relief colours: the world's, or the default ones. */
const nt_palette *nt_spec_palette(const nt_spec *spec);

/* The whole file. It gives up, with NT_FAULT_CANCELLED, soon after `cancelled` (or NULL) is set. */
bool nt_render_tile(nt_renderer *renderer, const nt_spec *spec, const atomic_bool *cancelled,
                    nt_bytes *file, nt_error *error);

typedef struct {
    double min, max, sum;
} nt_height_stats;

/* Some rows of pixels, in the byte order of the spec's format, and the statistics of their heights.
 * Either `pixels` or `stats` may be NULL. Multiples of 64 rows go fastest. */
bool nt_render_rows(nt_renderer *renderer, const nt_spec *spec, size_t first_row, size_t rows,
                    uint8_t *pixels, nt_height_stats *stats, nt_error *error);

#endif
