/* The outline of a place's cells, through the middles of their edges. */
#include "survey.h"

#include <stdlib.h>

typedef struct {
    const uint16_t *owners;
    bool is_inside[1 + NT_MOST_NAMED]; /* for each owner */
    bool is_traced[NT_SURVEY_CELLS];   /* each cell's northern edge */
} outline;

static bool holds(const outline *shape, int x, int y)
{
    return (unsigned)(x | y) < NT_SURVEY_SIDE &&
           shape->is_inside[shape->owners[y * NT_SURVEY_SIDE + x]];
}

/* Walks from a cell's northern edge with the inside on its left, until it is back. Returns twice
 * the area within, which is negative round a hole. `visit` may be NULL. */
static int walk_ring(outline *shape, int start, nt_point_visitor *visit, void *context)
{
    int x = start % NT_SURVEY_SIDE;
    int y = start / NT_SURVEY_SIDE;
    int out[2] = {0, -1}; /* from the cell across its edge */
    int area = 0;
    for (bool is_first = true;; is_first = false) {
        const double at[] = {(x + 0.5 + 0.5 * out[0]) / NT_SURVEY_SIDE,
                             (y + 0.5 + 0.5 * out[1]) / NT_SURVEY_SIDE};
        if (visit != NULL) {
            visit(context, at, is_first);
        }
        if (!is_first && out[1] < 0 && y * NT_SURVEY_SIDE + x == start) {
            return area;
        }
        shape->is_traced[y * NT_SURVEY_SIDE + x] |= out[1] < 0;
        area += out[1] * (2 * y + out[1]);
        const int ahead[] = {out[1], -out[0]};
        const int turn = holds(shape, x + ahead[0] + out[0], y + ahead[1] + out[1]) ? -1
                         : holds(shape, x + ahead[0], y + ahead[1])                 ? 0
                                                                                    : 1;
        x += (turn < 1) * ahead[0] + (turn < 0) * out[0];
        y += (turn < 1) * ahead[1] + (turn < 0) * out[1];
        out[0] = turn != 0 ? turn * ahead[0] : out[0];
        out[1] = turn != 0 ? turn * ahead[1] : out[1];
    }
}

bool nt_visit_outline(const nt_gazetteer *all, const nt_named_place *place, nt_point_visitor *visit,
                      void *context, nt_error *error)
{
    outline *shape = calloc(1, sizeof *shape);
    if (shape == NULL) {
        return nt_fail_memory(error);
    }
    shape->owners = all->owners[nt_overlay_of(place->kind)];
    for (int number = 1; number <= all->count; number++) {
        for (int below = number; below != 0; below = all->places[below].joins) {
            shape->is_inside[number] |= &all->places[below] == place;
        }
    }
    for (int cell = 0; cell < NT_SURVEY_CELLS; cell++) {
        const int x = cell % NT_SURVEY_SIDE;
        const int y = cell / NT_SURVEY_SIDE;
        if (holds(shape, x, y) && !holds(shape, x, y - 1) && !shape->is_traced[cell] &&
            walk_ring(shape, cell, NULL, NULL) > 0) {
            walk_ring(shape, cell, visit, context);
        }
    }
    free(shape);
    return true;
}
