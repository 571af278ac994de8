/* Scattered places. */
#include "render/places.h"
#include "call.h"
#include "request/spec_places.h"
#include "terrain.h"

static bool measure(noisetile_terrain *terrain, const nt_spec *spec, nt_places places,
                    nt_place_values values, nt_error *error)
{
    if (values.channels != NULL && spec->field.channel_count == 0) {
        return nt_refuse(error, "channels", "name the nodes to sample, as channels=a,b");
    }
    nt_window hardest;
    if ((places.count > 0 && !nt_require(places.at, "places", error)) ||
        !nt_spec_check_places(spec, places, &hardest, error)) {
        return false;
    }
    nt_loan *loan = nt_renderers_lend(terrain->renderers, error);
    if (loan == NULL) {
        return false;
    }
    const bool ok =
        nt_measure_places(nt_renderer_sampler(loan->renderer), spec, places, values, error);
    nt_renderers_take_back(terrain->renderers, loan);
    return ok;
}

noisetile_status noisetile_sample(noisetile_terrain *terrain, const char *query,
                                  const double *places, size_t count, double *elevations,
                                  double *gradients, double *channels, noisetile_error *error)
{
    NT_USE_DEFAULT_FLOATS();
    nt_error cause;
    nt_spec spec;
    const bool ok =
        nt_terrain_spec(terrain, query, NT_FOR_PLACES, &spec, &cause) &&
        measure(terrain, &spec, (nt_places){count, (const double(*)[2])places},
                (nt_place_values){elevations, (double(*)[2])gradients, channels}, &cause);
    return nt_report(ok, &cause, error);
}
