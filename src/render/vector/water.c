/* Polygons of the sea, and of lakes and wide rivers. */
#include "layers.h"
#include "simplify.h"

static void add_polygons(nt_vector_tile *tile, const char *class)
{
    nt_outlines *outlines = &tile->outlines;
    for (nt_ring *ring = outlines->rings; ring < outlines->rings + outlines->ring_count; ring++) {
        if (ring->exterior != ring) {
            continue;
        }
        for (nt_ring *part = ring; part != NULL; part = part->next_hole) {
            if (!nt_is_speck(part)) {
                nt_mvt_add_path(&tile->mvt, part->points,
                                nt_simplify_outline(part->points, part->count));
            }
        }
        nt_mvt_end_feature(&tile->mvt, &(nt_mvt_value){.string = class});
    }
}

/* The heights, with the beds of fresh water raised out of the sea. The last pixel of a river's
 * mouth stays, so that the two overlap and show no gap. */
static void find_sea_bed(const nt_terrain_grids *grids, float sea_level, nt_grid *bed)
{
    *bed = grids->heights;
    for (int y = 1; y < NT_GRID_SIDE - 1; y++) {
        for (int x = 1; x < NT_GRID_SIDE - 1; x++) {
            bool is_fresh = bed->at[y][x] < sea_level;
            for (int i = 0; is_fresh && i < 3 * 3; i++) {
                is_fresh = !nt_is_sea(grids, x + i % 3 - 1, y + i / 3 - 1, sea_level);
            }
            bed->at[y][x] = is_fresh ? 2 * sea_level - bed->at[y][x] : bed->at[y][x];
        }
    }
}

static bool add_water(nt_vector_tile *tile, nt_error *error)
{
    (void)error;
    const float sea_level = nt_height_at(tile->spec, 0);
    const nt_grid *bed = &tile->grids.heights;
    if (tile->grids.has_lakes) {
        nt_trace(&tile->outlines, &tile->grids.lakes, NT_AT_OR_ABOVE, NT_SHORE);
        add_polygons(tile, "inland");
        find_sea_bed(&tile->grids, sea_level, &tile->sea_bed);
        bed = &tile->sea_bed;
    }
    nt_trace(&tile->outlines, bed, NT_BELOW, sea_level);
    add_polygons(tile, "sea");
    return true;
}

const nt_vector_kind nt_water_features = {
    {"water",
     "The sea, and inland water: lakes, and rivers that are wider than a pixel",
     NT_MVT_POLYGON,
     1,
     {{"class", NT_MVT_STRING}}},
    add_water,
};
