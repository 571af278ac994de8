#include "sheets.h"
#include "coverage.h"

#include <stdlib.h>
#include <string.h>

/* A drainer's own store holds the sheets above one tile, as far as they help its neighbours. */
enum { OWN_STORE_BYTES = 8 * sizeof(nt_sheet) };

_Static_assert(2 * NT_APRON % NT_BLOCK == 0, "drafts are sampled in whole blocks");

struct nt_drainer {
    nt_store_user user;
    bool owns_store;
    nt_sheet_draft *draft;
    const nt_sheet *held; /* the last one asked for, which the next block will want too */
    nt_store_key held_key;
};

nt_drainer *nt_drainer_create(nt_store_user user)
{
    nt_drainer *drainer = malloc(sizeof *drainer);
    if (drainer == NULL) {
        return NULL;
    }
    *drainer = (nt_drainer){user, user.store == NULL, .draft = malloc(sizeof(nt_sheet_draft))};
    if (drainer->owns_store) {
        drainer->user = (nt_store_user){nt_store_create(OWN_STORE_BYTES), .waits = true};
    }
    if (drainer->draft == NULL || drainer->user.store == NULL) {
        nt_drainer_destroy(drainer);
        return NULL;
    }
    return drainer;
}

void nt_drainer_destroy(nt_drainer *drainer)
{
    if (drainer != NULL) {
        nt_store_release(drainer->user.store, drainer->held);
        nt_store_destroy(drainer->owns_store ? drainer->user.store : NULL);
        free(drainer->draft);
        free(drainer);
    }
}

int nt_last_level(double width, float cell_size)
{
    int level = 0;
    while (ldexp(width / NT_SHEET, -level - 1) >= cell_size * nt_landform_scale(width) * 0.999) {
        level++;
    }
    return level;
}

static bool sample_land(nt_sheet_draft *draft, int input_count, nt_error *error)
{
    const nt_land *land = draft->land;
    const int64_t across = (int64_t)NT_SHEET << draft->level;
    const nt_projection *projection = nt_tile_projection(land->ground.surface);
    draft->scale = nt_landform_scale(land->ground.width);
    draft->key =
        nt_stir(nt_stir(nt_stir((uint64_t)land->seed + 1) + land->stream) + (uint64_t)draft->level);
    draft->wrap = land->ground.surface == NT_SPHERE ? across - 1 : -1;
    for (int row = 0; row < NT_DRAFT_SIDE; row++) {
        const double v = ((double)(draft->y + row) + 0.5) / (double)across;
        draft->cell_size[row] =
            (float)(land->ground.width * projection->ground_scale(v) / (double)across);
    }
    for (int top = 0; top < NT_DRAFT_SIDE; top += NT_BLOCK) {
        for (int left = 0; left < NT_DRAFT_SIDE; left += NT_BLOCK) {
            const nt_channel *inputs[NT_LAND_INPUTS];
            if (!land->sample(land->context, draft->level + 2, (draft->x + left) / NT_BLOCK,
                              (draft->y + top) / NT_BLOCK, input_count, inputs, error)) {
                return false;
            }
            for (int i = 0; i < input_count * NT_BLOCK; i++) {
                const int row = i % NT_BLOCK;
                memcpy(&draft->inputs[i / NT_BLOCK][(top + row) * NT_DRAFT_SIDE + left],
                       &inputs[i / NT_BLOCK]->at[row * NT_BLOCK], NT_BLOCK * sizeof(float));
            }
        }
    }
    return true;
}

static bool refine(nt_sheet_draft *draft, const nt_cell *parents, nt_error *error)
{
    const bool starts_streams =
        draft->level <= nt_last_level(draft->land->ground.width, NT_FINEST_STREAM_CELL);
    if (!sample_land(draft, starts_streams ? NT_LAND_INPUTS : 1, error)) {
        return false;
    }
    nt_subdivide(draft, parents, starts_streams);
    nt_inherit_streams(draft, parents, starts_streams);
    nt_cut_channels(draft, starts_streams);
    if (starts_streams) {
        nt_grow_streams(draft);
    }
    return true;
}

