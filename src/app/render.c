#include "base/number.h"
#include "batch.h"
#include "commands.h"
#include "describe/warnings.h"
#include "graph/cover.h"
#include "graph/plan/estimate.h"
#include "request/spec_level.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const nt_option flags[] = {
    {"output", "o", NT_BATCH_TEXT(output),
     .help =
         "The file to write; also -o. Its ending picks the format: .png, .tif (GeoTIFF, in metres "
         "unless a layer is given), .r16 (16-bit raw), .f32 (raw floats), .raw (any depth) or "
         ".glb (a glTF level, of size 1025 unless that or resolution is given). "
         "Without it, or with -, standard output."},
    {"quiet", "q", NT_BATCH_SWITCH(quiet), .help = "Print only warnings and errors."},
};

static const struct ending {
    const char *text, *meaning;
    const char *usual, *unless[2]; /* an argument or NULL, and the parameters that take its place */
} endings[] = {
    {".png", .meaning = "format=png"},
    {".tif", "format=tiff", "layer=elevation", {"layer"}},
    {".tiff", "format=tiff", "layer=elevation", {"layer"}},
    {".r16", .meaning = "format=raw&depth=16"},
    {".f32", .meaning = "format=raw&depth=32"},
    {".raw", .meaning = "format=raw"},
    {".glb", "format=glb", "size=1025", {"size", "resolution"}},
};

static const struct ending *find_ending(const char *text)
{
    for (size_t i = 0; i < NT_COUNT(endings); i++) {
        if (strcasecmp(text, endings[i].text) == 0) {
            return &endings[i];
        }
    }
    return NULL;
}

static bool sets_parameter(const struct ending *ending, const char *name)
{
    for (const char *at = ending->meaning; *at; at += strspn(at, "&")) {
        if (nt_text_is((nt_text){at, strcspn(at, "=")}, name)) {
            return true;
        }
        at += strcspn(at, "&");
    }
    return false;
}

static bool add_meaning(nt_arguments *arguments, const struct ending *ending, nt_error *error)
{
    const char *usual = ending->usual;
    for (size_t i = 0; i < NT_COUNT(ending->unless) && ending->unless[i]; i++) {
        usual = nt_arguments_find(arguments, ending->unless[i]).size > 0 ? NULL : usual;
    }
    return nt_arguments_add(arguments, ending->meaning, "", error) &&
           (!usual || nt_arguments_add(arguments, usual, "", error));
}

static bool check_is_image(const nt_arguments *arguments, nt_error *error)
{
    return (!nt_text_is(nt_arguments_find(arguments, "layer"), "vector") &&
            !nt_text_is(nt_arguments_find(arguments, "format"), "mvt")) ||
           nt_refuse(error, "layer",
                     "the atlas is vector tiles, which a map client draws, and `noisetile export` "
                     "writes; for an image of the same terrain, add layer=relief or satellite");
}

/* The file's ending counts as arguments, so that one that disagrees with it is refused. */
static bool read_spec(nt_batch *batch, nt_spec *spec, nt_error *error)
{
    const char *dot = strrchr(basename(batch->flags.output), '.');
    const struct ending *ending = dot ? find_ending(dot) : NULL;
    if (ending && !add_meaning(&batch->arguments, ending, error)) {
        return false;
    }
    if (!nt_batch_spec(batch, spec, error)) {
        return ending && sets_parameter(ending, error->parameter) &&
               nt_fail_within(error, "%s means %s", dot, ending->meaning);
    }
    if (dot && !ending && !nt_spec_was_given(spec, "format")) {
        return nt_refuse(
            error, "format",
            "%s is not an ending that noisetile writes: use .png, .tif, .r16, .f32, .raw or .glb, "
            "or give format=",
            NT_QUOTE(nt_text_of(dot)));
    }
    return true;
}

/* An importer asks what the lowest and the highest sample values stand for. */
static void report_scale(const nt_batch *batch, const nt_spec *spec, const nt_height_stats *stats)
{
    bool floats = spec->depth == 32;
    double low = floats ? 0 : spec->range[0];
    double high = floats ? 1 : spec->range[1];
    nt_batch_say(batch, "Scale:   0 is %g m and %d is %g m: a height range of %g m",
                 nt_metres_at(spec, low), floats ? 1 : (1 << spec->depth) - 1,
                 nt_metres_at(spec, high),
                 fabs(nt_metres_at(spec, high) - nt_metres_at(spec, low)));
    double fit[2];
    if (!floats && !nt_spec_was_given(spec, "range") && nt_fit_range(stats, fit)) {
        nt_batch_say(batch, "Tip:     range=%s,%s would use all %d bits", NT_NUMBER(fit[0]),
                     NT_NUMBER(fit[1]), spec->depth);
    }
}

