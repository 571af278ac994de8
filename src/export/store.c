#include "store.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