/* A sheet of level 0 beside the map has no streams of its own, but its apron overlaps the map's. */
static void lay_beside_root(nt_sheet_draft *draft, const nt_sheet *root)
{
    for (int i = 0; i < NT_DRAFT_CELLS; i++) {
        const int64_t x = draft->x + i % NT_DRAFT_SIDE;
        const int64_t y = draft->y + i / NT_DRAFT_SIDE;
        const bool on_map = x >= 0 && x < NT_SHEET && y >= 0 && y < NT_SHEET;
        draft->cells[i] = on_map ? root->cells[(y + NT_APRON) * NT_SHEET_SIDE + x + NT_APRON]
                                 : nt_outlet_on(draft->inputs[NT_LAND_GROUND][i]);
    }
}

typedef struct {
    nt_sheet_draft *draft;
    nt_sheet_address address;
    const nt_sheet *above;
} sheet_recipe;

static bool fill_draft(const sheet_recipe *recipe, nt_error *error)
{
    nt_sheet_draft *draft = recipe->draft;
    const nt_sheet_address at = recipe->address;
    if (at.level > 0) {
        const int64_t first =
            (at.y & 1) * (NT_SHEET / 2) * NT_SHEET_SIDE + (at.x & 1) * (NT_SHEET / 2);
        return refine(draft, &recipe->above->cells[first], error);
    }
    if (!sample_land(draft, NT_LAND_INPUTS, error)) {
        return false;
    }
    if (recipe->above != NULL) {
        lay_beside_root(draft, recipe->above);
        return true;
    }
    return nt_solve_root(draft, error);
}

static bool build_sheet(void *context, void *entry, nt_error *error)
{
    const sheet_recipe *recipe = context;
    nt_sheet_draft *draft = recipe->draft;
    draft->level = recipe->address.level;
    draft->x = recipe->address.x * NT_SHEET - 2 * NT_APRON;
    draft->y = recipe->address.y * NT_SHEET - 2 * NT_APRON;
    if (!fill_draft(recipe, error)) {
        return false;
    }
    nt_sheet *sheet = entry;
    for (int row = 0; row < NT_SHEET_SIDE; row++) {
        memcpy(&sheet->cells[row * NT_SHEET_SIDE],
               &draft->cells[(row + NT_APRON) * NT_DRAFT_SIDE + NT_APRON],
               NT_SHEET_SIDE * sizeof(nt_cell));
    }
    return true;
}

/* The sheet above is found before this one is claimed, so a builder never waits. */
static const nt_sheet *acquire(nt_drainer *drainer, const nt_land *land, nt_sheet_address at,
                               const atomic_bool *cancelled, nt_error *error)
{
    const nt_store_key key = nt_sheet_key(land, at);
    const void *sheet;
    if (!nt_store_find(drainer->user, &key, &sheet, error) || sheet != NULL) {
        return sheet;
    }
    sheet_recipe recipe = {drainer->draft, at, NULL};
    if (at.level > 0 || at.x != 0 || at.y != 0) {
        const nt_sheet_address above = at.level > 0
                                           ? (nt_sheet_address){at.level - 1, at.x >> 1, at.y >> 1}
                                           : (nt_sheet_address){0};
        if ((recipe.above = acquire(drainer, land, above, cancelled, error)) == NULL) {
            return NULL;
        }
    }
    drainer->draft->land = land;
    if (cancelled != NULL && atomic_load(cancelled)) {
        nt_fail(error, NT_FAULT_CANCELLED, "nobody is waiting for the tile");
    } else {
        sheet = nt_store_build(drainer->user, &key, sizeof(nt_sheet), build_sheet, &recipe, error);
    }
    nt_store_release(drainer->user.store, recipe.above);
    return sheet;
}

const nt_sheet *nt_get_sheet(nt_drainer *drainer, const nt_land *land, nt_sheet_address address,
                             const atomic_bool *cancelled, nt_error *error)
{
    if (land->ground.surface == NT_SPHERE) {
        address.x &= (INT64_C(1) << address.level) - 1;
    }
    const nt_store_key key = nt_sheet_key(land, address);
    if (drainer->held == NULL || memcmp(&key, &drainer->held_key, sizeof key) != 0) {
        nt_store_release(drainer->user.store, drainer->held);
        drainer->held = acquire(drainer, land, address, cancelled, error);
        drainer->held_key = key;
    }
    return drainer->held;
}
