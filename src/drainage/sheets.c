#include "sheets.h"
#include "build.h"
#include "coverage.h"
#include "reading.h"

#include <stdlib.h>

struct nt_drainer {
    nt_sheet_draft draft;
    nt_block_cells cells;
    nt_store_user sheets;
    /* The last sheet asked for, and the last probed, which the next block will want too. */
    const nt_sheet *sheet;
    nt_store_key sheet_key, probed_key;
    bool has_probed, probed_land;
};

nt_drainer *nt_drainer_create(nt_store_user sheets)
{
    nt_drainer *drainer = aligned_alloc(_Alignof(nt_drainer), sizeof *drainer);
    if (drainer != NULL) {
        drainer->sheets = sheets;
        drainer->sheet = NULL;
        drainer->has_probed = false;
    }
    return drainer;
}

void nt_drainer_destroy(nt_drainer *drainer)
{
    if (drainer != NULL) {
        nt_store_release(drainer->sheets.store, drainer->sheet);
        free(drainer);
    }
}

size_t nt_drainer_bytes(void)
{
    return sizeof(nt_drainer);
}

size_t nt_sheet_bytes(void)
{
    return sizeof(nt_sheet);
}

nt_block_cells *nt_drainer_cells(nt_drainer *drainer)
{
    return &drainer->cells;
}

typedef struct {
    nt_drainer *drainer;
    const nt_land *land;
    nt_sheet_address address;
    const nt_sheet *above;
} sheet_recipe;

/* Level 0 is solved whole, so it takes none. */
static nt_neighbours hold_neighbours(nt_shared_store *store, const nt_land *land,
                                     nt_sheet_address at)
{
    nt_neighbours beside = {0};
    for (int side = 0; at.level > 0 && side < NT_SIDE_COUNT; side++) {
        const nt_store_key key =
            nt_sheet_key(land, (nt_sheet_address){at.level, at.x + nt_step_x[2 * side],
                                                  at.y + nt_step_y[2 * side]});
        beside.at[side] = nt_store_peek(store, &key);
    }
    return beside;
}

static bool build(void *context, void *entry, nt_error *error)
{
    const sheet_recipe *recipe = context;
    nt_shared_store *store = recipe->drainer->sheets.store;
    const nt_neighbours beside = hold_neighbours(store, recipe->land, recipe->address);
    const bool built = nt_build_sheet(&recipe->drainer->draft, recipe->land, recipe->address,
                                      recipe->above, &beside, entry, error);
    for (int side = 0; side < NT_SIDE_COUNT; side++) {
        nt_store_release(store, beside.at[side]);
    }
    return built;
}

/* The next sheets to be built will need some of these, and the root costs the most to lose. */
static void keep_ancestors(nt_shared_store *store, const nt_land *land, nt_sheet_address at)
{
    for (int up = at.level; up > 0; up--) {
        const nt_store_key key =
            nt_sheet_key(land, (nt_sheet_address){at.level - up, at.x >> up, at.y >> up});
        nt_store_touch(store, &key);
    }
}

/* The sheet above is found before this one is claimed, so no builder waits for another's sheet. */
static const nt_sheet *acquire(nt_drainer *drainer, const nt_land *land, nt_sheet_address at,
                               nt_error *error)
{
    const nt_store_key key = nt_sheet_key(land, at);
    const void *sheet;
    if (!nt_store_find(drainer->sheets, &key, &sheet, error) || sheet != NULL) {
        return sheet;
    }
    keep_ancestors(drainer->sheets.store, land, at);
    sheet_recipe recipe = {drainer, land, at, NULL};
    if (at.level > 0 || at.x != 0 || at.y != 0) {
        const nt_sheet_address above = at.level > 0
                                           ? (nt_sheet_address){at.level - 1, at.x >> 1, at.y >> 1}
                                           : (nt_sheet_address){0};
        if ((recipe.above = acquire(drainer, land, above, error)) == NULL) {
            return NULL;
        }
    }
    if (land->cancelled != NULL && atomic_load(land->cancelled)) {
        nt_fail(error, NT_FAULT_CANCELLED, "nobody is waiting for the tile");
    } else {
        sheet = nt_store_build(drainer->sheets, &key, sizeof(nt_sheet), build, &recipe, error);
    }
    nt_store_release(drainer->sheets.store, recipe.above);
    return sheet;
}

const nt_sheet *nt_get_sheet(nt_drainer *drainer, const nt_land *land, nt_sheet_address address,
                             nt_error *error)
{
    const nt_store_key key = nt_sheet_key(land, address);
    if (drainer->sheet == NULL || memcmp(&key, &drainer->sheet_key, sizeof key) != 0) {
        nt_store_release(drainer->sheets.store, drainer->sheet);
        drainer->sheet = acquire(drainer, land, nt_wrap_sheet(land, address), error);
        drainer->sheet_key = key;
    }
    return drainer->sheet;
}

bool nt_probe_sheet(nt_drainer *drainer, const nt_land *land, nt_sheet_address address,
                    bool *is_land, nt_error *error)
{
    const nt_store_key key = nt_sheet_key(land, address);
    if (!drainer->has_probed || memcmp(&key, &drainer->probed_key, sizeof key) != 0) {
        float ground[NT_BLOCK];
        const nt_land_patch middle = {nt_zoom_in_blocks(address.level),
                                      address.x * NT_SHEET + NT_SHEET / 2,
                                      address.y * NT_SHEET + NT_SHEET / 2,
                                      NT_BLOCK,
                                      .rows = 1,
                                      .input_count = 1,
                                      {ground}};
        if (!land->sample(land->context, &middle, error)) {
            return false;
        }
        drainer->has_probed = true;
        drainer->probed_key = key;
        drainer->probed_land = ground[0] > 0;
    }
    *is_land = drainer->probed_land;
    return true;
}
