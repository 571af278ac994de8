#include "base/clock.h"
#include "base/number.h"
#include "batch.h"
#include "commands.h"
#include "geo/mercator.h"
#include "web/web.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { URL_SIZE = 2 * NT_BASE_URL_SIZE };

static const nt_option flags[] = {
    {"output", "o", NT_BATCH_TEXT(output),
     .help = "FILE.pmtiles, FILE.mbtiles, or a FOLDER/ for z/x/y.FORMAT files and their "
             "tile.json; also -o. A MapLibre style comes with it and, except for MBTiles, a page "
             "that shows it."},
    {"zoom", NT_BATCH_TEXT(zoom), .help = "The zooms to export, as 0-5, or one alone."},
    {"bbox", NT_BATCH_TEXT(bbox),
     .help = "West,south,east,north in degrees. A west past the east crosses the antimeridian. "
             "Without it, the whole map."},
    {"base_url", NT_BATCH_TEXT(base_url),
     .help = "Where a folder will be hosted, or the folder that a PMTiles file will lie in, as "
             "https://maps.example/terrain. The style needs it if another page than the export's "
             "own is to show it."},
    {"dry_run", NT_BATCH_SWITCH(dry_run),
     .help =
         "State the count of tiles and their estimated size, check the output, and write nothing."},
    {"quiet", "q", NT_BATCH_SWITCH(quiet), .help = "Print only warnings and errors."},
};

/* Reads numbers that `separator` divides. Returns how many, or 0 unless they are all of `text`. */
static size_t read_numbers(const char *text, char separator, double *numbers, size_t most)
{
    for (size_t count = 0; count < most; count++) {
        const char *end = strchrnul(text, separator);
        if (!nt_number_parse((nt_text){text, (size_t)(end - text)}, &numbers[count])) {
            return 0;
        }
        if (!*end) {
            return count + 1;
        }
        text = end + 1;
    }
    return 0;
}

static bool read_zoom(const char *text, nt_pyramid *pyramid, nt_error *error)
{
    double zooms[2] = {0};
    size_t count = read_numbers(text, '-', zooms, 2);
    double low = zooms[0];
    double high = zooms[count == 2];
    if (count == 0 || low != floor(low) || high != floor(high) || low > high ||
        high > NT_MAX_EXPORT_ZOOM) {
        return nt_refuse(error, "zoom",
                         "--zoom must give a zoom or a rising range, as 0-5, within 0-%d",
                         NT_MAX_EXPORT_ZOOM);
    }
    pyramid->min_zoom = (int)low;
    pyramid->max_zoom = (int)high;
    return true;
}

static bool read_bbox(const char *text, double sides[4], nt_error *error)
{
    if (read_numbers(*text ? text : "-180,-90,180,90", ',', sides, 4) != 4 ||
        fabs(sides[0]) > 180 || fabs(sides[2]) > 180 || sides[1] < -90 || sides[3] > 90 ||
        sides[1] > sides[3]) {
        return nt_refuse(error, "bbox",
                         "--bbox must be west,south,east,north, with longitudes from -180 to 180 "
                         "and rising latitudes from -90 to 90");
    }
    for (int side = 1; side < 4; side += 2) {
        sides[side] = fmax(-NT_MERCATOR_LATITUDE, fmin(sides[side], NT_MERCATOR_LATITUDE));
    }
    return true;
}

/* Drops what names a file in the folder, rather than the folder: people paste the URL that they
 * will give to a map. A browser's address bar escapes the braces. */
static size_t folder_length(const char *url)
{
    static const char *const files[] = {("/" NT_TILE_TEMPLATE), "/%7Bz%7D/%7Bx%7D/%7By%7D",
                                        "/tile.json", "/style.json", "/index.html"};
    const char *name = strrchr(url, '/');
    size_t length = name && strcasestr(name, ".pmtiles") ? (size_t)(name - url) : strlen(url);
    for (size_t i = 0; i < NT_COUNT(files); i++) {
        const char *file = strcasestr(url, files[i]);
        if (file && !strchr(file + strlen(files[i]), '/')) {
            length = (size_t)(file - url);
        }
    }
    while (length > 0 && url[length - 1] == '/') {
        length--;
    }
    return length;
}

