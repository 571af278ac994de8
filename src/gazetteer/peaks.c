/* Peaks. They are chosen on the undrained ground, which is cheap to sample at any detail, and which
 * a drain's ridges come up to but hardly pass. Only a peak that is wanted is climbed for real. */
#include "geo/projection.h"
#include "graph/plan/estimate.h"
#include "survey.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define MOUNTAIN_RADIUS 20e3   /* m: valleys may move a summit this far, */
#define MOST_RADIUS (1.0 / 64) /* or this share of a small world */
#define SUMMIT_RADIUS 2200.0   /* m: no ground this near a summit is higher */
#define PASS_SHARE 0.9F        /* a top whose pass is higher than this is a shoulder */
#define HEADROOM 0.01          /* of its height, for what a drain and finer detail may add */

/* A view of a whole planet shows no peaks, and so waits for none. In u, and in reaches. */
#define MOST_SPAN 0.1
#define MOST_SPAN_REACHES 32

enum { MOST_TOPS = 3000, NEAR_LOOK = 16, LAST_LOOK = 6, WIDE_LOOK = 64, MOST_LOOKS = 3 };

/* ---- Climbing ---- */

typedef struct {
    nt_sampler *sampler;
    nt_field field;
    nt_ground ground;
    nt_summit best;
} climber;

static double pixel_at(int zoom)
{
    return ldexp(1.0 / NT_STANDARD_TILE, -zoom);
}

static double scale_at(const climber *on)
{
    return nt_tile_projection(on->ground.surface)->ground_scale(on->best.at[1]);
}

/* The deepest zoom at which a look of so many pixels still covers this much ground. */
static int zoom_to_cover(const climber *on, double ground, int pixels)
{
    const int zoom = ilogb(pixels * pixel_at(0) * scale_at(on) / ground);
    return zoom < 0 ? 0 : zoom < NT_POINT_ZOOM ? zoom : NT_POINT_ZOOM;
}

static void locate(const double middle[2], int zoom, int radius, int index, double at[2])
{
    const int steps[] = {index % (2 * radius + 1) - radius, index / (2 * radius + 1) - radius};
    at[0] = middle[0] + steps[0] * pixel_at(zoom);
    at[1] = fmin(fmax(middle[1] + steps[1] * pixel_at(zoom), 0), 1);
}

/* Moves to the highest of the pixels within `radius`; or among equals, stays. */
static bool look(climber *on, int zoom, int radius, nt_error *error)
{
    enum { BATCH = NT_BLOCK * NT_BLOCK };
    const int count = (2 * radius + 1) * (2 * radius + 1);
    const double detail = 1 / pixel_at(zoom);
    const double middle[] = {on->best.at[0], on->best.at[1]};
    double places[BATCH][2];
    nt_write_place(on->ground, middle, places[0]);
    const nt_window speck = nt_window_at(on->ground, places[0], detail);
    bool ok = nt_field_estimate(&on->field, &speck, &(nt_cost){0}, error) &&
              nt_sampler_begin_places(on->sampler, &on->field, detail, false, error);
    on->best.height = -INFINITY;
    for (int first = 0; ok && first < count; first += BATCH) {
        const int batch = count - first < BATCH ? count - first : BATCH;
        for (int i = 0; i < batch; i++) {
            locate(middle, zoom, radius, first + i, places[i]);
            nt_write_place(on->ground, places[i], places[i]);
        }
        const nt_piece piece = nt_sample_places(
            on->sampler, on->ground.width, (nt_places){(size_t)batch, (const double(*)[2])places});
        ok = !piece.failed;
        for (int i = 0; ok && i < batch; i++) {
            const double height = piece.outputs[NT_OUTPUT_HEIGHT]->channels[0].at[i];
            if (height > on->best.height || (height == on->best.height && first + i == count / 2)) {
                on->best.height = height;
                locate(middle, zoom, radius, first + i, on->best.at);
            }
        }
    }
    return ok;
}

/* Looks again if that took it far, since the ground may go on rising. */
static bool look_around(climber *on, int zoom, int radius, nt_error *error)
{
    bool ok = true;
    double moved = INFINITY;
    for (int k = 0; ok && k < MOST_LOOKS && moved > pixel_at(zoom) * radius / 8; k++) {
        const nt_summit before = on->best;
        ok = look(on, zoom, radius, error);
        moved = fmax(fabs(on->best.at[0] - before.at[0]), fabs(on->best.at[1] - before.at[1]));
    }
    return ok;
}

