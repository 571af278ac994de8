/* What folders and MBTiles files share. */
#ifndef NOISETILE_EXPORT_PYRAMID_H
#define NOISETILE_EXPORT_PYRAMID_H

#include "export.h"

/* Where the tiles go. Any thread may call either function. */
typedef struct {
    bool (*has)(void *context, const nt_window *tile);
    bool (*put)(void *context, const nt_window *tile, nt_bytes png, nt_error *error);
    void *context;
} nt_store;

/* Renders every tile that the store lacks, lowest zoom first. */
bool nt_pyramid_fill(const nt_spec *spec, const nt_pyramid *pyramid, const nt_store *store,
                     const nt_run_options *options, nt_error *error);

/* The pyramid as metadata must state it, with bounds that do not cross the antimeridian. */
nt_pyramid nt_pyramid_unwrapped(const nt_pyramid *pyramid);

/* Widens `stated` to take in an `earlier` export at `path`, unless that has another identity:
 * `query` is what nt_spec_pyramid_query gave for it. */
bool nt_pyramid_join(nt_pyramid *stated, const nt_spec *spec, const nt_pyramid *earlier,
                     const char *query, const char *path, nt_error *error);

#endif
