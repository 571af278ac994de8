/* Lines for the names of rivers. Letters cannot follow a river's own bends, so these are smoothed.
 */
#include "simplify.h"
#include "streams.h"

enum { SPACING = 6 * NT_GRID_STEP, SMOOTHING_PASSES = 10, LEAST_POINTS = 4 };

static bool is_one_river(const nt_stretch *line)
{
    return line->river == line->next->river;
}

/* Points that lie evenly along it, as the crow flies. */
static size_t space_points(const nt_stretch *first, nt_mvt_point *points)
{
    size_t count = 0;
    points[count++] = nt_rounded_point(first->ends[0]);
    for (const nt_stretch *line = first; line != NULL; line = line->next) {
        const nt_mvt_point end = nt_rounded_point(line->ends[1]);
        const double east = end.x - points[count - 1].x;
        const double south = end.y - points[count - 1].y;
        points[count] = end;
        count += east * east + south * south >= SPACING * SPACING;
    }
    return count;
}

static void smooth(nt_mvt_point *points, size_t count)
{
    nt_mvt_point before = points[0];
    for (size_t i = 1; i + 1 < count; i++) {
        const nt_mvt_point own = points[i];
        points[i] = nt_rounded_point((double[]){(before.x + 2 * own.x + points[i + 1].x) / 4.0,
                                                (before.y + 2 * own.y + points[i + 1].y) / 4.0});
        before = own;
    }
}

static void add_course(nt_vector_tile *tile, const nt_stretch *first)
{
    const nt_named_place *river = first->river;
    if (river == NULL || tile->spec->window.z < nt_first_zoom(river)) {
        return;
    }
    const size_t count = space_points(first, tile->line);
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        smooth(tile->line, count);
    }
    if (count >= LEAST_POINTS) {
        nt_mvt_add_path(&tile->mvt, tile->line, nt_simplify_line(tile->line, count));
        nt_mvt_end_feature(
            &tile->mvt, (nt_mvt_value[]){{.string = river->name},
                                         {.number = river->id},
                                         {.number = nt_span_in_pixels(tile->spec, river->span)}});
    }
}

static bool add_courses(nt_vector_tile *tile, nt_error *error)
{
    return nt_draw_streams(tile, &(nt_stream_drawing){is_one_river, add_course}, error);
}

const nt_vector_kind nt_course_features = {
    {"course",
     "Smooth lines for the labels of named rivers, with the pixels that each whole river spans",
     NT_MVT_LINE,
     3,
     {{"name", NT_MVT_STRING}, {"id", NT_MVT_NUMBER}, {"span", NT_MVT_NUMBER}}},
    add_courses,
};
