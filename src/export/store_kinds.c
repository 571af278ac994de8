/* The table of kinds of store, and choosing one by its path. */
#include "store.h"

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
        nt_spec_format(&spec)->is_compressible && !is_named_by(&nt_folder_store, request->path);
    return spec;
}

static bool check_format(const nt_tile_store_kind *kind, const nt_spec *spec, nt_error *error)
{
    const nt_format *format = nt_format_of(spec->format);
    return !kind->ending || format->suits_maps ||
           nt_refuse(error, "format", "%s cannot hold format=%s; export to a FOLDER/ instead",
                     kind->name, format->name);
}

static bool check_part(const nt_export *request, nt_error *error)
{
    const nt_format *format = nt_format_of(request->spec.format);
    if (!format->suits_maps) {
        return nt_refuse(error, "format", "--shard writes MBTiles, which cannot hold format=%s",
                         format->name);
    }
    return is_named_by(&nt_mbtiles_store, request->path) ||
           nt_refuse(error, "output",
                     "with --shard, -o must name a FILE.mbtiles; `noisetile merge` makes PMTiles "
                     "or MBTiles of those parts");
}

bool nt_tile_store_open(nt_tile_store *store, const nt_export *request, bool writing,
                        nt_error *error)
{
    *store = (nt_tile_store){0};
    if (request->shard.count > 0 && !check_part(request, error)) {
        return false;
    }
    const nt_tile_store_kind *kind = nt_tile_store_kind_of(request->path, error);
    return kind && check_format(kind, &request->spec, error) &&
           nt_tile_store_open_as(store, kind, request, writing, error);
}
