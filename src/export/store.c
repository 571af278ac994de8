#include "store.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const nt_tile_store_kind *const kinds[] = {&nt_mbtiles_store, &nt_pmtiles_store,
                                                  &nt_folder_store};

/* A new name with an ending, as world.tif, was not meant for a folder. */
static bool is_named_by(const nt_tile_store_kind *kind, const char *path)
{
    const char *ending = strrchr(basename(path), '.');
    if (kind->ending) {
        return ending && strcasecmp(ending, kind->ending) == 0;
    }
    struct stat existing;
    return (*path && strcmp(path, "-") != 0 && !ending) ||
           (stat(path, &existing) == 0 && S_ISDIR(existing.st_mode));
}

const nt_tile_store_kind *nt_tile_store_kind_of(const char *path, nt_error *error)
{
    char choices[128];
    nt_writer writer = nt_writer_on(choices, sizeof choices);
    for (size_t i = 0; i < NT_COUNT(kinds); i++) {
        if (is_named_by(kinds[i], path)) {
            return kinds[i];
        }
        nt_write(&writer, kinds[i]->ending ? "a FILE" : "or a FOLDER/ with its slash");
        nt_write(&writer, kinds[i]->ending ? kinds[i]->ending : "");
        nt_write(&writer, kinds[i]->ending ? ", " : "");
    }
    nt_refuse(error, "output", "-o must name %s", choices);
    return NULL;
}

/* A folder's stay plain, since a static host would not tell clients that they are gzipped. */
nt_spec nt_stored_spec(const nt_export *request)
{
    nt_spec spec = request->spec;
    spec.gzip =
        nt_format_of(spec.format)->is_vector && !is_named_by(&nt_folder_store, request->path);
    return spec;
}

static const char *or_defaults(const char *query)
{
    return query[0] ? query : "the defaults";
}

static bool check_identity(const nt_metadata *found, const nt_export *request, nt_error *error)
{
    char query[NT_QUERY_SIZE];
    nt_spec_pyramid_query(&request->spec, query);
    return !found->exists || strcmp(found->query, query) == 0 ||
           nt_refuse(error, NULL,
                     "%s was made with other parameters (%s, not %s): repeat those, or export "
                     "somewhere else",
                     request->path, or_defaults(found->query), or_defaults(query));
}

static bool check_format(const nt_tile_store_kind *kind, const nt_spec *spec, nt_error *error)
{
    const nt_format *format = nt_format_of(spec->format);
    return !kind->ending || nt_format_suits_maps(format) ||
           nt_refuse(error, "format", "%s cannot hold format=%s; export to a FOLDER/ instead",
                     kind->name, format->name);
}

bool nt_tile_store_open(nt_tile_store *store, const nt_export *request, bool writing,
                        nt_error *error)
{
    *store = (nt_tile_store){0};
    const nt_tile_store_kind *kind = nt_tile_store_kind_of(request->path, error);
    return kind && check_format(kind, &request->spec, error) &&
           nt_tile_store_open_as(store, kind, request, writing, error);
}

bool nt_tile_store_open_as(nt_tile_store *store, const nt_tile_store_kind *kind,
                           const nt_export *request, bool writing, nt_error *error)
{
    *store = (nt_tile_store){
        .kind = kind,
        .found.extent = {.pyramid.bounds = {NAN, NAN, NAN, NAN}, .center = {NAN, NAN, NAN}},
    };
    store->state = calloc(1, store->kind->size);
    if (!store->state) {
        return nt_fail_memory(error);
    }
    return store->kind->open(store->state, request, writing, &store->found, error) &&
           check_identity(&store->found, request, error);
}

void nt_tile_store_close(nt_tile_store *store)
{
    if (store->state) {
        store->kind->close(store->state);
        free(store->state);
    }
}
