/* Terrain to files: one large image, or a pyramid of tiles. Neither a kill nor a full disk leaves
 * a half-written image or tile under its name, or damages what was there. */
#ifndef NOISETILE_EXPORT_EXPORT_H
#define NOISETILE_EXPORT_EXPORT_H

#include "describe/describe.h"

typedef struct {
    uint64_t done, total; /* bands or tiles */
    uint64_t skipped;     /* of those done, the ones that were there already */
} nt_progress;

/* How an export runs, and how it is watched and stopped. */
typedef struct {
    size_t threads;
    nt_isa isa;
    const atomic_bool *cancelled; /* or NULL */
    /* Called on the caller's thread, several times a second and once at the end; or NULL. */
    void (*report)(void *context, const nt_progress *progress);
    void *context;
} nt_run_options;

/* Writes the spec's tile to `path`, or to standard output if that is NULL. The memory used has a
 * bound that holds for any size and any number of threads. */
bool nt_export_image(const nt_spec *spec, const char *path, const nt_run_options *options,
                     nt_height_stats *stats, nt_error *error);

/* ---- Pyramids. Bounds whose west lies past their east cross the antimeridian. ---- */

enum { NT_MAX_EXPORT_ZOOM = 30 };

uint64_t nt_export_count(const nt_pyramid *pyramid);

/* Renders a few tiles of each zoom. Refuses a zoom that the field cannot reach. */
bool nt_export_estimate(const nt_spec *spec, const nt_pyramid *pyramid,
                        const nt_run_options *options, double *bytes, nt_error *error);

/* Both add the tiles that `path` lacks, and refuse it if it was made with other parameters.
 * The pyramid's `url` matters to a folder only; NULL keeps the one it has, or a relative one. */
bool nt_export_folder(const nt_spec *spec, const nt_pyramid *pyramid, const char *path,
                      const nt_run_options *options, nt_error *error);
bool nt_export_mbtiles(const nt_spec *spec, const nt_pyramid *pyramid, const char *path,
                       const nt_run_options *options, nt_error *error);

#endif
