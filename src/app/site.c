/* `noisetile site`. The page's site.js reads what this writes. */
#include "base/file.h"
#include "batch.h"
#include "commands.h"
#include "export/draft.h"
#include "http/openapi/parameter.h"
#include "request/parameters.h"
#include "web/web.h"
#include "world/folder.h"
#include "world/picture/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MANIFEST "site.json"
#define TILE_PIXELS "512" /* as in the page's style.js */

enum { LAST_READY_ZOOM = 1 }; /* the next would add 4 MB */

static const nt_option flags[] = {
    {"output", "o", NT_BATCH_TEXT(output),
     .help = "The folder to write: a new or empty one, or an earlier site; also -o."},
    {"quiet", "q", NT_BATCH_SWITCH(quiet), .help = "Print only warnings and errors."},
};

/* ---- The folder ---- */

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Hidden files do not count, so that a site can go into a new repository. */
static bool check_folder(const char *folder, nt_error *error)
{
    if (*folder == '\0') {
        return nt_refuse(error, "output", "name the site's folder, as in -o site/");
    }
    char path[NT_PATH_SIZE];
    nt_listing listing = {0};
    const int count = scandir(folder, &listing.files, is_visible, NULL);
    listing.count = count > 0 ? (size_t)count : 0;
    nt_listing_clear(&listing);
    return count <= 0 || access(nt_path_in(folder, MANIFEST, path), F_OK) == 0 ||
           nt_refuse(error, "output",
                     "%s has files, but no " MANIFEST "; name a new folder, or an earlier site",
                     folder);
}

static bool write_file(const void *folder, const char *name, nt_text contents, nt_error *error)
{
    char path[NT_PATH_SIZE];
    nt_path_in(folder, name, path);
    return nt_make_parents(path, error) &&
           nt_save_file(path, (nt_bytes){(uint8_t *)contents.data, contents.size}, false, error);
}

/* Frees the bytes. */
static bool write_made(const nt_batch *batch, const char *name, nt_bytes made, nt_error *error)
{
    const bool ok =
        write_file(batch->flags.output, name, (nt_text){(char *)made.data, made.size}, error);
    free(made.data);
    return ok;
}

/* ---- The manifest ---- */

/* Files are stored by number, since hosts hide some names and garble others. One that is not there
 * is a built-in base. */
static bool copy_world_file(const nt_batch *batch, const char *name, nt_json names, nt_error *error)
{
    const char *folder = nt_worlds_folder(&batch->flags.settings);
    char path[NT_PATH_SIZE];
    nt_bytes file;
    if (access(nt_path_in(folder, name, path), F_OK) != 0) {
        return true;
    }
    if (!nt_read_regular_file(path, NT_MAX_PICTURE_FILE_SIZE, &file, error)) {
        return nt_fail_in_file(error, path);
    }
    snprintf(path, sizeof path, "world/%d.bin", cJSON_GetArraySize(names.item));
    nt_put_string(names, NULL, name);
    return write_made(batch, path, file, error);
}

static bool copy_world(const nt_batch *batch, const nt_world *world, nt_json names, nt_error *error)
{
    const nt_text others = nt_catalog_picture_names(batch->catalog);
    bool ok = world->built_in || copy_world_file(batch, world->file, names, error);
    for (size_t at = 0; ok && at < others.size; at += strlen(others.data + at) + 1) {
        ok = copy_world_file(batch, others.data + at, names, error);
    }
    return ok;
}

static bool put_document(nt_json root, const char *key, const nt_document_request *request,
                         nt_error *error)
{
    nt_bytes text;
    if (!nt_describe(request, NULL, &text, error)) {
        return false;
    }
    nt_put(root, key, cJSON_CreateRaw((char *)text.data));
    free(text.data);
    return true;
}

static void put_parameters(nt_json list, const nt_limits *limits)
{
    const nt_option *parameter;
    for (size_t i = 0; (parameter = nt_parameter_at(i)) != NULL; i++) {
        nt_put_parameter(nt_put_object(list, NULL), parameter, true, limits);
    }
}

/* It has all that the page needs for its first picture. */
static bool write_manifest(const nt_batch *batch, const nt_document_request *map, nt_error *error)
{
    const nt_document_request worlds = {&nt_worlds_document, .limits = map->limits};
    bool failed;
    nt_json root = nt_json_begin(&failed);
    nt_put_number(root, "last_ready_zoom", LAST_READY_ZOOM);
    put_parameters(nt_put_array(root, "parameters"), &map->limits);
    nt_bytes text;
    if (!put_document(root, "tileset", map, error) ||
        !put_document(root, "catalog", &worlds, error) ||
        !copy_world(batch, map->spec.world, nt_put_array(root, "files"), error)) {
        cJSON_Delete(root.item);
        return false;
    }
    return nt_json_finish(root, &text, error) && write_made(batch, MANIFEST, text, error);
}

