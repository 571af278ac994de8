#include "streams.h"

#include <stdlib.h>

static const nt_vector_kind *const kinds[] = {
    &nt_waterway_features, &nt_water_features, &nt_contour_features, &nt_peak_features,
    &nt_road_features,     &nt_site_features,  &nt_course_features,  &nt_place_features};

const nt_mvt_layer *nt_vector_layer_at(size_t index)
{
    return index < NT_COUNT(kinds) ? &kinds[index]->layer : NULL;
}

static bool write_layers(nt_vector_tile *tile, nt_bytes *file, nt_error *error)
{
    bool ok = true;
    tile->mvt = (nt_mvt){0};
    for (size_t i = 0; ok && i < NT_COUNT(kinds); i++) {
        nt_mvt_begin_layer(&tile->mvt, &kinds[i]->layer);
        ok = kinds[i]->add_features(tile, error);
    }
    ok = ok && nt_mvt_finish(&tile->mvt, file, error);
    nt_mvt_release(&tile->mvt);
    return ok;
}

bool nt_render_vector_tile(nt_sampler *sampler, const nt_spec *spec, nt_bytes *file,
                           nt_error *error)
{
    nt_vector_tile *tile =
        malloc(sizeof *tile); /* sized for the worst, and mostly left untouched */
    if (tile == NULL) {
        return nt_fail_memory(error);
    }
    tile->spec = spec;
    tile->sampler = sampler;
    tile->links = (nt_buffer){0};
    tile->gazetteer = spec->world != NULL ? nt_gazetteer_of(sampler, spec, error) : NULL;
    const bool written = (spec->world == NULL || tile->gazetteer != NULL) &&
                         nt_sample_grids(sampler, spec, &tile->grids, error) &&
                         nt_list_tile_streams(tile, error) && write_layers(tile, file, error);
    free(tile->links.data);
    free(tile);
    return written;
}
