/* `noisetile site`. The page's site.js reads what this writes. */
#include "base/file.h"
#include "batch.h"
#include "commands.h"
#include "export/draft.h"
#include "format/tiff/memory_file.h"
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
#define MARK "noisetile_site" /* its first key, since other programs write that name too */
#define TILE_PIXELS "512"     /* as in the page's style.js */

enum { LAST_READY_ZOOM = 1 }; /* the next would add 4 MB */
enum {
    NAME_SIZE = 64,
    READY_TILES = ((4 << 2 * LAST_READY_ZOOM) - 1) / 3,
    MOST_MANIFEST_BYTES = 16 << 20
};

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

static bool holds_site(const char *folder)
{
    char path[NT_PATH_SIZE];
    nt_bytes text = {0};
    const bool is_marked = nt_read_regular_file(nt_path_in(folder, MANIFEST, path),
                                                MOST_MANIFEST_BYTES, &text, &(nt_error){0}) &&
                           memmem(text.data, text.size, "\"" MARK "\"", sizeof MARK + 1) != NULL;
    free(text.data);
    return is_marked;
}

/* Hidden files do not count, so that a site can go into a new repository. */
static bool check_folder(const char *folder, nt_error *error)
{
    if (*folder == '\0' || strcmp(folder, "-") == 0) {
        return nt_refuse(error, "output", "name the site's folder, as in -o site/");
    }
    nt_listing listing = {0};
    const int count = scandir(folder, &listing.files, is_visible, NULL);
    listing.count = count > 0 ? (size_t)count : 0;
    nt_listing_clear(&listing);
    return count <= 0 || holds_site(folder) ||
           nt_refuse(error, "output",
                     "%s has files, but no " MANIFEST
                     " from noisetile; name a new folder, or an earlier site",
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

/* The module has only the codecs of config/wasm/tiffconf.h. */
static bool check_compression(nt_bytes file, nt_error *error)
{
    nt_memory_file memory = {.contents = {.data = file.data, .size = file.size},
                             .is_borrowed = true};
    nt_tiff_silence();
    TIFF *tiff = nt_tiff_open_in_memory(&memory, "r");
    uint16_t codec = COMPRESSION_NONE;
    if (tiff != NULL) {
        TIFFGetField(tiff, TIFFTAG_COMPRESSION, &codec);
        TIFFCleanup(tiff);
    }
    return codec == COMPRESSION_NONE || codec == COMPRESSION_LZW || codec == COMPRESSION_PACKBITS ||
           codec == COMPRESSION_DEFLATE || codec == COMPRESSION_ADOBE_DEFLATE ||
           nt_refuse(error, NULL,
                     "a site cannot read this TIFF's compression; convert it with "
                     "gdal_translate -co COMPRESS=DEFLATE");
}

/* Files are stored by number, since hosts hide some names and garble others. */
static const char *stored_name(int number, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, "world/%d.bin", number);
    return name;
}

static bool lists(nt_json names, const char *name)
{
    const cJSON *other = NULL;
    cJSON_ArrayForEach(other, names.item)
    {
        if (strcmp(other->valuestring, name) == 0) {
            return true;
        }
    }
    return false;
}

/* One that is not there is a built-in base. */
static bool list_world_file(const nt_batch *batch, const char *name, nt_json names, nt_error *error)
{
    char path[NT_PATH_SIZE];
    nt_bytes file = {0};
    if (access(nt_path_in(nt_worlds_folder(&batch->flags.settings), name, path), F_OK) != 0 ||
        lists(names, name)) {
        return true;
    }
    const bool ok = nt_read_regular_file(path, NT_MAX_PICTURE_FILE_SIZE, &file, error) &&
                    check_compression(file, error);
    free(file.data);
    nt_put_string(names, NULL, name);
    return ok || nt_fail_in_file(error, path);
}

static bool list_world(const nt_batch *batch, const nt_world *world, nt_json names, nt_error *error)
{
    const nt_text others = nt_catalog_picture_names(batch->catalog);
    bool ok = world->built_in || list_world_file(batch, world->file, names, error);
    for (size_t at = 0; ok && at < others.size; at += strlen(others.data + at) + 1) {
        ok = list_world_file(batch, others.data + at, names, error);
    }
    return ok;
}

/* It also removes those of an earlier site, which would otherwise stay public. */
static bool copy_world(const nt_batch *batch, nt_json names, nt_error *error)
{
    char path[NT_PATH_SIZE];
    char stored[NAME_SIZE];
    int number = 0;
    const cJSON *name = NULL;
    cJSON_ArrayForEach(name, names.item)
    {
        nt_bytes file;
        nt_path_in(nt_worlds_folder(&batch->flags.settings), name->valuestring, path);
        if (!nt_read_regular_file(path, NT_MAX_PICTURE_FILE_SIZE, &file, error) ||
            !write_made(batch, stored_name(number++, stored), file, error)) {
            return false;
        }
    }
    while (unlink(nt_path_in(batch->flags.output, stored_name(number, stored), path)) == 0) {
        number++;
    }
    return true;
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
    nt_put_number(root, MARK, 1);
    nt_put_number(root, "last_ready_zoom", LAST_READY_ZOOM);
    put_parameters(nt_put_array(root, "parameters"), &map->limits);
    nt_json files = nt_put_array(root, "files");
    nt_bytes text;
    if (!put_document(root, "tileset", map, error) ||
        !put_document(root, "catalog", &worlds, error) ||
        !list_world(batch, map->spec.world, files, error) ||
        !(failed || copy_world(batch, files, error))) {
        cJSON_Delete(root.item);
        return false;
    }
    return nt_json_finish(root, &text, error) && write_made(batch, MANIFEST, text, error);
}

/* ---- The first zooms ---- */

/* They are numbered zoom by zoom. */
static nt_window ready_window(nt_window window, int number)
{
    for (window.z = 0; number >= 1 << 2 * window.z; window.z++) {
        number -= 1 << 2 * window.z;
    }
    window.x = number >> window.z;
    window.y = number % (1 << window.z);
    return window;
}

static bool render_tiles(const nt_batch *batch, nt_spec spec, nt_bytes tiles[READY_TILES],
                         nt_error *error)
{
    nt_renderer *renderer = nt_batch_renderer(batch, error);
    if (renderer == NULL) {
        return false;
    }
    const nt_limits limits = nt_no_limits(batch->catalog);
    bool ok = true;
    for (int i = 0; ok && i < READY_TILES; i++) {
        spec.window = ready_window(spec.window, i);
        ok = nt_spec_admit(&spec, &limits, error) &&
             nt_render_tile(renderer, &spec, &tiles[i], error);
    }
    nt_renderer_destroy(renderer);
    return ok;
}

static const char *tile_name(nt_window tile, const char *ending, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, "tiles/%d/%d/%d.%s", (int)tile.z, (int)tile.x, (int)tile.y, ending);
    return name;
}