/* ---- The first zooms ---- */

static bool write_tiles(const nt_batch *batch, nt_spec spec, nt_error *error)
{
    nt_renderer *renderer = nt_renderer_create(batch->options.isa);
    if (renderer == NULL) {
        return nt_fail_memory(error);
    }
    nt_renderer_solving(renderer)->cancelled = batch->options.cancelled;
    nt_renderer_solving(renderer)->hold_budget = NT_LEAST_HOLD_BUDGET;
    const nt_limits limits = nt_no_limits(batch->catalog);
    bool ok = true;
    for (int z = 0; z <= LAST_READY_ZOOM; z++) {
        for (int i = 0; ok && i < 1 << 2 * z; i++) {
            const int x = i >> z, y = i % (1 << z);
            char name[64];
            snprintf(name, sizeof name, "tiles/%d/%d/%d.%s", z, x, y, nt_spec_format(&spec)->name);
            spec.window.z = z, spec.window.x = x, spec.window.y = y;
            nt_bytes tile;
            ok = nt_spec_admit(&spec, &limits, error) &&
                 nt_render_tile(renderer, &spec, &tile, error) &&
                 write_made(batch, name, tile, error);
        }
    }
    nt_renderer_destroy(renderer);
    return ok;
}

/* ---- The command ---- */

static nt_argument argument_of(const char *name, const char *value)
{
    return (nt_argument){.name = nt_text_of(name), .value = nt_text_of(value)};
}

/* The map that the site opens with, and the same with the page's size of tile. */
static bool read_maps(nt_batch *batch, nt_document_request *map, nt_document_request *tiles,
                      nt_error *error)
{
    nt_argument arguments[NT_MAX_WORDS + 2];
    size_t count = nt_arguments_list(&batch->arguments, batch->command->foreign_names, arguments);
    if (nt_argument_value(arguments, count, "layer").size == 0) {
        const bool has_nodes = nt_argument_value(arguments, count, "channels").size > 0;
        arguments[count++] = argument_of("layer", has_nodes ? "channels" : "satellite");
    }
    const nt_limits limits = {NT_USUAL_MAX_SIZE, NT_USUAL_MAX_WORK, "", .catalog = batch->catalog};
    if (!nt_document_parse(map, &nt_tilejson_document, arguments, count, &limits, "site:", error)) {
        return nt_batch_mention_worlds(batch, error);
    }
    if (nt_spec_layer(&map->spec)->yields == NT_PIXELS) {
        arguments[count++] = argument_of("size", TILE_PIXELS);
    }
    return nt_document_parse(tiles, &nt_tilejson_document, arguments, count, &limits, "", error);
}

static bool run(nt_batch *batch, nt_error *error)
{
    if (!nt_web_has_wasm()) {
        return nt_fail(error, NT_FAULT_SYSTEM,
                       "a site needs WebAssembly, which this build lacks; run `make wasm` in "
                       "noisetile's source folder, and then build/noisetile has it");
    }
    if (nt_arguments_find(&batch->arguments, "world").size == 0) {
        return nt_refuse(error, "world", "a site shows one world; name it, as in world=tellus");
    }
    const char *folder = batch->flags.output;
    nt_document_request map, tiles = {0};
    if (!read_maps(batch, &map, &tiles, error) || !check_folder(folder, error) ||
        !write_manifest(batch, &map, error) || !write_tiles(batch, tiles.spec, error) ||
        !nt_web_write_site(write_file, folder, error)) {
        return false;
    }
    nt_batch_say(batch, "Wrote %s, for any static host. To try it, serve it:", folder);
    nt_batch_say(batch, "python3 -m http.server --directory '%s'", folder);
    return true;
}

static const nt_batch_command command = {
    .flags = flags,
    .flag_count = NT_COUNT(flags),
    .foreign_names = "z x y size format depth",
    .advice = "a site's map chooses its own tiles",
    .run = run,
};

int nt_site_command(int argc, char **argv)
{
    return nt_batch_main(&command, argc, argv);
}

void nt_site_help(void)
{
    puts("Usage: noisetile site [URL] world=NAME [NAME=VALUE...] -o FOLDER/\n\n"
         "Writes the map of one world for any static host. The visitor's browser\n"
         "renders it, down to the last zoom. The parameters, such as seed, knobs and\n"
         "layer, are what it opens with.\n");
    nt_batch_print_flags(&command);
}
