#include "streams.h"

#include <math.h>
#include <stdlib.h>

/* A river shows once this many pixels drain through it. They are the equator's, so that the least
 * flow is one for a whole zoom, and no river fades out on its way down. */
#define LEAST_PIXELS 80

/* A request's `width` enlarges the world. */
static nt_stretch place_link(const nt_stream_link *link, const nt_spec *spec)
{
    const double scale = spec->width / spec->world->width;
    nt_stretch line = {.flow = link->flow * scale * scale,
                       .width = link->width * scale,
                       .area = link->area * scale * scale};
    for (int end = 0; end < 2; end++) {
        nt_to_tile(&spec->window, link->ends[end], line.ends[end]);
    }
    return line;
}

/* Links run on under the sea. This is far enough out for a river to be seen to have arrived. */
static bool starts_offshore(const nt_vector_tile *tile, const nt_stretch *line)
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

static bool is_shown(const nt_vector_tile *tile, nt_stretch line)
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
                          nt_stretch *lines)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        nt_stretch line = place_link(&links[i], tile->spec);
        if (is_shown(tile, line) && nt_clip_segment(line.ends, NT_CLIP_MARGIN)) {
            line.river = river_of(tile, &links[i]);
            lines[kept++] = line;
        }
    }
    return kept;
}

static int compare_starts(const void *one, const void *other)
{
    const double *a = ((const nt_stretch *)one)->ends[0];
    const double *b = ((const nt_stretch *)other)->ends[0];
    const int axis = a[1] != b[1];
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

static void join_lines(nt_stretch *lines, size_t count, const nt_stream_drawing *drawing)
{
    qsort(lines, count, sizeof *lines, compare_starts);
    for (nt_stretch *line = lines; line < lines + count; line++) {
        const nt_stretch below = {.ends = {{line->ends[1][0], line->ends[1][1]}}};
        line->next = bsearch(&below, lines, count, sizeof *lines, compare_starts);
        if (line->next != NULL) {
            line->next->inflows++;
        }
    }
    for (nt_stretch *line = lines; line < lines + count; line++) {
        if (line->next != NULL && !line->next->is_continuation && drawing->goes_on(line)) {
            line->next->is_continuation = true;
        } else {
            line->next = NULL;
        }
    }
}

static bool list_links(const nt_problem *drain, void *context, nt_error *error)
{
    nt_vector_tile *tile = context;
    const nt_window *at = &tile->spec->window;
    const double side = ldexp(1, (int)-at->z);
    const double west = (double)at->x * side;
    const double north = (double)at->y * side;
    const double box[4] = {west, north, west + side, north + side};
    return nt_list_streams(drain, box, nt_window_detail(at), &tile->links, error);
}

bool nt_list_tile_streams(nt_vector_tile *tile, nt_error *error)
{
    const nt_spec *spec = tile->spec;
    return nt_sampler_begin(tile->sampler, &spec->field, &spec->window, false, error) &&
           nt_use_drain(tile->sampler, list_links, tile);
}

bool nt_draw_streams(nt_vector_tile *tile, const nt_stream_drawing *drawing, nt_error *error)
{
    const size_t listed = tile->links.size / sizeof(nt_stream_link);
    nt_stretch *lines = listed > 0 ? malloc(listed * sizeof *lines) : NULL;
    if (lines == NULL) {
        return listed == 0 || nt_fail_memory(error);
    }
    const size_t count = place_links(tile, (const void *)tile->links.data, listed, lines);
    join_lines(lines, count, drawing);
    for (const nt_stretch *line = lines; line < lines + count; line++) {
        if (!line->is_continuation) {
            drawing->add_line(tile, line);
        }
    }
    free(lines);
    return true;
}
