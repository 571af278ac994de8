#include "commands.h"
#include "pyramid.h"

#include <inttypes.h>
#include <stdio.h>

static const nt_option flags[] = {
    {"output", "o", NT_BATCH_TEXT(output),
     .help = "FILE.pmtiles, FILE.mbtiles, or a FOLDER/ for z/x/y.FORMAT files and their "
             "tile.json; also -o. A MapLibre style comes with it and, except for MBTiles, a page "
             "that shows it."},
    {"zoom", NT_BATCH_TEXT(zoom), .help = "The zooms to export, as 0-5, or one alone."},
    {"bbox", NT_BATCH_TEXT(bbox),
     .help = "West,south,east,north in degrees. A west past the east crosses the antimeridian. "
             "Without it, the whole map."},
    {"shard", NT_BATCH_TEXT(shard),
     .help = "I/N writes only share I, from 0, of N, to a FILE.mbtiles of its own. `noisetile "
             "merge` joins those."},
    {"base_url", NT_BATCH_TEXT(base_url),
     .help = "Where a folder will be hosted, or the folder that a PMTiles file will lie in, as "
             "https://maps.example/terrain. The style needs it if another page than the export's "
             "own is to show it."},
    {"dry_run", NT_BATCH_SWITCH(dry_run),
     .help =
         "State the count of tiles and their estimated size, check the output, and write nothing."},
    {"quiet", "q", NT_BATCH_SWITCH(quiet), .help = "Print only warnings and errors."},
};

static bool announce_size(const nt_batch *batch, const nt_export *request, nt_error *error)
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

/* A shard spares itself the estimate, which all of them would repeat. */
static bool announce(const nt_batch *batch, const nt_export *request, nt_error *error)
{
    const nt_shard shard = request->shard;
    if (!(shard.count == 0 || batch->flags.dry_run ? announce_size(batch, request, error)
                                                   : nt_export_check_zoom(request, error))) {
        return false;
    }
    if (shard.count > 0) {
        nt_batch_say(batch, "Shard %d/%d has %" PRIu64 " of the %" PRIu64 " tiles", shard.index,
                     shard.count, nt_export_shard_count(request),
                     nt_export_count(&request->pyramid));
    }
    return true;
}

static bool run(nt_batch *batch, nt_error *error)
{
    const nt_batch_flags *given = &batch->flags;
    char url[NT_TILES_URL_SIZE];
    nt_export request;
    bool needs_output = !given->dry_run || *given->output;
    return nt_pyramid_read(batch, &request, url, error) &&
           (!needs_output || nt_export_check(&request, &batch->options, error)) &&
           announce(batch, &request, error) &&
           (given->dry_run || nt_pyramid_write(batch, &request, NULL, error));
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
