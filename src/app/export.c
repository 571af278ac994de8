#include "base/clock.h"
#include "base/number.h"
#include "batch.h"
#include "commands.h"
#include "geo/mercator.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const nt_option flags[] = {
    {"output", "o", NT_BATCH_TEXT(output),
     .help = "FILE.mbtiles, or a FOLDER/ for z/x/y.png files and their tile.json; also -o."},
    {"zoom", NT_BATCH_TEXT(zoom), .help = "The zooms to export, as 0-5, or one alone."},
    {"bbox", NT_BATCH_TEXT(bbox),
     .help = "West,south,east,north in degrees. A west past the east crosses the antimeridian. "
             "Without it, the whole map."},
    {"base_url", NT_BATCH_TEXT(base_url),
     .help = "Where a folder will be hosted, as https://maps.example/terrain, for its tile.json. "
             "Without it, the tiles' URL is relative."},
    {"dry_run", NT_BATCH_SWITCH(dry_run),
     .help = "State the count of tiles and their estimated size, and write nothing."},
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

static bool read_base_url(const char *base, char *url, size_t capacity, nt_error *error)
{
    nt_text text = nt_text_of(base);
    while (text.size > 0 && base[text.size - 1] == '/') {
        text.size--;
    }
    snprintf(url, capacity, "%.*s/{z}/{x}/{y}.png", (int)text.size, base);
    return (!strpbrk(base, "?# ") && nt_text_valid_length(text) == text.size) ||
           nt_refuse(error, "base-url", "--base-url must be a folder's URL, without a query");
}

static bool check_spec(const nt_spec *spec, nt_error *error)
{
    static const char *const coordinates[] = {"z", "x", "y"};
    for (size_t i = 0; i < NT_COUNT(coordinates); i++) {
        if (nt_spec_was_given(spec, coordinates[i])) {
            return nt_refuse(error, coordinates[i],
                             "%s names one tile: choose an export's tiles with --zoom and --bbox",
                             coordinates[i]);
        }
    }
    return nt_format_of(spec->format)->is_picture ||
           nt_refuse(error, "format",
                     "an export holds PNG tiles; `noisetile render` writes raw files");
}

/* A new name with an ending, as world.pmtiles, was not meant for a folder. */
static bool choose_output(const char *path, bool *mbtiles, nt_error *error)
{
    const char *ending = strrchr(basename(path), '.');
    struct stat existing;
    *mbtiles = ending && strcasecmp(ending, ".mbtiles") == 0;
    if (*mbtiles || (*path && strcmp(path, "-") != 0 && !ending) ||
        (stat(path, &existing) == 0 && S_ISDIR(existing.st_mode))) {
        return true;
    }
    return nt_refuse(error, "output", "-o must name a FILE.mbtiles, or a FOLDER/ with its slash");
}

static bool announce(const nt_batch *batch, const nt_spec *spec, const nt_pyramid *pyramid,
                     nt_error *error)
{
    static const char *const units[] = {"kB", "MB", "GB", "TB", "PB", "EB"};
    double size;
    if (!nt_export_estimate(spec, pyramid, &batch->options, &size, error)) {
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

static bool write_pyramid(nt_batch *batch, const nt_spec *spec, const nt_pyramid *pyramid,
                          bool mbtiles, nt_error *error)
{
    const char *path = batch->flags.output;
    const nt_progress *progress = &batch->bar.latest;
    if (!(mbtiles ? nt_export_mbtiles : nt_export_folder)(spec, pyramid, path, &batch->options,
                                                          error)) {
        if (progress->total > 0) {
            nt_progress_bar_erase(&batch->bar);
            nt_batch_say(batch, "The export is unfinished. The same command resumes it.");
        }
        return false;
    }
    nt_batch_say(batch, "Wrote %s in %s: %" PRIu64 " new, %" PRIu64 " there already", path,
                 nt_duration_format(nt_now() - batch->bar.start, (char[NT_DURATION_SIZE]){0}),
                 progress->done - progress->skipped, progress->skipped);
    return true;
}

static bool run(nt_batch *batch, nt_error *error)
{
    const nt_batch_flags *given = &batch->flags;
    char url[2 * NT_BASE_URL_SIZE];
    nt_pyramid pyramid = {.url = *given->base_url ? url : NULL};
    nt_spec spec;
    bool mbtiles = false;
    bool needs_output = !given->dry_run || *given->output;
    if (!nt_batch_spec(batch, NULL, &spec, error) || !check_spec(&spec, error) ||
        !read_zoom(given->zoom, &pyramid, error) ||
        !read_bbox(given->bbox, pyramid.bounds, error) ||
        !read_base_url(given->base_url, url, sizeof url, error) ||
        (needs_output && !choose_output(given->output, &mbtiles, error))) {
        return false;
    }
    if (mbtiles && spec.depth == 16) {
        nt_log("warning: GDAL and QGIS cannot read 16-bit MBTiles; for them, use "
               "layer=terrain-rgb, layer=terrarium or depth=8");
    }
    if (mbtiles && pyramid.url) {
        nt_log("warning: --base-url has no effect on MBTiles");
    }
    return announce(batch, &spec, &pyramid, error) &&
           (given->dry_run || write_pyramid(batch, &spec, &pyramid, mbtiles, error));
}

static const nt_batch_command command = {flags, NT_COUNT(flags), run};

int nt_export_command(int argc, char **argv)
{
    return nt_batch_main(&command, argc, argv);
}

void nt_export_help(void)
{
    puts("Usage: noisetile export [NAME=VALUE...] --zoom 0-5 -o FILE.mbtiles | FOLDER/\n\n"
         "Renders a pyramid of PNG tiles, on all cores. Running it again resumes it, or\n"
         "adds other zooms and areas. The parameters are those of `noisetile render`,\n"
         "without z, x and y.\n");
    nt_batch_print_flags(&command);
}
