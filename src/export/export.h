/* Terrain to files: one large image, or a pyramid of tiles. Neither a kill nor a full disk leaves
 * a half-written image or tile under its name, or damages what was there. */
#ifndef NOISETILE_EXPORT_EXPORT_H
#define NOISETILE_EXPORT_EXPORT_H

#include "describe/describe.h"

#include <limits.h>

typedef struct {
    uint64_t done, total; /* bands or tiles */
    uint64_t skipped;     /* of those done, the ones that were there already */
} nt_progress;

/* How an export runs, and how it is watched and stopped. */
typedef struct {
    size_t threads;
    nt_isa isa;
    size_t sheet_memory; /* for the river lattices that they share; 0 to suit the threads */
    const atomic_bool *cancelled; /* or NULL */
    /* Called on the caller's thread, several times a second and once at the end; or NULL. */
    void (*report)(void *context, const nt_progress *progress);
    void (*warn)(void *context, const char *warning); /* on the same thread; or NULL */
    void *context;
} nt_run_options;

/* Writes the spec's tile to `path`, or to standard output if that is NULL. The memory used has a
 * bound that holds for any size and any number of threads. */
bool nt_export_image(const nt_spec *spec, const char *path, const nt_run_options *options,
                     nt_height_stats *stats, nt_error *error);

/* The same for a file that one thread makes in memory. */
bool nt_export_whole(const nt_spec *spec, const char *path, const nt_run_options *options,
                     nt_error *error);

/* ---- Pyramids. Bounds whose west lies past their east cross the antimeridian. ---- */

enum { NT_MAX_EXPORT_ZOOM = 30 };

/* A folder's tiles, up to the dot before their format's name. */
#define NT_TILE_TEMPLATE "{z}/{x}/{y}"

enum { NT_MAX_SHARDS = 256, NT_SHARD_FLAGS_SIZE = 192 };

/* Which share of a pyramid, from 0. With a count of 0, all of it. */
typedef struct {
    int index, count;
} nt_shard;

typedef struct {
    nt_spec spec;
    /* Its `url` is where it will be hosted, and then NT_TILE_TEMPLATE with the format's ending.
     * NULL keeps the one that it has, or a relative one. */
    nt_pyramid pyramid;
    const char *path; /* its ending picks the kind of store */
    nt_text page;     /* HTML that shows it, once told its name; see nt_web_export_page */
    nt_shard shard;
} nt_export;

uint64_t nt_export_count(const nt_pyramid *pyramid);
uint64_t nt_export_shard_count(const nt_export *request); /* the tiles of its shard */

/* Renders a few tiles of each zoom. Refuses a zoom that the field cannot reach. */
bool nt_export_estimate(const nt_export *request, const nt_run_options *options, double *bytes,
                        nt_error *error);

/* Refuses such a zoom without rendering. */
bool nt_export_check_zoom(const nt_export *request, nt_error *error);

/* Writes nothing. Refuses an output that nt_export_pyramid would, and warns of one that clients
 * will have trouble with. */
bool nt_export_check(const nt_export *request, const nt_run_options *options, nt_error *error);

/* Adds the tiles that the output lacks, and makes its metadata true of all that it then holds.
 * Refuses an output that was made with other parameters. */
bool nt_export_pyramid(const nt_export *request, const nt_run_options *options, nt_error *error);

/* Where that leaves the export's MapLibre style, and its page. False if it has none. */
bool nt_export_style_path(const nt_export *request, char path[PATH_MAX]);
bool nt_export_page_path(const nt_export *request, char path[PATH_MAX]);

/* ---- Parts: the MBTiles files that shards write ---- */

/* What a part says of the export that wrote it. */
typedef struct {
    char query[NT_QUERY_SIZE];
    char flags[NT_SHARD_FLAGS_SIZE]; /* as "--shard 2/3 --zoom 0-7 --bbox -90,30,-60,50" */
} nt_part_label;

bool nt_export_read_label(const char *path, nt_part_label *label, nt_error *error);

typedef struct {
    const char *const *paths;
    size_t count;
    nt_shard first; /* as the first one's label has it */
} nt_part_list;

/* Like nt_export_pyramid, with the tiles of the parts. The request is for the whole of the job that
 * the first one's label names. Writes nothing unless every part is there and finished. */
bool nt_export_merge(const nt_export *request, const nt_part_list *parts,
                     const nt_run_options *options, nt_error *error);

#endif
