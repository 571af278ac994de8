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
    char world_name[NT_WORLD_NAME_SIZE];
    /* These two say how the tile was asked for, and are no part of its identity. */
    uint64_t given;  /* a bit for each parameter */
    bool may_change; /* a user's world without its current _rev: send it with no-cache */
} nt_spec;

typedef struct {
    nt_text name, value; /* with URL escapes already undone */
    nt_text spelling;    /* "name=value" as the URL had it, or empty if there was no URL */
} nt_argument;

/* The parameters of a tile, in the order of their documentation; NULL past the last. */
const nt_option *nt_parameter_at(size_t index);

/* What the operator allows. */
typedef struct {
    int64_t max_size;
    double max_work;          /* pixels times octaves */
    const char *pass_through; /* names, separated by spaces or commas */
    const nt_catalog *catalog;
} nt_rules;

enum { NT_MAX_SIZE = 16385 };

/* The command line's: any size up to NT_MAX_SIZE, any amount of work, and no pass-through names. */
nt_rules nt_rules_unlimited(const nt_catalog *catalog);

/* Checks each argument and how they combine. */
bool nt_spec_parse(nt_spec *spec, const nt_argument *arguments, size_t count, const nt_rules *rules,
                   nt_error *error);

/* What follows "/tiles/" in a URL: "{z}/{x}/{y}.png" or "{z}/{x}/{y}@2x.png". */
typedef struct {
    nt_text z, x, y;
    bool doubled;
} nt_tile_path;

/* False if `text` has neither form. The numbers are not read yet. */
bool nt_tile_path_split(nt_text text, nt_tile_path *path);

/* Like nt_spec_parse. An argument that disagrees with the path is refused. */
bool nt_spec_parse_path(nt_spec *spec, const nt_tile_path *path, const nt_argument *arguments,
                        size_t count, const nt_rules *rules, nt_error *error);

/* Checks the limits of work and precision, which cost more to check and which anything in a cache
 * has passed. A spec must pass before it is rendered. `work` is pixels times octaves. */
bool nt_spec_admit(const nt_spec *spec, const nt_rules *rules, double *work, nt_error *error);

enum { NT_QUERY_SIZE = 1024 };

/* The canonical query, which is the tile's identity. Returns its length. */
size_t nt_spec_query(const nt_spec *spec, char query[NT_QUERY_SIZE]);

/* The same without z, x and y: the identity of a whole pyramid. It may be empty. */
size_t nt_spec_pyramid_query(const nt_spec *spec, char query[NT_QUERY_SIZE]);

/* Whether the arguments gave the parameter `name` a value. */
bool nt_spec_was_given(const nt_spec *spec, const char *name);

/* Calls `warn` with a sentence for each given parameter that has no effect on the pixels. */
void nt_spec_warn(const nt_spec *spec, void (*warn)(void *context, const char *warning),
                  void *context);

/* What TileJSON and MBTiles call the layer's encoding: "mapbox", "terrarium", or NULL. */
const char *nt_spec_encoding(const nt_spec *spec);

/* ---- Rendering ---- */

/* One thread's working memory. */
typedef struct nt_renderer nt_renderer;

nt_renderer *nt_renderer_create(nt_isa isa); /* NULL without memory */
void nt_renderer_destroy(nt_renderer *renderer);
nt_sampler *nt_renderer_sampler(nt_renderer *renderer);

nt_image_shape nt_spec_shape(const nt_spec *spec);

/* The relief colours: the world's, or the default ones. */
const nt_palette *nt_spec_palette(const nt_spec *spec);

/* How many times steeper than it is hillshade and relief draw the ground, on a map as wide as the
 * Earth. For a plain fractal it depends on the pixel pitch, so that every zoom reads well. */
double nt_spec_vertical_scale(const nt_spec *spec);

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

/* ---- Descriptions. A NUL follows the bytes of each. ---- */

typedef enum {
    NT_DOCUMENT_META,
    NT_DOCUMENT_POINT,
    NT_DOCUMENT_TILEJSON,
    NT_DOCUMENT_STYLE,
    NT_DOCUMENT_GDAL,
    NT_DOCUMENT_WORLDS,
    NT_DOCUMENT_OPENAPI,
} nt_document;

enum { NT_BASE_URL_SIZE = 512, NT_CARRIED_SIZE = 4096 };

/* A request for a document. It may be copied, and outlives its arguments but not the catalog. */
typedef struct {
    nt_document document;
    nt_spec spec; /* all zero for the worlds and OpenAPI, which take no parameters */
    nt_rules rules;
    double work;                     /* for admission; 0 if the document samples nothing */
    double at[2];                    /* the point's u and v */
    int max_zoom;                    /* a map's deepest level that is within the limits */
    char base_url[NT_BASE_URL_SIZE]; /* as "https://maps.example/terrain", with no last slash */
    char carried[NT_CARRIED_SIZE];   /* the pass-through arguments, as an escaped query */
} nt_inquiry;

/* Checks the arguments and all limits, those of nt_spec_admit included. Quick. */
bool nt_inquiry_parse(nt_inquiry *inquiry, nt_document document, const nt_argument *arguments,
                      size_t count, const nt_rules *rules, const char *base_url, nt_error *error);

/* /meta and /point sample the field, so they need a renderer and belong on a worker. */
bool nt_document_samples(nt_document document);
const char *nt_document_media_type(nt_document document);

/* Writes the document. `renderer` may be NULL if it samples nothing. `cancelled` (or NULL) is as
 * for nt_render_tile. */
bool nt_describe(const nt_inquiry *inquiry, nt_renderer *renderer, const atomic_bool *cancelled,
                 nt_bytes *text, nt_error *error);

/* Where a pyramid's tiles are, and which exist. */
typedef struct {
    const char *url; /* with {z}, {x} and {y} */
    int min_zoom, max_zoom;
    double bounds[4]; /* west, south, east and north, in degrees */
} nt_pyramid;

/* TileJSON 3.0.0. It also holds the pyramid's `query`, and its `parameters` as below. */
bool nt_describe_pyramid(const nt_spec *spec, const nt_pyramid *pyramid, nt_bytes *text,
                         nt_error *error);

/* A JSON object of every parameter but z, x and y, resolved. */
bool nt_describe_parameters(const nt_spec *spec, nt_bytes *text, nt_error *error);

#endif
