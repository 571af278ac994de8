/* libnoisetile: the terrain of a noisetile server, inside your own program.
 *
 * A query is the part of a URL after its "?", such as "world=terra&seed=7", with the server's names
 * and meanings. NULL is an empty one. A call's query is added to its terrain's, and wins wherever
 * both name a parameter. The call then gives the same bits as the server does for that query.
 *
 * Any number of threads may use one terrain at once. The library starts no threads, opens no files,
 * prints nothing, and ignores the locale and the floating-point mode. */
#ifndef NOISETILE_H
#define NOISETILE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* That of the library in use, as "1.2.3". */
const char *noisetile_version(void);

/* ---- Errors ---- */

/* A later version may add more. All but the first are failures. */
typedef enum noisetile_status {
    NOISETILE_OK = 0,
    NOISETILE_BAD_INPUT = 1, /* something wrong was asked for, or something past a limit */
    NOISETILE_NO_MEMORY = 2
} noisetile_status;

/* A call that fails fills this, unless it was given NULL. Its terrain stays usable. */
typedef struct noisetile_error {
    noisetile_status status;
    char parameter[64]; /* the one at fault, or empty */
    char message[512];  /* the cause and what is allowed: one line of UTF-8 */
} noisetile_error;

/* ---- Terrains ---- */

typedef struct noisetile_terrain noisetile_terrain;

/* Opens plain noise, or the built-in world that `world` names; NULL on failure. No call may change
 * `world` or `knobs`. The query may also have `drainage_mb`, the MiB of solved rivers to keep. */
noisetile_terrain *noisetile_open(const char *query, noisetile_error *error);

/* The bytes of a file that a world names: a picture, its features, or its base as NAME.json. */
typedef struct noisetile_picture {
    const char *name;
    const void *png; /* whatever its format */
    size_t size;
} noisetile_picture;

/* The same for the text of a world file. It keeps no pointer to any argument. */
noisetile_terrain *noisetile_open_world(const char *query, const char *json, size_t json_size,
                                        const noisetile_picture *pictures, size_t picture_count,
                                        noisetile_error *error);

/* Frees a terrain that no call is using, or ignores NULL. */
void noisetile_close(noisetile_terrain *terrain);

/* ---- Tiles and windows, as from /tile ---- */

/* Rows are packed, top first, with their channels interleaved. */
typedef struct noisetile_shape {
    size_t width, height; /* in pixels */
    size_t channels;
    size_t depth;     /* the bits of a sample: 8 for uint8_t, 16 for uint16_t, 32 for float */
    size_t size;      /* the bytes of the whole image */
    double extent[2]; /* the metres across it and down it, at the scale of its middle */
} noisetile_shape;

/* The shape of what noisetile_fill writes for this query. It samples nothing. */
noisetile_status noisetile_shape_of(noisetile_terrain *terrain, const char *query,
                                    noisetile_shape *shape, noisetile_error *error);

/* Writes bare samples, whatever `format` says. `size` is the bytes of room at `pixels`. */
noisetile_status noisetile_fill(noisetile_terrain *terrain, const char *query, void *pixels,
                                size_t size, noisetile_error *error);

/* Makes a file, which is a PNG unless `format` says otherwise. On failure `*file` is NULL. */
noisetile_status noisetile_encode(noisetile_terrain *terrain, const char *query, void **file,
                                  size_t *size, noisetile_error *error);

/* Frees such a file, or ignores NULL. */
void noisetile_free(void *file);

/* ---- Scattered places, as from /points ---- */

/* `places` has two numbers for each of `count`: x and y in metres on the plane, and longitude and
 * latitude in degrees on the sphere. For each place, whichever of these are not NULL get:
 *
 *   elevations  one number, in metres
 *   gradients   two: the rise in a metre to the east, and in a metre to the south
 *   channels    the value of each node that the parameter `channels` names */
noisetile_status noisetile_sample(noisetile_terrain *terrain, const char *query,
                                  const double *places, size_t count, double *elevations,
                                  double *gradients, double *channels, noisetile_error *error);

/* ---- Trees and boulders, as from /scatter ---- */

typedef struct noisetile_thing {
    double place[2];  /* as for noisetile_sample */
    double elevation; /* of the ground, in metres */
    double size;      /* in metres across */
    char kind[32];    /* the name of its entry in the cover */
} noisetile_thing;

/* Lists those in a tile or window, for noisetile_free. With none, or on failure, `*things` is NULL
 * and `*count` is 0. */
noisetile_status noisetile_scatter(noisetile_terrain *terrain, const char *query,
                                   noisetile_thing **things, size_t *count, noisetile_error *error);

/* ---- Named places, shaders and other documents ---- */

/* Makes the text that the server has at `route`: "/gazetteer", "/meta", "/point" or "/shader". It
 * ends in a NUL, and is for noisetile_free. On failure `*text` is NULL. */
noisetile_status noisetile_describe(noisetile_terrain *terrain, const char *route,
                                    const char *query, char **text, noisetile_error *error);

#ifdef __cplusplus
}
#endif

#endif
