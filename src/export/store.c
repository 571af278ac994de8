#include "store.h"

#include "base/number.h"
#include "request/spec_steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A canonical query ends with its world's revision, which is no parameter. Cuts that off. */
static const char *take_revision(char *query)
{
    char *revision = strstr(query, "&" NT_REVISION_NAME "=");
    if (!revision) {
        return "";
    }
    *revision = '\0';
    return revision + 1;
}

static bool names_world(const char *query, const nt_world *world)
{
    const char *pair = strstr(query, "world=");
    const char *name = pair ? pair + strlen("world=") : "";
    return world && nt_text_is((nt_text){name, strcspn(name, "&")}, world->name);
}

const char *nt_or_defaults(const char *query)
{
    return query[0] ? query : "the defaults";
}

static bool check_identity(const nt_metadata *found, const nt_export *request, nt_error *error)
{
    char old[NT_QUERY_SIZE], query[NT_QUERY_SIZE];
    nt_spec_pyramid_query(&request->spec, query);
    if (!found->exists || strcmp(found->query, query) == 0) {
        return true;
    }
    snprintf(old, sizeof old, "%s", found->query);
    const bool is_revised = strcmp(take_revision(old), take_revision(query)) != 0;
    if (is_revised && names_world(old, request->spec.world)) {
        return nt_refuse(error, NULL,
                         "the world %s has changed since %s was made, so new tiles would not join "
                         "the old ones: export somewhere else, or delete it first",
                         request->spec.world->name, request->path);
    }
    return nt_refuse(error, NULL,
                     "%s was made with other parameters (%s, not %s): repeat those, or export "
                     "somewhere else",
                     request->path, nt_or_defaults(old), nt_or_defaults(query));
}

const char *nt_shard_flags(const nt_export *request, char flags[NT_SHARD_FLAGS_SIZE])
{
    const nt_pyramid *pyramid = &request->pyramid;
    const double *sides = pyramid->bounds;
    flags[0] = '\0';
    if (request->shard.count > 0) {
        snprintf(flags, NT_SHARD_FLAGS_SIZE, "--shard %d/%d --zoom %d-%d --bbox %s,%s,%s,%s",
                 request->shard.index, request->shard.count, pyramid->min_zoom, pyramid->max_zoom,
                 NT_NUMBER(sides[0]), NT_NUMBER(sides[1]), NT_NUMBER(sides[2]),
                 NT_NUMBER(sides[3]));
    }
    return flags;
}

/* A part cannot be extended, since other zooms or bounds would be split in another way. */
static bool check_shard(const nt_metadata *found, const nt_export *request, nt_error *error)
{
    char flags[NT_SHARD_FLAGS_SIZE];
    return !found->exists || strcmp(found->shard, nt_shard_flags(request, flags)) == 0 ||
           nt_refuse(error, NULL, "%s was made %s%s: repeat that, or export somewhere else",
                     request->path, *found->shard ? "with " : "without --shard", found->shard);
}

bool nt_tile_store_open_as(nt_tile_store *store, const nt_tile_store_kind *kind,
                           const nt_export *request, bool writing, nt_error *error)
{
    *store = (nt_tile_store){.kind = kind, .found = NT_NO_METADATA};
    store->state = calloc(1, store->kind->size);
    if (!store->state) {
        return nt_fail_memory(error);
    }
    return store->kind->open(store->state, request, writing, &store->found, error) &&
           check_identity(&store->found, request, error) &&
           check_shard(&store->found, request, error);
}

void nt_tile_store_close(nt_tile_store *store)
{
    if (store->state) {
        store->kind->close(store->state);
        free(store->state);
    }
}
