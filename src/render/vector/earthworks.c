/* A world's roads, and the edges of its levelled sites. */
#include "layers.h"
#include "simplify.h"

enum { LEAST_PIXELS = 4 }; /* of length: anything shorter is left out */

static void end_path(nt_vector_tile *tile, size_t *count)
{
    if (*count > 1) {
        nt_mvt_add_path(&tile->mvt, tile->line, nt_simplify_line(tile->line, *count));
    }
    *count = 0;
}

static bool is_same(nt_mvt_point a, nt_mvt_point b)
{
    return a.x == b.x && a.y == b.y;
}

static void add_paths(nt_vector_tile *tile, const nt_geometry *shape, double turns)
{
    size_t count = 0;
    for (const nt_segment *step = shape->segments; step < shape->segments + shape->count; step++) {
        double ends[2][2];
        for (int end = 0; end < 2; end++) {
            const double at[] = {step->ends[end][0] + turns, step->ends[end][1]};
            nt_to_tile(&tile->spec->window, at, ends[end]);
        }
        if (nt_is_seam(shape, step) || !nt_clip_segment(ends, NT_VECTOR_BUFFER)) {
            continue;
        }
        if (count == 0 || count == NT_COUNT(tile->line) ||
            !is_same(tile->line[count - 1], nt_rounded_point(ends[0]))) {
            end_path(tile, &count);
            tile->line[count++] = nt_rounded_point(ends[0]);
        }
        tile->line[count] = nt_rounded_point(ends[1]);
        count += !is_same(tile->line[count], tile->line[count - 1]);
    }
    end_path(tile, &count);
}

static void add_features(nt_vector_tile *tile, nt_feature_kind kind)
{
    const nt_spec *spec = tile->spec;
    for (size_t i = 0; spec->world != NULL && i < spec->world->features.count; i++) {
        const nt_feature *feature = &spec->world->features.at[i];
        if (feature->kind == kind &&
            feature->shape.length * nt_window_resolution(&spec->window) >= LEAST_PIXELS) {
            const double west = nt_turns_to_tile(spec, feature->shape.boxes->low[0]);
            const double east = nt_turns_to_tile(spec, feature->shape.boxes->high[0]);
            for (int turn = 0; east + turn <= west; turn++) {
                add_paths(tile, &feature->shape, east + turn);
            }
            const double width = 2 * feature->size * spec->width / spec->world->width;
            nt_mvt_end_feature(&tile->mvt,
                               (nt_mvt_value[]){{.string = feature->name}, {.number = width}});
        }
    }
}

static bool add_roads(nt_vector_tile *tile, nt_error *error)
{
    (void)error;
    add_features(tile, NT_FEATURE_ROAD);
    return true;
}

static bool add_sites(nt_vector_tile *tile, nt_error *error)
{
    (void)error;
    add_features(tile, NT_FEATURE_SITE);
    return true;
}

const nt_vector_kind nt_road_features = {
    {"road",
     "A world's roads, with their width in metres",
     NT_MVT_LINE,
     2,
     {{"name", NT_MVT_STRING}, {"width", NT_MVT_NUMBER}}},
    add_roads,
};

const nt_vector_kind nt_site_features = {
    {"site", "The edges of a world's levelled sites", NT_MVT_LINE, 1, {{"name", NT_MVT_STRING}}},
    add_sites,
};
