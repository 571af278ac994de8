/* What the steps of a survey share. */
#include "survey.h"

#include <stdlib.h>
#include <xxhash.h>

nt_named_place *nt_add_place(nt_gazetteer *all, nt_place_kind kind, int cell)
{
    const int row = cell / NT_SURVEY_SIDE;
    const double u = (cell % NT_SURVEY_SIDE + 0.5) / NT_SURVEY_SIDE;
    const double v = (row + 0.5) / NT_SURVEY_SIDE;
    nt_named_place *place = &all->places[++all->count];
    *place = (nt_named_place){kind, (int32_t)kind * NT_SURVEY_CELLS + cell, .at = {u, v},
                              .box = {{u, v}, {u, v}}, .cell = cell};
    return place;
}

void nt_widen_box(nt_box *box, const double at[2])
{
    for (int axis = 0; axis < 2; axis++) {
        box->low[axis] = fmin(box->low[axis], at[axis]);
        box->high[axis] = fmax(box->high[axis], at[axis]);
    }
}

static int compare_candidates(const void *one, const void *other)
{
    const nt_candidate *a = one;
    const nt_candidate *b = other;
    return a->worth != b->worth ? (a->worth < b->worth ? 1 : -1) : a->cell - b->cell;
}

size_t nt_rank_candidates(nt_buffer *candidates, size_t most)
{
    const size_t count = candidates->size / sizeof(nt_candidate);
    if (count > 0) {
        qsort(candidates->data, count, sizeof(nt_candidate), compare_candidates);
    }
    return count < most ? count : most;
}

int nt_first_zoom(const nt_named_place *place)
{
    /* The pixels of span that each needs. The labels of islands and lakes may overhang them. */
    static const double room[NT_PLACE_KINDS] = {
        [NT_PLACE_CONTINENT] = 50, [NT_PLACE_ISLAND] = 20, [NT_PLACE_SEA] = 75,
        [NT_PLACE_RANGE] = 50,     [NT_PLACE_PEAK] = 130,  [NT_PLACE_RIVER] = 200,
        [NT_PLACE_LAKE] = 16};
    int zoom = 0;
    while (zoom < NT_POINT_ZOOM &&
           ldexp(2 * NT_STANDARD_TILE * place->span, zoom) < room[place->kind]) {
        zoom++;
    }
    return zoom;
}

nt_problem nt_problem_of_heights(const nt_solver *solver, nt_sampler *sampler, const nt_spec *spec,
                                 uint64_t more)
{
    const nt_field *field = &spec->field;
    const double *range = field->graph->output_range;
    const double numbers[] = {field->time, (double)field->loop, range[0], range[1],
                              spec->world->width};
    nt_solving *solving = nt_sampler_solving(sampler);
    return (nt_problem){
        solver,
        spec,
        XXH3_64bits_withSeed(numbers, sizeof numbers,
                             field->graph->nodes[field->graph->output].identity + more),
        .seed = field->seed,
        .ground = {field->surface, spec->world->width},
        .store = solving->store,
        .solving = solving,
        .context = sampler};
}
