/* Opening and closing a terrain. */
#include "base/buffer.h"
#include "call.h"
#include "request/spec_steps.h"
#include "terrain.h"

#include <stdlib.h>
#include <string.h>

/* ---- A world from the caller's memory ---- */

typedef struct {
    nt_text json;
    const noisetile_picture *pictures;
    size_t picture_count;
} world_file;

static bool find_picture(void *context, const char *name, nt_bytes *png, nt_error *error)
{
    const world_file *file = context;
    for (size_t i = 0; file->pictures != NULL && i < file->picture_count; i++) {
        const noisetile_picture *picture = &file->pictures[i];
        if (picture->name != NULL && strcmp(picture->name, name) == 0) {
            return nt_require(picture->png, "the picture", error) &&
                   nt_copy_bytes(picture->png, picture->size, png, error);
        }
    }
    return nt_refuse(error, NULL, "no picture of this name was given");
}

static bool turn_knobs(noisetile_terrain *terrain, nt_error *error)
{
    const nt_target *query = &terrain->query;
    nt_knobs knobs = terrain->own_world.knobs;
    if (!nt_knobs_turn(&knobs, nt_argument_value(query->arguments, query->count, "knobs"), error)) {
        return false;
    }
    terrain->world = knobs.settings[0] != '\0' ? &terrain->variation : &terrain->own_world;
    return knobs.settings[0] == '\0' ||
           nt_world_vary(&terrain->variation, &terrain->own_world, &knobs, error);
}

/* It takes any name that the query gives it, so that a server's own query will do. */
static bool read_own_world(noisetile_terrain *terrain, world_file *file, nt_error *error)
{
    if (file->json.size > NT_MAX_WORLD_FILE_SIZE) {
        return nt_refuse(error, NULL, "a world may have at most %d bytes", NT_MAX_WORLD_FILE_SIZE);
    }
    nt_bytes json;
    if (!nt_require(file->json.data, "the world's text", error) ||
        !nt_copy_bytes(file->json.data, file->json.size, &json, error)) {
        return false;
    }
    const nt_text name = nt_argument_value(terrain->query.arguments, terrain->query.count, "world");
    const nt_picture_source pictures = {find_picture, file};
    const bool ok = nt_world_parse_with(&terrain->own_world, NT_QUOTE(name),
                                        (nt_text){(char *)json.data, json.size}, &pictures, error);
    free(json.data);
    return ok ? turn_knobs(terrain, error) : nt_fail_in_file(error, "the world");
}

/* ---- The terrain ---- */

static bool find_built_in_world(noisetile_terrain *terrain, nt_error *error)
{
    const nt_target *query = &terrain->query;
    if (nt_argument_value(query->arguments, query->count, "world").size == 0) {
        return true;
    }
    terrain->built_in_worlds = nt_catalog_load(NULL, error);
    const nt_limits limits = nt_no_limits(terrain->built_in_worlds);
    nt_spec spec;
    if (limits.catalog == NULL ||
        !nt_spec_begin(&spec, query->arguments, query->count, &limits, error)) {
        return false;
    }
    terrain->world = spec.world;
    return true;
}

/* It is no parameter, so it leaves the query. */
static bool take_drainage_mb(nt_target *query, int64_t *mebibytes, nt_error *error)
{
    static const nt_option option = {"drainage_mb", .kind = NT_OPTION_INTEGER,
                                     .max = SIZE_MAX > UINT32_MAX ? 1 << 14 : 1 << 10,
                                     .fallback = "256"};
    nt_option_set_defaults(&option, 1, mebibytes);
    size_t kept = 0;
    for (size_t i = 0; i < query->count; i++) {
        const nt_argument argument = query->arguments[i];
        if (nt_option_find(&option, 1, argument.name, NULL, NULL) == NULL) {
            query->arguments[kept++] = argument;
        } else if (!nt_option_parse(&option, argument.value, mebibytes, error)) {
            return false;
        }
    }
    query->count = kept;
    return true;
}

static bool set_up(noisetile_terrain *terrain, const char *query, world_file *file, nt_error *error)
{
    int64_t drainage_mb;
    nt_spec spec;
    if (!nt_split_query(&terrain->query, query, error) ||
        !take_drainage_mb(&terrain->query, &drainage_mb, error) ||
        !(file != NULL ? read_own_world(terrain, file, error)
                       : find_built_in_world(terrain, error)) ||
        !nt_terrain_spec(terrain, NULL, NT_FOR_PIXELS, &spec, error)) {
        return false;
    }
    terrain->renderers = nt_renderers_create((size_t)drainage_mb << 20, error);
    return terrain->renderers != NULL;
}

static noisetile_terrain *open_terrain(const char *query, world_file *file, noisetile_error *error)
{
    NT_USE_DEFAULT_FLOATS();
    nt_error cause;
    noisetile_terrain *terrain = calloc(1, sizeof *terrain);
    const bool ok = terrain != NULL ? set_up(terrain, query, file, &cause) : nt_fail_memory(&cause);
    if (nt_report(ok, &cause, error) != NOISETILE_OK) {
        noisetile_close(terrain);
        return NULL;
    }
    return terrain;
}

noisetile_terrain *noisetile_open(const char *query, noisetile_error *error)
{
    return open_terrain(query, NULL, error);
}

noisetile_terrain *noisetile_open_world(const char *query, const char *json, size_t json_size,
                                        const noisetile_picture *pictures, size_t picture_count,
                                        noisetile_error *error)
{
    return open_terrain(query, &(world_file){{json, json_size}, pictures, picture_count}, error);
}

void noisetile_close(noisetile_terrain *terrain)
{
    if (terrain != NULL) {
        nt_renderers_destroy(terrain->renderers);
        nt_catalog_release(terrain->built_in_worlds);
        nt_world_clear(&terrain->variation);
        nt_world_clear(&terrain->own_world);
        free(terrain);
    }
}
