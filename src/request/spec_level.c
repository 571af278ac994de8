#include "spec_level.h"
#include "base/number.h"
#include "graph/cover.h"
#include "graph/plan/estimate.h"
#include "graph/plan/work.h"

#include <math.h>

enum {
    MAX_SIDE = 2049,     /* whose texture is 4096 pixels, which even phones take */
    TEXELS_PER_STEP = 2, /* colour shows finer detail than shape does */
    MESHING_WORK = 400,  /* simplifying takes about as long as this many octaves, for each sample */
};

#define USUAL_TOLERANCE 0.125  /* steps: a pixel, on a screen where a step is eight */
#define MOST_TOLERANCE 0.005   /* of the range of elevation, where steps are as long as mountains */
#define LEAST_SHARE (1.0 / 16) /* any fewer trees make no wood, and finding them costs as much */

bool nt_resolve_level(nt_spec *spec, nt_error *error)
{
    if (!nt_spec_was_given(spec, "layer")) {
        spec->layer = spec->world != NULL ? NT_LAYER_SATELLITE : NT_LAYER_RELIEF;
    }
    if (spec->layer != NT_LAYER_SATELLITE && spec->layer != NT_LAYER_RELIEF) {
        return nt_refuse(error, "layer",
                         "layer is a level's texture, and must be satellite or relief, not %s",
                         nt_spec_layer(spec)->name);
    }
    if (spec->window.edge != NT_EDGE_SHARED && nt_spec_was_given(spec, "edge")) {
        return nt_refuse(error, "edge", "a level reaches its border, so edge must be shared");
    }
    spec->window.edge = NT_EDGE_SHARED;
    return true;
}

bool nt_check_level_size(const nt_spec *spec, nt_error *error)
{
    const int columns = (int)nt_window_pixels(&spec->window, 0);
    const int rows = (int)nt_window_pixels(&spec->window, 1);
    return (columns <= MAX_SIDE && rows <= MAX_SIDE) ||
           nt_refuse(error, nt_spec_was_given(spec, "resolution") ? "resolution" : "size",
                     "a level may have %d samples a side, not %d x %d; make it of several tiles",
                     MAX_SIDE, columns, rows);
}

double nt_level_tolerance(const nt_spec *spec)
{
    return spec->precision > 0 ? spec->precision
                               : fmin(USUAL_TOLERANCE * nt_spec_metres_per_pixel(spec),
                                      MOST_TOLERANCE * (spec->elevation[1] - spec->elevation[0]));
}

nt_field nt_level_field(const nt_spec *spec)
{
    nt_field field = nt_bare_field(&spec->field);
    field.water = NT_WATER_DEPTH;
    return field;
}

/* The same ground, with this many pixels for each of its steps. */
static nt_window refined(nt_window window, double pixels)
{
    window.size = (int64_t)ceil(pixels * (double)(window.size - 1));
    window.height = window.height > 0 ? (int64_t)ceil(pixels * (double)(window.height - 1)) : 0;
    window.edge = NT_EDGE_CENTER;
    return window;
}

/* Whoever shows the level lights it, so the texture has no shading. */
nt_spec nt_level_texture(const nt_spec *spec)
{
    nt_spec texture = *spec;
    texture.window = refined(spec->window, TEXELS_PER_STEP);
    texture.exaggeration = 0;
    return texture;
}

/* In the metres of the world's file. As for a list, a long window counts as a square. */
static double side_of(const nt_spec *spec)
{
    return fmax(nt_spec_extent(spec, 0), nt_spec_extent(spec, 1)) *
           spec->field.graph->ground.width / spec->width;
}

static double sites_of(const nt_spec *spec, double spacing)
{
    return side_of(spec) / spacing * side_of(spec) / spacing;
}

/* The widest spacing, which has the largest things, takes its sites first. */
double nt_level_share(const nt_spec *spec, double spacing)
{
    const nt_cover *cover = spec->field.graph->cover;
    double room = NT_MAX_SITES;
    for (int i = 0; i < cover->count; i++) {
        const nt_scatter *group = nt_group_led_by(cover, i);
        room -= group != NULL && group->spacing > spacing ? sites_of(spec, group->spacing) : 0;
    }
    const double share = room / sites_of(spec, spacing);
    return share >= LEAST_SHARE ? fmin(share, 1) : 0;
}

/* The parts share their rivers, so only the dearest of those count. */
typedef struct {
    double sampling, solving;
} level_work;

static bool add_work(level_work *work, const nt_field *field, const nt_window *window, double share,
                     nt_error *error)
{
    nt_cost cost;
    double solving;
    if (!nt_field_estimate(field, window, &cost, error) ||
        !nt_window_work(field, window, &solving, error)) {
        return false;
    }
    work->sampling += share * nt_window_pixel_count(window) * fmax(cost.octaves, 1);
    work->solving = fmax(work->solving, solving);
    return true;
}

/* Sites cost as much as a window with a pixel for each. */
static bool add_sites(level_work *work, const nt_spec *spec, double spacing, nt_error *error)
{
    const double share = nt_level_share(spec, spacing);
    if (share == 0) {
        return true;
    }
    const nt_field field = nt_field_of_sites(&spec->field);
    const double steps = (double)(spec->window.size > spec->window.height ? spec->window.size
                                                                          : spec->window.height) -
                         1;
    nt_window window = refined(spec->window, side_of(spec) / spacing / steps);
    window.detail =
        nt_detail_of_sites(&field, spacing, nt_window_area(&window, field.surface).map_scale);
    return add_work(work, &field, &window, share, error);
}

bool nt_admit_level(const nt_spec *spec, const nt_limits *limits, double *work, nt_error *error)
{
    const nt_field field = nt_level_field(spec);
    const nt_spec texture = nt_level_texture(spec);
    level_work sum = {.sampling = MESHING_WORK * nt_window_pixel_count(&spec->window)};
    bool ok = add_work(&sum, &field, &spec->window, 1, error) &&
              add_work(&sum, &texture.field, &texture.window, 1, error);
    for (int i = 0; ok && field.graph != NULL && i < field.graph->cover->count; i++) {
        const nt_scatter *group = nt_group_led_by(field.graph->cover, i);
        ok = group == NULL || add_sites(&sum, spec, group->spacing, error);
    }
    *work = fmax(sum.sampling, sum.solving);
    return ok &&
           (*work <= limits->max_work ||
            nt_refuse(
                error, "size",
                "this level takes %s samples times octaves, which pass this server's "
                "max_work of %s; ask for a smaller size or less ground, or use `noisetile render`",
                NT_NUMBER(ceil(*work)), NT_NUMBER(limits->max_work)));
}
