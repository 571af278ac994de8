#include "parts.h"

#include "base/json.h"
#include "mbtiles.h"
#include "request/no_effect.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* ---- Opening ---- */

/* Refuses a part whose label is that of no shard of the request's job. */
static bool find_shard(const nt_export *request, const nt_metadata *found, const char *path,
                       const char *first_path, int *index, nt_error *error)
{
    nt_export shard = *request;
    char query[NT_QUERY_SIZE], flags[NT_SHARD_FLAGS_SIZE];
    nt_spec_pyramid_query(&request->spec, query);
    const bool is_same_terrain = strcmp(found->query, query) == 0;
    for (*index = 0; is_same_terrain && *index < request->shard.count; ++*index) {
        shard.shard.index = *index;
        if (strcmp(found->shard, nt_shard_flags(&shard, flags)) == 0) {
            return true;
        }
    }
    if (path == first_path && !is_same_terrain) {
        return nt_refuse(error, NULL,
                         "the world has changed since %s was made: merge it with the release and "
                         "the world files that made it",
                         path);
    }
    return nt_refuse(error, NULL, "%s is of another job than %s: it was made with %s, not %s", path,
                     first_path, is_same_terrain ? found->shard : nt_or_defaults(found->query),
                     is_same_terrain ? nt_shard_flags(request, flags) : nt_or_defaults(query));
}

static bool add_part(nt_parts *parts, const nt_export *request, const char *path,
                     const char *first_path, nt_error *error)
{
    nt_metadata found;
    int index = 0;
    void *file = nt_mbtiles_open_part(path, &found, error);
    if (file && find_shard(request, &found, path, first_path, &index, error) &&
        (!parts->files[index] ||
         nt_refuse(error, NULL, "%s and %s are both shard %d/%d", parts->paths[index], path, index,
                   request->shard.count))) {
        parts->files[index] = file;
        parts->paths[index] = path;
        return true;
    }
    nt_mbtiles_close_part(file);
    return false;
}

static void count_tile(void *count, const nt_window *tile)
{
    (void)tile;
    ++*(uint64_t *)count;
}

/* Names as many as fit, so that they can all be run again at once. */
static bool check_finished(const nt_parts *parts, nt_error *error)
{
    char faults[sizeof error->detail];
    nt_writer writer = nt_writer_on(faults, sizeof faults);
    uint64_t wanted[NT_MAX_SHARDS];
    nt_split_count(parts->split, wanted);
    const int count = parts->split.shard_count;
    int fault_count = 0;
    for (int i = 0; i < count; i++) {
        uint64_t held = 0;
        char fault[sizeof faults];
        if (!parts->files[i]) {
            snprintf(fault, sizeof fault, "%d/%d is missing", i, count);
        } else if (!nt_mbtiles_store.list(parts->files[i], count_tile, &held, error)) {
            return false;
        } else if (held < wanted[i]) {
            snprintf(fault, sizeof fault,
                     "%d/%d is unfinished (%s has %" PRIu64 " of %" PRIu64 " tiles)", i, count,
                     parts->paths[i], held, wanted[i]);
        } else {
            continue;
        }
        nt_write(&writer, fault_count++ > 0 ? ", " : "");
        nt_write(&writer, fault);
    }
    return fault_count == 0 || nt_refuse(error, NULL, "%d of %d shards must still be exported: %s",
                                         fault_count, count, faults);
}

bool nt_parts_open(nt_parts *parts, const nt_export *request, const nt_part_list *list,
                   nt_error *error)
{
    nt_export first = *request;
    first.shard = list->first;
    const nt_split split = nt_split_of(&request->pyramid, list->first.count);
    *parts = (nt_parts){.split = split, .zoom = split.min_zoom, .rest = split};
    for (size_t i = 0; i < list->count; i++) {
        if (!add_part(parts, &first, list->paths[i], list->paths[0], error)) {
            return false;
        }
    }
    return check_finished(parts, error);
}

void nt_parts_close(nt_parts *parts)
{
    for (int i = 0; i < parts->split.shard_count; i++) {
        nt_mbtiles_close_part(parts->files[i]);
    }
}

bool nt_export_read_label(const char *path, nt_part_label *label, nt_error *error)
{
    nt_metadata found;
    void *file = nt_mbtiles_open_part(path, &found, error);
    if (!file) {
        return false;
    }
    snprintf(label->query, sizeof label->query, "%s", found.query);
    snprintf(label->flags, sizeof label->flags, "%s", found.shard);
    nt_mbtiles_close_part(file);
    return true;
}

/* ---- Reading ---- */

bool nt_parts_complete_spec(const nt_parts *parts, nt_spec *spec, nt_error *error)
{
    char text[NT_QUERY_SIZE];
    nt_mbtiles_read_entry(parts->files[0], "parameters", text);
    cJSON *values = nt_json_parse(nt_text_of(text), error);
    if (!values) {
        return nt_fail_within(error, "the parameters in %s", parts->paths[0]);
    }
    const nt_option *option;
    for (size_t i = 0; (option = nt_parameter_at(i)); i++) {
        const cJSON *value = cJSON_GetObjectItem(values, option->name);
        if (value && nt_why_no_effect(option, spec)) {
            nt_option_read_json(option, value, spec,
                                &(nt_error){0}); /* or else the default stays */
        }
    }
    cJSON_Delete(values);
    return true;
}

/* Each zoom deals all the subtrees again, and walks them no deeper than itself. */
void *nt_parts_next(nt_parts *parts, nt_window *tile)
{
    nt_subtree *subtree = &parts->subtree;
    for (;;) {
        while (nt_subtree_next(&parts->split, subtree, tile)) {
            if (tile->z == parts->zoom) {
                return parts->files[subtree->shard];
            }
        }
        if (!nt_split_deal(&parts->rest, subtree)) {
            parts->rest = parts->split;
            parts->zoom++;
        } else if (subtree->tiles.deepest > parts->zoom) {
            subtree->tiles.deepest = parts->zoom;
        }
    }
}

static bool has_tile(void *store, const nt_window *tile)
{
    const nt_split *split = &((const nt_parts *)store)->split;
    return tile->z >= split->min_zoom && tile->z <= split->max_zoom &&
           nt_tile_range_count_under(&split->ranges[tile->z], tile) > 0;
}

static bool list_tiles(void *store, nt_tile_visitor *visit, void *context, nt_error *error)
{
    const nt_parts *parts = store;
    bool ok = true;
    for (int i = 0; ok && i < parts->split.shard_count; i++) {
        ok = nt_mbtiles_store.list(parts->files[i], visit, context, error);
    }
    return ok;
}

nt_tile_store nt_parts_as_store(nt_parts *parts)
{
    static const nt_tile_store_kind kind = {.has = has_tile, .list = list_tiles};
    return (nt_tile_store){&kind, parts, NT_NO_METADATA};
}
