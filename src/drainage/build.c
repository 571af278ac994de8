#include "build.h"
#include "coverage.h"
#include "geo/projection.h"

_Static_assert(NT_PARENTS_SIDE % NT_BLOCK == 0, "drafts are sampled in whole blocks");

static uint64_t stir(uint64_t x)
{
    x = (x ^ x >> 32) * 0xbb67ae8584caa73bU;
    x = (x ^ x >> 29) * 0x3c6ef372fe94f82bU;
    return x ^ x >> 32;
}

/* (x, y) is its first cell. */
static void place_draft(nt_sheet_draft *draft, const nt_land *land, int level, int64_t x, int64_t y)
{
    const int64_t across = (int64_t)NT_SHEET << level;
    const nt_projection *projection = nt_tile_projection(land->ground.surface);
    const uint64_t key =
        stir(stir(stir((uint64_t)land->seed + 1) + land->stream) + (uint64_t)level);
    draft->on_sphere = land->ground.surface == NT_SPHERE;
    draft->starts_streams = level <= nt_last_level(land->ground.width, NT_FINEST_STREAM_CELL);
    draft->scale = nt_landform_scale(land->ground.width);
    for (int i = 0; i < NT_DRAFT_SIDE; i++) {
        const double v = ((double)(y + i) + 0.5) / (double)across;
        const int64_t column = draft->on_sphere ? (x + i) & (across - 1) : x + i;
        draft->cell_size[i] =
            (float)(land->ground.width * projection->ground_scale(v) / (double)across);
        draft->keys[0][i] = (uint32_t)stir(key + 2 * (uint64_t)column);
        draft->keys[1][i] = (uint32_t)stir(key + 2 * (uint64_t)(y + i) + 1);
    }
}

/* Noise shows nothing narrower than a few samples, and valleys hide such detail. So where streams
 * start, it is enough to sample one cell in four. */
static bool sample_inputs(nt_sheet_draft *draft, const nt_land *land, int level, int64_t x,
                          int64_t y, nt_error *error)
{
    const int halved = level > 0 && draft->starts_streams;
    const nt_land_patch patch = {nt_zoom_in_blocks(level) - halved,
                                 x >> halved,
                                 y >> halved,
                                 NT_DRAFT_SIDE >> halved,
                                 NT_DRAFT_SIDE >> halved,
                                 draft->starts_streams ? NT_LAND_INPUTS : 1,
                                 {draft->starts_streams ? draft->scratch[0] : draft->ground,
                                  draft->scratch[1], draft->scratch[2]}};
    return land->sample(land->context, &patch, error);
}

static void refine(nt_sheet_draft *draft, nt_isa isa)
{
    static const nt_draft_step *const attach_cells[] = {NT_LIST_PER_ISA(nt_attach_cells)};
    static const nt_draft_step *const work_out_heights[] = {NT_LIST_PER_ISA(nt_work_out_heights)};
    nt_inherit_streams(draft, isa);
    nt_cut_channels(draft);
    if (draft->starts_streams) {
        (*attach_cells[isa])(draft);
        (*work_out_heights[isa])(draft);
    }
}

bool nt_build_sheet(nt_sheet_draft *draft, const nt_land *land, nt_sheet_address address,
                    const nt_sheet *above, nt_sheet *sheet, nt_error *error)
{
    static const nt_draft_publisher *const publish[] = {NT_LIST_PER_ISA(nt_publish_draft)};
    const int64_t x = address.x * NT_SHEET - 2 * NT_APRON;
    const int64_t y = address.y * NT_SHEET - 2 * NT_APRON;
    place_draft(draft, land, address.level, x, y);
    if (!sample_inputs(draft, land, address.level, x, y, error)) {
        return false;
    }
    if (address.level > 0) {
        draft->parents = above;
        draft->corner = (int)((address.y & 1) * NT_SHEET_SIDE + (address.x & 1)) * (NT_SHEET / 2);
        refine(draft, land->isa);
    } else if (above != NULL) {
        nt_lay_beside_root(draft, above, (int)address.x, (int)address.y);
    } else {
        nt_solve_root(draft);
    }
    (*publish[land->isa])(draft, sheet);
    return true;
}
