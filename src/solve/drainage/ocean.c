/* Tells the sea from hollows below its level, by labelling connected components. */
#include "root.h"

enum { UNSEEN, SEEN };

typedef struct {
    const int32_t *cells;
    int count;
    float area;  /* in world units: the sphere's is 1/π */
    bool is_sea; /* whatever its size */
} water_body;

static bool is_at_edge(const nt_sheet_draft *draft, int cell)
{
    const nt_span within = {NT_ROOT_MARGIN + 1, NT_ROOT_MARGIN + NT_SHEET - 1};
    return !nt_is_in(within, cell / NT_DRAFT_SIDE) ||
           (!draft->on_sphere && !nt_is_in(within, cell % NT_DRAFT_SIDE));
}

static water_body trace_body(nt_sheet_draft *draft, int first, int32_t *cells)
{
    const float equator = draft->cell_size[NT_DRAFT_SIDE / 2];
    water_body body = {cells, .count = 1};
    cells[0] = first;
    draft->marks[first] = SEEN;
    for (int k = 0; k < body.count; k++) {
        const float side = nt_cell_size_at(draft, cells[k]) / (equator * NT_SHEET);
        body.area += draft->ground[cells[k]] < 0 ? side * side : 0;
        body.is_sea |=
            draft->ground[cells[k]] < 0 &&
            (is_at_edge(draft, cells[k]) || nt_feature_at(draft, cells[k], NT_FEATURE_SEA) != NULL);
        int others[NT_NEIGHBOURS];
        nt_find_neighbours(draft, cells[k], others);
        for (const int *other = others; other < others + NT_NEIGHBOURS; other++) {
            if (draft->marks[*other] == UNSEEN && nt_is_solved(draft, *other) &&
                nt_may_be_wet(draft->ground, *other)) {
                draft->marks[*other] = SEEN;
                cells[body.count++] = *other;
            }
        }
    }
    return body;
}

/* Finer ground may take its coast this many cells farther. */
enum { COAST = 2 };

static void mark_coasts(nt_sheet_draft *draft, water_body sea)
{
    for (int k = 0; k < sea.count; k++) {
        for (int y = -COAST; draft->ground[sea.cells[k]] < 0 && y <= COAST; y++) {
            for (int x = -COAST; x <= COAST; x++) {
                const int cell = nt_wrapped(draft, sea.cells[k] + y * NT_DRAFT_SIDE + x);
                draft->is_inland[cell] = false;
            }
        }
    }
}

/* The sea is what leaves the map, covers much of it, or is drawn as one; and failing those, the
 * largest body. */
void nt_find_inland(nt_root *root)
{
    nt_sheet_draft *draft = root->draft;
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        draft->marks[i] = UNSEEN;
        draft->is_inland[i] = nt_is_solved(draft, i);
    }
    water_body largest = {0};
    bool has_sea = false;
    for (int i = 0, used = 0; i < NT_DRAFT_CELLS; i++) {
        if (draft->marks[i] == UNSEEN && draft->ground[i] < 0 && nt_is_solved(draft, i)) {
            const water_body body = trace_body(draft, i, &root->order[used]);
            used += body.count;
            largest = body.area > largest.area ? body : largest;
            if (body.is_sea || body.area >= (draft->on_sphere ? NT_LEAST_GLOBE_SEA / (float)M_PI
                                                              : NT_LEAST_OCEAN)) {
                mark_coasts(draft, body);
                has_sea = true;
            }
        }
    }
    if (!has_sea) {
        mark_coasts(draft, largest);
    }
}