/* An earlier site's may have the other ending. */
static bool write_tiles(const nt_batch *batch, const nt_spec *spec,
                        const nt_bytes tiles[READY_TILES], nt_error *error)
{
    const char *folder = batch->flags.output;
    const bool has_pixels = nt_spec_layer(spec)->yields == NT_PIXELS;
    bool ok = true;
    for (int i = 0; ok && i < READY_TILES; i++) {
        char path[NT_PATH_SIZE];
        char name[NAME_SIZE];
        const nt_window tile = ready_window(spec->window, i);
        unlink(nt_path_in(folder, tile_name(tile, has_pixels ? "mvt" : "png", name), path));
        ok = write_file(folder, tile_name(tile, nt_spec_format(spec)->name, name),
                        (nt_text){(char *)tiles[i].data, tiles[i].size}, error);
    }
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
    nt_bytes ready[READY_TILES] = {0};
    /* All that is slow, or may be refused, comes before the first file is written. */
    const bool ok = read_maps(batch, &map, &tiles, error) && check_folder(folder, error) &&
                    render_tiles(batch, tiles.spec, ready, error) &&
                    write_manifest(batch, &map, error) &&
                    write_tiles(batch, &tiles.spec, ready, error) &&
                    nt_web_write_site(write_file, folder, error);
    for (int i = 0; i < READY_TILES; i++) {
        free(ready[i].data);
    }
    if (ok) {
        nt_batch_say(batch, "Wrote %s, for any static host. To try it, run this there:", folder);
        nt_batch_say(batch, "python3 -m http.server");
    }
    return ok;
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