static void report_ground(const nt_batch *batch, const nt_spec *spec)
{
    char down[64] = "";
    if (!nt_window_is_tile(&spec->window)) {
        snprintf(down, sizeof down, " and %.10g m down", nt_spec_extent(spec, 1));
    }
    const char *where = spec->field.surface == NT_PLANE          ? ""
                        : nt_is_azimuthal(spec->window.area.crs) ? ", at its centre's scale"
                                                                 : ", at its middle latitude";
    nt_batch_say(batch, "Ground:  %.10g m a pixel, %.10g m across%s%s",
                 nt_spec_metres_per_pixel(spec), nt_spec_extent(spec, 0), down, where);
}

static void report(const nt_batch *batch, const char *name, const nt_spec *spec,
                   const nt_height_stats *stats)
{
    static const char *const channels[] = {
        [1] = "", "2 channels, ", "3 channels, ", "4 channels, "};
    nt_image_shape shape = nt_spec_shape(spec);
    nt_batch_say(batch, "Wrote %s: %zu x %zu pixels, %s%zu-bit %s", name, shape.width, shape.height,
                 channels[shape.channels], shape.depth, nt_format_of(spec->format)->description);
    report_ground(batch, spec);
    if (spec->field.channel_count > 0) {
        nt_batch_say(batch, "Values:  %g to %g", stats->min, stats->max);
        return;
    }
    nt_batch_say(batch, "Terrain: %g m to %g m (h from %g to %g)", nt_metres_at(spec, stats->min),
                 nt_metres_at(spec, stats->max), stats->min, stats->max);
    if (spec->layer == NT_LAYER_HEIGHT) {
        report_scale(batch, spec, stats);
    }
}

static void report_level(const nt_batch *batch, const char *name, const nt_spec *spec)
{
    const nt_image_shape shape = nt_spec_shape(spec);
    nt_batch_say(batch, "Wrote %s: %s, within %.3g m of %zu x %zu samples", name,
                 nt_spec_format(spec)->description, nt_level_tolerance(spec), shape.width,
                 shape.height);
    report_ground(batch, spec);
    const nt_cover *cover = spec->world ? spec->world->graph->cover : NULL;
    for (int i = 0; cover && i < cover->count; i++) {
        const nt_scatter *group = nt_group_led_by(cover, i);
        const double share = group ? nt_level_share(spec, group->spacing) : 1;
        if (group && share < 1) {
            nt_batch_say(
                batch, "Things:  %.0f%% of those with a spacing of %g m; a smaller window has more",
                floor(100 * share), group->spacing);
        }
    }
}

static bool run(nt_batch *batch, nt_error *error)
{
    const char *output = batch->flags.output;
    const char *path = *output && strcmp(output, "-") != 0 ? output : NULL;
    nt_limits limits = nt_no_limits(batch->catalog);
    nt_spec spec;
    if (!check_is_image(&batch->arguments, error) || !read_spec(batch, &spec, error) ||
        !nt_spec_admit(&spec, &limits, error)) {
        return false;
    }
    if (!path && isatty(STDOUT_FILENO)) {
        return nt_refuse(error, "output", "standard output is a terminal: name a file with -o");
    }
    const char *name = path ? path : "standard output";
    if (nt_is_level(&spec)) {
        if (!nt_export_whole(&spec, path, &batch->options, error)) {
            return false;
        }
        report_level(batch, name, &spec);
        return true;
    }
    nt_height_stats stats;
    nt_cost cost;
    if (!nt_field_estimate(&spec.field, &spec.window, &cost, error) ||
        !nt_export_image(&spec, path, &batch->options, &stats, error)) {
        return false;
    }
    report(batch, name, &spec, &stats);
    nt_warn_of_heights(&spec, cost.octaves, &stats, nt_batch_warn, &batch->bar);
    return true;
}

static const nt_batch_command command = {
    .flags = flags,
    .flag_count = NT_COUNT(flags),
    .foreign_names = "zoom",
    .advice = "choose the tile with z=, x= and y=, or a window with bbox= or center=; it is "
              "`noisetile export` that takes --zoom",
    .takes_windows = true,
    .reports_metres = true,
    .run = run,
};

int nt_render_command(int argc, char **argv)
{
    return nt_batch_main(&command, argc, argv);
}

void nt_render_help(void)
{
    printf("Usage: noisetile render [URL] [NAME=VALUE...] -o FILE\n\n"
           "Renders one image of up to %d pixels a side, on all cores, and reports the\n"
           "height range that a game engine's importer asks for. A URL of the server's, in\n"
           "quotes, gives parameters too; NAME=VALUE then overrides them.\n\n",
           NT_MAX_SIZE);
    nt_batch_print_flags(&command);
    puts("\nThe parameters are those of the server's /tile:\n");
    for (size_t i = 0; nt_parameter_at(i); i++) {
        nt_option_print_help("", nt_parameter_at(i));
    }
}
