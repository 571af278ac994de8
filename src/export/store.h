/* Where a pyramid's tiles go. A kind of store is one file, and one row in store_kinds.c;
 * resuming, extending and what the metadata says are the same for all. */
#ifndef NOISETILE_EXPORT_STORE_H
#define NOISETILE_EXPORT_STORE_H

#include "export.h"

#include <math.h>

/* What a store says of its tiles. Numbers that it lacks are NAN. */
typedef struct {
    nt_pyramid pyramid;
    double center[3]; /* longitude, latitude and zoom */
    int full_zoom;    /* once measured: the deepest that has all the tiles of the bounds, or -1 */
} nt_extent;

/* What a store said when it was opened. Its zooms are not read, since its tiles tell them. */
typedef struct {
    bool exists;                     /* if not, the rest is left as it was */
    char query[NT_QUERY_SIZE];       /* the identity of its terrain, from nt_spec_pyramid_query */
    char shard[NT_SHARD_FLAGS_SIZE]; /* from nt_shard_flags */
    nt_extent extent;                /* its URL lasts until the store is written or closed */
} nt_metadata;

#define NT_NO_METADATA \
    ((nt_metadata){.extent = {.pyramid.bounds = {NAN, NAN, NAN, NAN}, .center = {NAN, NAN, NAN}}})

/* The flags that choose a shard's tiles, which are its identity; or nothing, for a whole export. */
const char *nt_shard_flags(const nt_export *request, char flags[NT_SHARD_FLAGS_SIZE]);

/* A query, for a message. */
const char *nt_or_defaults(const char *query);

typedef void nt_tile_visitor(void *context, const nt_window *tile);

/* Only `has` and `put` may be called by several threads at once. */
typedef struct {
    const char *ending; /* of the file's name; NULL for a folder */
    const char *name;   /* of the file's format */
    const char *scheme; /* that a style puts before its URL */
    bool is_hosted;     /* a web server serves it as it is, so it has a base URL and a page */
    size_t size;        /* of the record that the functions get as `store`, zeroed at first */

    /* Refuses another program's output. With `writing` it
     * creates and locks the store; without, it changes nothing. `close` follows even a failure. */
    bool (*open)(void *store, const nt_export *request, bool writing, nt_metadata *found,
                 nt_error *error);
    void (*close)(void *store);

    /* Warns of what will keep clients from showing the export. Or NULL. */
    void (*advise)(const nt_export *request, const nt_run_options *options);

    bool (*has)(void *store, const nt_window *tile); /* whole, that is */
    bool (*put)(void *store, const nt_window *tile, nt_bytes file, nt_error *error);

    /* Makes what was put permanent, and visits every tile. */
    bool (*list)(void *store, nt_tile_visitor *visit, void *context, nt_error *error);

    /* Keeps what the user has added. A NULL URL leaves the store's own. */
    bool (*write_metadata)(void *store, const nt_extent *extent, nt_error *error);

    /* Called once a run has put all its tiles, and written the metadata; or NULL. */
    bool (*finish)(void *store, const nt_extent *extent, const atomic_bool *cancelled,
                   nt_error *error);
} nt_tile_store_kind;

extern const nt_tile_store_kind nt_folder_store, nt_mbtiles_store, nt_pmtiles_store;

/* The kind that the path names, or NULL. */
const nt_tile_store_kind *nt_tile_store_kind_of(const char *path, nt_error *error);

typedef struct {
    const nt_tile_store_kind *kind;
    void *state;
    nt_metadata found;
} nt_tile_store;

/* The request's spec, with vector tiles gzipped if its kind of store keeps them so. */
nt_spec nt_stored_spec(const nt_export *request);

/* Opens the kind of store that the path names, and refuses one that holds other terrain.
 * nt_tile_store_close must follow, even a failure. */
bool nt_tile_store_open(nt_tile_store *store, const nt_export *request, bool writing,
                        nt_error *error);
bool nt_tile_store_open_as(nt_tile_store *store, const nt_tile_store_kind *kind,
                           const nt_export *request, bool writing, nt_error *error);
void nt_tile_store_close(nt_tile_store *store);

#endif
