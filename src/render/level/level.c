#include "level.h"
#include "graph/cover.h"
#include "props.h"
#include "request/spec_level.h"
#include "terrain.h"

#include <stdlib.h>

enum { GROUND, WATER, FIRST_THING };

bool nt_render_level(nt_sampler *sampler, const nt_spec *spec, nt_bytes texture, nt_bytes *file,
                     nt_error *error)
{
    const double tolerance = nt_level_tolerance(spec);
    nt_model models[FIRST_THING + NT_MAX_COVER_LAYERS] = {0};
    size_t count = FIRST_THING;
    nt_level_samples samples;
    bool ok =
        nt_sample_level(sampler, spec, &samples, error) &&
        nt_model_water(&samples, tolerance, &models[WATER], error) &&
        nt_model_ground(&samples, tolerance, &models[GROUND], error) &&
        (spec->world == NULL || nt_model_things(sampler, spec, &samples, models, &count, error));
    nt_level_samples_release(&samples);
    models[GROUND].texture = texture;
    ok = ok && nt_encode_glb(models, count, file, error);
    for (nt_model *model = models; model < models + count; model++) {
        free(model->vertices.data);
        free(model->corners.data);
        free(model->instances.data);
    }
    return ok;
}

/* Ground that keeps every sample, with two triangles each; its texture; and a thing on each site.
 */
size_t nt_level_size_bound(const nt_spec *spec)
{
    const nt_spec texture = nt_level_texture(spec);
    const nt_image_shape texels = nt_spec_shape(&texture);
    const size_t samples = (size_t)nt_window_pixel_count(&spec->window);
    return samples * (sizeof(nt_vertex) + sizeof(uint32_t[2][3])) + nt_image_size(&texels) +
           NT_MAX_SITES * sizeof(nt_instance);
}
