/* Rivers: joins the links between the drainage lattice's cells into lines. */
#include "layers.h"
#include "simplify.h"
#include "solve/drainage/drainage.h"
#include "world/world.h"

#include <math.h>
#include <stdlib.h>

/* A river shows once this many pixels drain through it. They are the equator's, so that the least
 * flow is one for a whole zoom, and no river fades out on its way down. */
#define LEAST_PIXELS 80

typedef struct stretch {
    double ends[2][2];           /* in the tile's coordinates */
    const nt_named_place *river; /* or NULL */
    double flow, width, area;
    struct stretch *next; /* in the same reach */
    int inflows;
    bool is_continuation;
} stretch;

/* A request's `width` enlarges the world. */
static stretch place_link(const nt_stream_link *link, const nt_spec *spec)
{
    const double scale = spec->width / spec->world->width;
    stretch line = {.flow = link->flow * scale * scale,
                    .width = link->width * scale,
                    .area = link->area * scale * scale};
    for (int end = 0; end < 2; end++) {
        nt_to_tile(&spec->window, link->ends[end], line.ends[end]);
    }
    return line;
}

/* Links run on under the sea. This is far enough out for a river to be seen to have arrived. */
static bool starts_offshore(const nt_vector_tile *tile, const stretch *line)
{
    const double x = floor(line->ends[0][0] / NT_GRID_STEP) + NT_GRID_MARGIN;
    const double y = floor(line->ends[0][1] / NT_GRID_STEP) + NT_GRID_MARGIN;
    const float sea_level = nt_height_at(tile->spec, 0);
    bool is_offshore = fmin(x, y) >= 1 && fmax(x, y) < NT_GRID_SIDE - 1;
    for (int i = 0; is_offshore && i < 3 * 3; i++) {
        is_offshore = nt_is_sea(&tile->grids, (int)x + i % 3 - 1, (int)y + i / 3 - 1, sea_level);
    }
    return is_offshore;
}

static bool is_shown(const nt_vector_tile *tile, stretch line)
{
    const double pixel_km = tile->spec->width / nt_window_resolution(&tile->spec->window) / 1000;
    const bool has_length =
        line.ends[0][0] != line.ends[1][0] || line.ends[0][1] != line.ends[1][1];
    return fmax(line.flow, line.area) >= LEAST_PIXELS * pixel_km * pixel_km && has_length &&
           !starts_offshore(tile, &line) && nt_clip_segment(line.ends, NT_VECTOR_BUFFER);
}

static const nt_named_place *river_of(const nt_vector_tile *tile, const nt_stream_link *link)
{
    const double middle[] = {(link->ends[0][0] + link->ends[1][0]) / 2,
                             (link->ends[0][1] + link->ends[1][1]) / 2};
    return nt_river_at(tile->gazetteer, middle, 1e6 * link->flow);
}

/* Returns how many of the links the tile shows. */
static size_t place_links(const nt_vector_tile *tile, const nt_stream_link *links, size_t count,
                          stretch *lines)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        stretch line = place_link(&links[i], tile->spec);
        if (is_shown(tile, line) && nt_clip_segment(line.ends, NT_CLIP_MARGIN)) {
            line.river = river_of(tile, &links[i]);
            lines[kept++] = line;
        }
    }
    return kept;
}

static int compare_starts(const void *one, const void *other)
{
    const double *a = ((const stretch *)one)->ends[0];
    const double *b = ((const stretch *)other)->ends[0];
    const int axis = a[1] != b[1];
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

/* Each step is √2 times the last. */
static int rank_of(const stretch *line)
{
    return ilogb(line->flow * line->flow);
}

/* A reach ends at a confluence, and where its flow passes into the next rank. */
static void join_reaches(stretch *lines, size_t count)
{
    qsort(lines, count, sizeof *lines, compare_starts);
    for (stretch *line = lines; line < lines + count; line++) {
        const stretch below = {.ends = {{line->ends[1][0], line->ends[1][1]}}};
        line->next = bsearch(&below, lines, count, sizeof *lines, compare_starts);
        if (line->next != NULL) {
            line->next->inflows++;
        }
    }
    for (stretch *line = lines; line < lines + count; line++) {
        if (line->next != NULL && line->next->inflows == 1 &&
            rank_of(line->next) == rank_of(line) && line->next->river == line->river &&
            (line->next->width > 0) == (line->width > 0)) {
            line->next->is_continuation = true;
        } else {
            line->next = NULL;
        }
    }
}

static double round_to_two_digits(double value)
{
    const double exponent = value > 0 ? floor(log10(value)) - 1 : 0;
    return exponent < 0 ? round(value * pow(10, -exponent)) / pow(10, -exponent)
                        : round(value / pow(10, exponent)) * pow(10, exponent);
}

/* No reach has more links than the tile has cells. */
static void add_reach(nt_vector_tile *tile, const stretch *first)
{
    size_t count = 0;
    const stretch *last = first;
    tile->line[count++] = nt_rounded_point(first->ends[0]);
    for (const stretch *line = first; line != NULL; line = line->next) {
        tile->line[count++] = nt_rounded_point(line->ends[1]);
        last = line;
    }
    nt_mvt_add_path(&tile->mvt, tile->line, nt_simplify_line(tile->line, count));
    const nt_named_place *river = first->river;
    nt_mvt_end_feature(&tile->mvt,
                       (nt_mvt_value[]){{.number = round_to_two_digits(last->flow)},
                                        {.number = round_to_two_digits(last->width)},
                                        {.string = river != NULL ? river->name : NULL},
                                        {.number = river != NULL ? river->id : (double)NAN}});
}

static bool add_rivers(nt_vector_tile *tile, const nt_buffer *links, nt_error *error)
{
    const size_t listed = links->size / sizeof(nt_stream_link);
    stretch *lines = malloc(listed * sizeof *lines);
    if (lines == NULL) {
        return nt_fail_memory(error);
    }
    const size_t count = place_links(tile, (const void *)links->data, listed, lines);
    join_reaches(lines, count);
    for (const stretch *line = lines; line < lines + count; line++) {
        if (!line->is_continuation) {
            add_reach(tile, line);
        }
    }
    free(lines);
    return true;
}

static bool add_streams(const nt_problem *drain, void *context, nt_error *error)
{
    nt_vector_tile *tile = context;
    const nt_window *at = &tile->spec->window;
    const double side = ldexp(1, (int)-at->z);
    const double west = (double)at->x * side;
    const double north = (double)at->y * side;
    const double box[4] = {west, north, west + side, north + side};
    nt_buffer links = {0};
    const bool ok = nt_list_streams(drain, box, nt_window_detail(at), &links, error) &&
                    (links.size == 0 || add_rivers(tile, &links, error));
    free(links.data);
    return ok;
}

static bool add_waterways(nt_vector_tile *tile, nt_error *error)
{
    const nt_spec *spec = tile->spec;
    return nt_sampler_begin(tile->sampler, &spec->field, &spec->window, false, error) &&
           nt_use_drain(tile->sampler, add_streams, tile);
}

const nt_vector_kind nt_waterway_features = {
    {"waterway",
     "Rivers, drawn downstream, with the km² that drain through them and their width in metres, "
     "which is 0 for a dry bed",
     NT_MVT_LINE,
     4,
     {{"flow", NT_MVT_NUMBER},
      {"width", NT_MVT_NUMBER},
      {"name", NT_MVT_STRING},
      {"id", NT_MVT_NUMBER}}},
    add_waterways,
};
