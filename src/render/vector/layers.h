/* The layers of a vector tile. Each has a file of its own. */
#ifndef NOISETILE_RENDER_VECTOR_LAYERS_H
#define NOISETILE_RENDER_VECTOR_LAYERS_H

#include "clip.h"
#include "gazetteer/gazetteer.h"
#include "trace.h"
#include "vector.h"

/* A vector tile in the making. */
typedef struct {
    const nt_spec *spec;
    nt_sampler *sampler;
    const nt_gazetteer *gazetteer; /* NULL without a world */
    nt_buffer links;               /* nt_stream_link */
    nt_mvt mvt;
    nt_terrain_grids grids;
    nt_grid sea_bed;
    nt_outlines outlines;
    nt_mvt_point line[NT_MAX_VERTICES]; /* for any layer's use */
} nt_vector_tile;

typedef struct {
    nt_mvt_layer layer;
    bool (*add_features)(nt_vector_tile *tile, nt_error *error);
} nt_vector_kind;

extern const nt_vector_kind nt_waterway_features, nt_water_features, nt_contour_features,
    nt_peak_features, nt_road_features, nt_site_features, nt_course_features, nt_place_features;

/* Within this of a listed peak, no other is shown. */
enum { NT_PEAK_CLEARANCE = 12 * NT_GRID_STEP };

/* The summit of a peak that shows at the tile's zoom, if it may lie that near the tile. For any
 * other place, its own point and a height of NAN. */
bool nt_find_summit_in_tile(nt_vector_tile *tile, const nt_named_place *peak, nt_summit *summit,
                            nt_error *error);

#endif
