/* From parameters to a validated spec, and from a spec to its canonical query. */
#ifndef NOISETILE_REQUEST_SPEC_H
#define NOISETILE_REQUEST_SPEC_H

#include "format/format.h"
#include "geo/window.h"
#include "layer.h"
#include "world/catalog.h"
#include "world/world.h"

typedef enum { NT_OPENGL, NT_DIRECTX } nt_convention;

enum { NT_DETAIL_AUTO = -99 };

/* The pixels of the tile whose zoom `detail` and `true_slope_zoom` speak of. */
enum { NT_STANDARD_TILE = 256 };

typedef enum {
    NT_PROJECTION_UNSET,
    NT_PROJECTION_MERCATOR,
    NT_PROJECTION_GEOGRAPHIC,
    NT_PROJECTION_CUBE,
    NT_PROJECTION_LOCAL,
} nt_projection_id;

/* The parameters from which a window's area follows. Unset, `centre` and `box` are NaN, and the
 * rest are 0. */
typedef struct {
    double centre[2], extent[2], box[4];
    double resolution; /* 0 once it is resolved */
    nt_projection_id projection;
    nt_face face;
} nt_view;

/* A request with every default resolved. It may be copied; its world belongs to the catalog. */
typedef struct {
    const nt_world *world; /* or NULL */
    nt_field field;
    nt_window window;
    nt_view view;
    int64_t detail; /* a zoom, or NT_DETAIL_AUTO */
    double width;
    nt_layer_id layer;
    char channels[NT_MAX_CHANNELS * (NT_MAX_NODE_NAME + 1)];
    nt_format_id format;
    int depth;
    double range[2];
    double elevation[2];
    double precision;
    double bump;
    nt_convention convention;
    double exaggeration; /* of the shading in hillshade and relief */
    char world_name[NT_WORLD_NAME_SIZE];
    char knobs[NT_KNOB_SETTINGS_SIZE];
    bool gzip; /* whether to compress the file: no parameter, but its receiver's choice */
    /* The rest say how the tile was asked for, and are no part of its identity. */
    double wavelength;
    uint64_t given;     /* a bit for each parameter */
    uint64_t effective; /* those that nt_spec_note_effect has noted */
    bool may_change;    /* a user's world without its current _rev: send it with no-cache */
} nt_spec;

typedef struct {
    nt_text name, value; /* with URL escapes already undone */
    nt_text spelling;    /* "name=value" as the URL had it, or empty if there was no URL */
} nt_argument;

/* The value of the first argument with this name that has one; or empty. */
nt_text nt_argument_value(const nt_argument *arguments, size_t count, const char *name);

/* The parameters of a tile, in the order of their documentation; NULL past the last. */
const nt_option *nt_parameter_at(size_t index);

/* What the operator allows. */
typedef struct {
    int64_t max_size;
    double max_work;          /* pixels times octaves */
    const char *pass_through; /* names, separated by spaces or commas */
    const nt_catalog *catalog;
    const nt_world **varied; /* see nt_catalog_vary */
    bool editing;            /* the page may save worlds */
} nt_limits;

/* The bytes of the largest image must fit a size_t. */
enum { NT_MAX_SIZE = SIZE_MAX > UINT32_MAX ? 16385 : 8193 };

/* A server's, unless it is told otherwise. */
#define NT_USUAL_MAX_SIZE 2049
#define NT_USUAL_MAX_WORK 268435456

/* The command line's: any size up to NT_MAX_SIZE, any amount of work, and no pass-through names. */
nt_limits nt_no_limits(const nt_catalog *catalog);

/* Checks each argument and how they combine. */
bool nt_spec_parse(nt_spec *spec, const nt_argument *arguments, size_t count,
                   const nt_limits *limits, nt_error *error);

/* What follows "/tiles/" in a URL: "{z}/{x}/{y}.png", "{z}/{x}/{y}@2x.png" or "{z}/{x}/{y}.mvt". */
typedef struct {
    nt_text z, x, y;
    bool doubled;
    nt_format_id format;
} nt_tile_path;

/* False if `text` has no such form. The numbers are not read yet. */
bool nt_tile_path_split(nt_text text, nt_tile_path *path);

/* Like nt_spec_parse. An argument that disagrees with the path is refused. */
bool nt_spec_parse_path(nt_spec *spec, const nt_tile_path *path, const nt_argument *arguments,
                        size_t count, const nt_limits *limits, nt_error *error);

/* The same two for Cesium's "{z}/{x}/{y}.terrain", which takes no notice of the image's parameters.
 */
bool nt_mesh_path_split(nt_text text, nt_tile_path *path);
bool nt_spec_parse_mesh_path(nt_spec *spec, const nt_tile_path *path, const nt_argument *arguments,
                             size_t count, const nt_limits *limits, nt_error *error);

/* Refuses a window, for a caller that deals in tiles or points. It needs only the arguments read.
 */
bool nt_spec_require_tiles(const nt_spec *spec, nt_error *error);

/* Checks the limits of work and precision, which cost more to check and which anything in a cache
 * has passed. A spec must pass before it is rendered. */
bool nt_spec_admit(const nt_spec *spec, const nt_limits *limits, nt_error *error);

/* The pixels times octaves of one that has passed, with cellular ones weighted by their cost. */
double nt_spec_work(const nt_spec *spec);

enum { NT_QUERY_SIZE = 3840 };

/* The canonical query, which is the tile's identity. Returns its length. */
size_t nt_spec_query(const nt_spec *spec, char query[NT_QUERY_SIZE]);

/* The same without z, x and y: the identity of a whole pyramid. It may be empty. */
size_t nt_spec_pyramid_query(const nt_spec *spec, char query[NT_QUERY_SIZE]);

/* Whether the arguments gave the parameter `name` a value. */
bool nt_spec_was_given(const nt_spec *spec, const char *name);

/* Notes that a parameter matters, even if the pixels do not show it. */
void nt_spec_note_effect(nt_spec *spec, const char *name);

/* Calls `warn` with a sentence for each given parameter that has no effect on the pixels. */
void nt_spec_warn(const nt_spec *spec, void (*warn)(void *context, const char *warning),
                  void *context);

static inline const nt_layer *nt_spec_layer(const nt_spec *spec)
{
    return &nt_layers[spec->layer];
}

static inline const nt_format *nt_spec_format(const nt_spec *spec)
{
    return nt_format_of(spec->format);
}

nt_image_shape nt_spec_shape(const nt_spec *spec);

static inline nt_ground nt_spec_ground(const nt_spec *spec)
{
    return (nt_ground){spec->field.surface, spec->width};
}

/* Whether its heights and lengths are real metres. Plain noise needs a width for that. */
static inline bool nt_spec_is_to_scale(const nt_spec *spec)
{
    return spec->world != NULL || spec->width != NT_EQUATOR_METRES;
}

/* The length of a pixel on the ground, down the image at its middle. */
double nt_spec_metres_per_pixel(const nt_spec *spec);

/* The metres across (axis 0) or down the image, at the scale of its middle. */
double nt_spec_extent(const nt_spec *spec, int axis);

/* The spec with the height in place of any channels. */
nt_spec nt_spec_of_heights(const nt_spec *spec);

/* The height that stands for an elevation. */
static inline float nt_height_at(const nt_spec *spec, double metres)
{
    return (float)((metres - spec->elevation[0]) / (spec->elevation[1] - spec->elevation[0]));
}

/* The elevation that a height stands for. */
static inline double nt_metres_at(const nt_spec *spec, double height)
{
    return spec->elevation[0] + height * (spec->elevation[1] - spec->elevation[0]);
}

#endif