/* Makes the URL of the tiles from that of their folder. */
static bool read_base_url(const char *base, const nt_spec *spec, char url[URL_SIZE],
                          nt_error *error)
{
    static const char scheme[] = "pmtiles://"; /* as a style has it, before the true one */
    base += strncasecmp(base, scheme, strlen(scheme)) == 0 ? strlen(scheme) : 0;
    snprintf(url, URL_SIZE, "%.*s", (int)folder_length(base), base);
    size_t length = strlen(url);
    if (strpbrk(base, "?# ") || strpbrk(url, "{}") || strcasestr(url, "%7B") ||
        nt_text_valid_length(nt_text_of(url)) != length) {
        return nt_refuse(error, "base-url",
                         "--base-url must be a folder's URL, without a query, spaces or braces");
    }
    if (!strstr(url, "://") && base[0] != '/' && base[0] != '.') {
        return nt_refuse(error, "base-url",
                         "--base-url must start with its scheme, as https://maps.example/terrain "
                         "does, or with / or ./ if it is relative");
    }
    snprintf(url + length, URL_SIZE - length, "/" NT_TILE_TEMPLATE ".%s",
             nt_format_of(spec->format)->name);
    return true;
}

static bool announce(const nt_batch *batch, const nt_export *request, nt_error *error)
{
    const nt_pyramid *pyramid = &request->pyramid;
    static const char *const units[] = {"kB", "MB", "GB", "TB", "PB", "EB"};
    double size;
    if (!nt_export_estimate(request, &batch->options, &size, error)) {
        return false;
    }
    size_t unit = 0;
    for (; (size /= 1000) >= 1000 && unit + 1 < NT_COUNT(units); unit++) {
    }
    uint64_t count = nt_export_count(pyramid);
    nt_batch_say(batch, "%" PRIu64 " tile%s at zoom %d-%d, about %.*f %s", count,
                 count == 1 ? "" : "s", pyramid->min_zoom, pyramid->max_zoom, size < 10, size,
                 units[unit]);
    return true;
}

static bool export_with_page(nt_export request, const nt_run_options *options, nt_error *error)
{
    nt_bytes page;
    if (!nt_web_export_page(&page, error)) {
        return false;
    }
    request.page = (nt_text){(char *)page.data, page.size};
    const bool ok = nt_export_pyramid(&request, options, error);
    free(page.data);
    return ok;
}

static bool write_pyramid(nt_batch *batch, const nt_export *request, nt_error *error)
{
    const nt_progress *progress = &batch->bar.latest;
    if (!export_with_page(*request, &batch->options, error)) {
        if (progress->total > 0) {
            nt_progress_bar_erase(&batch->bar);
            nt_batch_say(batch, "The export is unfinished. The same command resumes it.");
        }
        return false;
    }
    nt_batch_say(batch, "Wrote %s in %s: %" PRIu64 " new, %" PRIu64 " there already", request->path,
                 nt_duration_format(nt_now() - batch->bar.start, (char[NT_DURATION_SIZE]){0}),
                 progress->done - progress->skipped, progress->skipped);
    char path[PATH_MAX];
    if (nt_export_style_path(request, path)) {
        nt_batch_say(batch, "Its MapLibre style is %s", path);
    }
    if (nt_export_page_path(request, path)) {
        nt_batch_say(batch, "Its page, for any static host, is %s", path);
    }
    return true;
}

static bool run(nt_batch *batch, nt_error *error)
{
    const nt_batch_flags *given = &batch->flags;
    char url[URL_SIZE];
    nt_export request = {.pyramid.url = *given->base_url ? url : NULL, .path = given->output};
    bool needs_output = !given->dry_run || *given->output;
    return nt_batch_spec(batch, &request.spec, error) &&
           (nt_spec_format(&request.spec)->takes != NT_LEVEL ||
            nt_refuse(error, "format", "levels make no pyramid; `noisetile render` writes one")) &&
           read_zoom(given->zoom, &request.pyramid, error) &&
           read_bbox(given->bbox, request.pyramid.bounds, error) &&
           (!*given->base_url || read_base_url(given->base_url, &request.spec, url, error)) &&
           (!needs_output || nt_export_check(&request, &batch->options, error)) &&
           announce(batch, &request, error) &&
           (given->dry_run || write_pyramid(batch, &request, error));
}

static const nt_batch_command command = {
    .flags = flags,
    .flag_count = NT_COUNT(flags),
    .foreign_names = "z x y",
    .advice = "z, x and y name one tile; choose an export's tiles with --zoom and --bbox",
    .run = run,
};

int nt_export_command(int argc, char **argv)
{
    return nt_batch_main(&command, argc, argv);
}

void nt_export_help(void)
{
    puts("Usage: noisetile export [URL] [NAME=VALUE...] --zoom 0-5 -o OUTPUT\n\n"
         "Renders a pyramid of tiles, on all cores. Running it again resumes it, or\n"
         "adds other zooms and areas. The parameters are those of `noisetile render`,\n"
         "without z, x and y.\n");
    nt_batch_print_flags(&command);
}
