/* Polygons of the sea, and of lakes and wide rivers. */
#include "layers.h"
#include "simplify.h"

enum { SEA, INLAND };

static const char *const classes[] = {[SEA] = "sea", [INLAND] = "inland"};

static void add_polygons(nt_vector_tile *tile, double class)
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
        nt_mvt_end_feature(&tile->mvt, &class);
    }
}

static bool add_water(nt_vector_tile *tile, nt_error *error)
{
    (void)error;
    if (tile->grids.has_lakes) {
        nt_trace(&tile->outlines, &tile->grids.lakes, NT_AT_OR_ABOVE, NT_SHORE);
        add_polygons(tile, INLAND);
    }
    nt_trace(&tile->outlines, &tile->grids.heights, NT_BELOW, nt_height_at(tile->spec, 0));
    add_polygons(tile, SEA);
    return true;
}

const nt_feature_kind nt_water_features = {
    {"water",
     "The sea, and inland water: lakes, and rivers that are wider than a pixel",
     NT_MVT_POLYGON,
     1,
     {{"class", NT_MVT_STRING, classes}}},
    add_water,
};