/* Each look is two zooms closer than the last, and stops short of `end`. */
static bool close_in(climber *on, int zoom, int end, int radius, nt_error *error)
{
    bool ok = true;
    for (; ok && zoom < end; zoom += 2) {
        ok = look(on, zoom, radius, error);
    }
    return ok;
}

static climber climber_at(nt_sampler *sampler, const nt_spec *spec, const nt_named_place *peak)
{
    return (climber){sampler,
                     nt_bare_field(&spec->field),
                     {spec->field.surface, spec->world->width},
                     {{peak->at[0], peak->at[1]}, 0}};
}

/* The zoom at which a wide look covers the summit's surroundings. */
static int summit_zoom(const climber *on, double reach)
{
    return zoom_to_cover(on, fmin(SUMMIT_RADIUS / on->ground.width, reach), WIDE_LOOK);
}

bool nt_bound_peak(const nt_survey *survey, nt_named_place *peak, nt_error *error)
{
    climber on = climber_at(survey->sampler, survey->spec, peak);
    on.field.is_undrained = true;
    const double reach =
        peak->cell < 0 ? peak->reach : fmax(peak->reach, nt_size_of_cell(survey, peak->cell));
    const int first = zoom_to_cover(&on, reach, NEAR_LOOK);
    const bool ok = close_in(&on, first, summit_zoom(&on, peak->reach) + 1, NEAR_LOOK, error);
    memcpy(peak->at, on.best.at, sizeof peak->at);
    peak->size = on.best.height + HEADROOM * (on.best.height - survey->datum);
    return ok;
}

/* ---- The true summit, as a solver ---- */

typedef struct {
    const nt_spec *spec;
    const nt_named_place *peak;
} expedition;

/* It ends two zooms short of the wide look. Within a pixel, a summit rises by less than its width.
 */
static bool climb_roughly(climber *on, const expedition *trip, nt_error *error)
{
    const int last = (int)fmax(summit_zoom(on, trip->peak->reach) - 2, 0);
    const int first = zoom_to_cover(on, trip->peak->reach, NEAR_LOOK);
    const double *range = on->field.graph->output_range;
    const bool ok = close_in(on, first, last, NEAR_LOOK, error) && look(on, last, NEAR_LOOK, error);
    on->best.height += pixel_at(last) * on->ground.width * scale_at(on) / (range[1] - range[0]);
    return ok;
}

static bool climb_exactly(climber *on, const expedition *trip, nt_error *error)
{
    enum { FINER_ZOOMS = 7 }; /* after which the summit moves by less than a metre */
    const int wide = summit_zoom(on, trip->peak->reach);
    const int end = (int)fmin(wide + FINER_ZOOMS, NT_POINT_ZOOM);
    return look_around(on, wide, WIDE_LOOK, error) &&
           close_in(on, wide + 2, end, LAST_LOOK, error) && look(on, NT_POINT_ZOOM, 0, error);
}

/* Its levels are those of nt_exactness. */
static bool build(const nt_problem *problem, nt_address address, const void *parent,
                  nt_built *built, nt_error *error)
{
    (void)address;
    const expedition *trip = problem->settings;
    climber on = climber_at(problem->context, trip->spec, trip->peak);
    on.best = parent != NULL ? *(const nt_summit *)parent : on.best;
    if (!(parent != NULL ? climb_exactly : climb_roughly)(&on, trip, error)) {
        return false;
    }
    nt_summit *summit = malloc(sizeof *summit);
    if (summit == NULL) {
        return nt_fail_memory(error);
    }
    *summit = on.best;
    *built = (nt_built){summit, sizeof *summit};
    return true;
}

bool nt_summit_of(nt_sampler *sampler, const nt_spec *spec, const nt_named_place *peak,
                  nt_exactness exactness, nt_summit *summit, nt_error *error)
{
    static const nt_solver solver = {.build = build, .free = free};
    const double start[] = {peak->at[0], peak->at[1], peak->reach};
    nt_problem problem =
        nt_problem_of_heights(&solver, sampler, spec, XXH3_64bits(start, sizeof start));
    problem.settings = &(expedition){spec, peak};
    const nt_summit *found = nt_solution(&problem, (nt_address){.level = (int)exactness}, error);
    if (found != NULL) {
        *summit = *found;
    }
    return found != NULL;
}

