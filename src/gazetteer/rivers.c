/* Rivers and their basins, from the drain's network at the survey's level. A river is the chief way
 * up from a mouth, or from where it joins a greater one. */
#include "survey.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_STREAM = 3 };  /* cells drained: finer levels keep such a stream's course */
#define LEAST_FLOW 4.0F     /* of a listed river, in cells of humid land */
#define LEAST_LENGTH 3.0F   /* cells */
#define LEAST_METRES 600.0F /* as well, or a twelfth of a smaller world */

/* ---- Cells ---- */

static int receiver_of(const nt_gazetteer *all, int cell)
{
    const int8_t *step = all->network[cell].step;
    return step[0] != 0 || step[1] != 0 ? nt_cell_beside(all, cell, step[0], step[1]) : -1;
}

/* Links run on under the sea, but rivers do not. */
static int next_ashore(const nt_survey *survey, int cell)
{
    const int next = receiver_of(survey->all, cell);
    return next >= 0 && survey->classes[cell] != NT_CELL_SEA && survey->classes[next] != NT_CELL_SEA
               ? next
               : -1;
}

static void locate_stream(const nt_gazetteer *all, int cell, double at[2])
{
    const int indices[] = {cell % NT_SURVEY_SIDE, cell / NT_SURVEY_SIDE};
    for (int axis = 0; axis < 2; axis++) {
        at[axis] = (indices[axis] + (all->network[cell].point[axis] + 0.5) / 256) / NT_SURVEY_SIDE;
    }
}

/* On the map. */
static double link_length(const nt_gazetteer *all, int cell)
{
    const int next = receiver_of(all, cell);
    double ends[2][2];
    locate_stream(all, cell, ends[0]);
    locate_stream(all, next >= 0 ? next : cell, ends[1]);
    return nt_map_distance(all, ends[0], ends[1]);
}

/* ---- Finding them ---- */

/* Puts every cell in `order`, each before its receiver (Kahn's algorithm). */
static void sort_downstream(nt_survey *survey)
{
    int32_t *waiting = memset(survey->counts, 0, sizeof survey->counts);
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        const int next = next_ashore(survey, i);
        waiting[next >= 0 ? next : i] += next >= 0;
    }
    int count = 0;
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        for (int cell = i; cell >= 0 && waiting[cell] == 0;) {
            survey->order[count++] = cell;
            waiting[cell] = -1;
            if ((cell = next_ashore(survey, cell)) >= 0) {
                waiting[cell]--;
            }
        }
    }
}

/* Length counts for most, but a dry bed does not outrank a river. */
static float claim_of(const nt_survey *survey, int cell)
{
    return cell < 0 ? -1 : survey->values[cell] * sqrtf(sqrtf(survey->spare[cell]));
}

/* Gives each stream's cell its chief donor in `links`, and along those the length in `values` and
 * the greatest flow in `spare`. Lists the last cells of rivers. */
static void find_stems(nt_survey *survey, nt_buffer *mouths)
{
    const nt_gazetteer *all = survey->all;
    const float width = (float)survey->spec->world->width;
    memset(survey->links, -1, sizeof survey->links);
    for (const int32_t *cell = survey->order; cell < survey->order + NT_SURVEY_CELLS; cell++) {
        const int donor = survey->links[*cell];
        const int next = next_ashore(survey, *cell);
        const nt_network_cell *own = &all->network[*cell];
        survey->values[*cell] = 0;
        if (own->cells >= LEAST_STREAM && survey->classes[*cell] != NT_CELL_SEA) {
            const float length =
                (float)link_length(all, *cell) * NT_SURVEY_SIDE * nt_size_of_cell(survey, *cell);
            survey->values[*cell] = length + (donor >= 0 ? survey->values[donor] : 0);
            survey->spare[*cell] = fmaxf(own->is_wet ? own->flow / (width * width) : 0,
                                         donor >= 0 ? survey->spare[donor] : 0);
            if (next >= 0 && claim_of(survey, *cell) > claim_of(survey, survey->links[next])) {
                survey->links[next] = *cell;
            }
        }
    }
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        const int next = next_ashore(survey, i);
        const float size = nt_size_of_cell(survey, i);
        if (survey->values[i] >=
                fmaxf(LEAST_LENGTH * size, fminf(LEAST_METRES / width, 1.0F / 12)) &&
            survey->spare[i] >= LEAST_FLOW * size * size &&
            (next < 0 || survey->links[next] != i)) {
            nt_append(mouths, &(nt_candidate){i, survey->values[i]}, sizeof(nt_candidate));
        }
    }
}

static void widen_river(void *context, const double at[2], bool is_first)
{
    nt_box *box = context;
    if (is_first) {
        *box = (nt_box){{at[0], at[1]}, {at[0], at[1]}};
    }
    nt_widen_box(box, at);
}

/* Its label goes half-way along. */
static void add_river(nt_survey *survey, int mouth)
{
    nt_gazetteer *all = survey->all;
    nt_named_place *river = nt_add_place(all, NT_PLACE_RIVER, mouth);
    river->size = survey->values[mouth];
    river->flow = survey->spare[mouth];
    for (int cell = mouth; cell >= 0; cell = survey->links[cell]) {
        all->owners[NT_ON_BASINS][cell] = (uint16_t)all->count;
        all->is_course[cell] = true;
        river->cell = cell;
        river->span += link_length(all, cell);
        if (survey->values[cell] >= river->size / 2) {
            locate_stream(all, cell, river->at);
        }
    }
    nt_visit_course(all, river, widen_river, &river->box);
}

static void fill_basins(nt_survey *survey)
{
    nt_gazetteer *all = survey->all;
    uint16_t *owners = all->owners[NT_ON_BASINS];
    for (int k = NT_SURVEY_CELLS; k-- > 0;) {
        const int cell = survey->order[k];
        const int next = next_ashore(survey, cell);
        if (next >= 0 && !all->is_course[cell]) {
            owners[cell] = owners[next];
        } else if (next >= 0 && owners[cell] != owners[next]) {
            all->places[owners[cell]].joins = owners[next];
        }
    }
}

static bool read_network(const nt_problem *drain, void *cells, nt_error *error)
{
    return nt_read_network(drain, NT_SURVEY_ZOOM, cells, error);
}

bool nt_find_rivers(nt_survey *survey, nt_error *error)
{
    const nt_field field = nt_bare_field(&survey->spec->field);
    const nt_window map = nt_survey_window();
    if (!survey->spec->world->atmosphere) {
        return true;
    }
    if (!nt_sampler_begin(survey->sampler, &field, &map, false, error) ||
        !nt_use_drain(survey->sampler, read_network, survey->all->network)) {
        return false;
    }
    nt_buffer mouths = {0};
    sort_downstream(survey);
    find_stems(survey, &mouths);
    const size_t count = nt_rank_candidates(&mouths, NT_MOST_RIVERS);
    for (size_t k = 0; k < count; k++) {
        add_river(survey, ((const nt_candidate *)(void *)mouths.data)[k].cell);
    }
    free(mouths.data);
    fill_basins(survey);
    return !mouths.failed || nt_fail_memory(error);
}

/* ---- Reading them ---- */

/* Its last point lies in the river that it joins, or in the sea. */
void nt_visit_course(const nt_gazetteer *all, const nt_named_place *river, nt_point_visitor *visit,
                     void *context)
{
    double last_u = river->at[0];
    for (int cell = river->cell; cell >= 0;) {
        double at[2];
        locate_stream(all, cell, at);
        last_u = at[0] = last_u + nt_east_of(all, last_u, at[0]);
        visit(context, at, cell == river->cell);
        const bool is_own = &all->places[all->owners[NT_ON_BASINS][cell]] == river;
        cell = is_own ? receiver_of(all, cell) : -1;
    }
}

/* A finer level bends a link within its two cells, and keeps its flow. So the stream is the one
 * nearby whose flow is most like its own. */
const nt_named_place *nt_river_at(const nt_gazetteer *all, const double at[2], double flow)
{
    const double misfit_per_cell = 0.25;
    const int middle = nt_cell_holding(all, at);
    double least_misfit = 1;
    int best = -1;
    for (int k = 0; middle >= 0 && k < 3 * 3; k++) {
        const int cell = nt_cell_beside(all, middle, k % 3 - 1, k / 3 - 1);
        if (cell >= 0) {
            double point[2];
            locate_stream(all, cell, point);
            const double own = all->network[cell].flow;
            const double misfit =
                fmax(own / flow, flow / own) - 1 +
                misfit_per_cell * NT_SURVEY_SIDE * nt_map_distance(all, at, point);
            best = misfit < least_misfit ? cell : best;
            least_misfit = fmin(least_misfit, misfit);
        }
    }
    return best >= 0 && all->is_course[best] ? &all->places[all->owners[NT_ON_BASINS][best]] : NULL;
}

static bool follow_water(const nt_problem *drain, void *at, nt_error *error)
{
    return nt_follow_water(drain, NT_SURVEY_ZOOM, at, error);
}

bool nt_basin_at(const nt_gazetteer *all, nt_sampler *sampler, const nt_spec *spec,
                 const double at[2], const nt_named_place **river, nt_error *error)
{
    const nt_field field = nt_bare_field(&spec->field);
    nt_water_trail trail = {{at[0], at[1]}, .detail = nt_window_detail(&spec->window)};
    *river = NULL;
    if (nt_cell_holding(all, at) < 0) {
        return true;
    }
    if (!nt_sampler_begin(sampler, &field, &spec->window, false, error) ||
        !nt_use_drain(sampler, follow_water, &trail)) {
        return false;
    }
    const int cell = trail.has_ended ? -1 : nt_cell_holding(all, trail.at);
    for (int number = cell >= 0 ? all->owners[NT_ON_BASINS][cell] : 0; number != 0;
         number = (*river)->joins) {
        *river = &all->places[number];
    }
    return true;
}