double nt_summit_margin(const nt_spec *spec, const nt_named_place *place)
{
    return place->kind != NT_PLACE_PEAK
               ? 0
               : NT_FARTHEST_SUMMIT * place->reach /
                     nt_tile_projection(spec->field.surface)->ground_scale(place->at[1]);
}

double nt_summit_elevation(const nt_spec *spec, double height)
{
    const double steps =
        pow(10, fmax(floor(log10(1e3 / (spec->elevation[1] - spec->elevation[0]))), 0));
    return round(nt_metres_at(spec, height) * steps) / steps;
}

/* ---- Choosing them ---- */

double nt_summit_reach(const nt_spec *spec)
{
    return fmin(MOUNTAIN_RADIUS / spec->world->width, MOST_RADIUS);
}

/* Whether nothing is higher as far as a climb's look can see, and the ground is not flat. */
static bool stands_out(const nt_survey *survey, int top)
{
    const int radius = (int)ceil(2 * nt_summit_reach(survey->spec) / nt_size_of_cell(survey, top));
    const float *ground = survey->undrained;
    bool has_flank = false;
    for (int south = -radius; south <= radius; south++) {
        for (int east = -radius; east <= radius; east++) {
            const int cell = nt_cell_beside(survey->all, top, east, south);
            if (cell >= 0 && ground[cell] > ground[top]) {
                return false;
            }
            has_flank |= cell >= 0 && ground[cell] < ground[top];
        }
    }
    return has_flank;
}

/* From each top to the nearest that is higher, in `spare`. Its worth is then its height and the
 * fourth root of that; or none, if their climbs could meet. */
static void weigh_isolation(nt_survey *survey, nt_candidate *tops, size_t count)
{
    for (size_t k = count; k-- > 0;) {
        const int cell = tops[k].cell;
        int least = NT_SURVEY_CELLS;
        for (size_t higher = 0; higher < k; higher++) {
            const int across = abs(tops[higher].cell % NT_SURVEY_SIDE - cell % NT_SURVEY_SIDE);
            const int x = survey->all->wraps && across > NT_SURVEY_SIDE / 2
                              ? NT_SURVEY_SIDE - across
                              : across;
            const int y = tops[higher].cell / NT_SURVEY_SIDE - cell / NT_SURVEY_SIDE;
            least = x * x + y * y < least ? x * x + y * y : least;
        }
        const float size = nt_size_of_cell(survey, cell);
        const float cells = survey->spare[cell] = sqrtf((float)least);
        const bool is_apart = cells * size > 4 * nt_summit_reach(survey->spec) + 2 * size;
        tops[k].worth *= is_apart && stands_out(survey, cell) ? sqrtf(sqrtf(cells * size)) : 0;
    }
}

bool nt_find_peaks(nt_survey *survey, nt_error *error)
{
    nt_buffer list = {0};
    nt_divide_hills(survey, survey->undrained, PASS_SHARE, 1);
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        if (survey->links[i] == i && survey->classes[i] == NT_CELL_LAND) {
            nt_append(&list, &(nt_candidate){i, survey->undrained[i]}, sizeof(nt_candidate));
        }
    }
    nt_candidate *tops = (void *)list.data;
    list.size = nt_rank_candidates(&list, MOST_TOPS) * sizeof *tops;
    weigh_isolation(survey, tops, list.size / sizeof *tops);
    const size_t count = nt_rank_candidates(&list, NT_MOST_PEAKS);
    bool ok = !list.failed || nt_fail_memory(error);
    for (size_t k = 0; ok && k < count && tops[k].worth > 0; k++) {
        nt_named_place *peak = nt_add_place(survey->all, NT_PLACE_PEAK, tops[k].cell);
        peak->reach = nt_summit_reach(survey->spec);
        peak->span = fmin(survey->spare[tops[k].cell] / NT_SURVEY_SIDE,
                          fmax(MOST_SPAN, MOST_SPAN_REACHES * peak->reach));
        ok = nt_bound_peak(survey, peak, error);
    }
    free(list.data);
    return ok;
}
