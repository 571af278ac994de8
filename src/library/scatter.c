/* Trees and boulders. */
#include "call.h"
#include "render/scatter/list.h"
#include "terrain.h"

_Static_assert(sizeof(noisetile_thing) == sizeof(nt_listed_thing) &&
                   offsetof(noisetile_thing, size) == offsetof(nt_listed_thing, size),
               "the list is handed over as it is");

static bool list_things(noisetile_terrain *terrain, const char *query, nt_bytes *list,
                        nt_error *error)
{
    const nt_limits limits = nt_no_limits(NULL);
    nt_spec spec;
    if (!nt_terrain_spec(terrain, query, NT_FOR_PIXELS, &spec, error) ||
        !nt_admit_things(&spec, &limits, &(double){0}, &(double){0}, error)) {
        return false;
    }
    nt_loan *loan = nt_renderers_lend(terrain->renderers, error);
    if (loan == NULL) {
        return false;
    }
    const bool ok = nt_list_things(nt_renderer_sampler(loan->renderer), &spec, list, error);
    nt_renderers_take_back(terrain->renderers, loan);
    return ok;
}

noisetile_status noisetile_scatter(noisetile_terrain *terrain, const char *query,
                                   noisetile_thing **things, size_t *count, noisetile_error *error)
{
    NT_USE_DEFAULT_FLOATS();
    nt_error cause;
    if (!nt_require(things, "things", &cause) || !nt_require(count, "count", &cause)) {
        return nt_report(false, &cause, error);
    }
    nt_bytes list;
    const bool ok = list_things(terrain, query, &list, &cause);
    *things = ok ? (noisetile_thing *)list.data : NULL;
    *count = ok ? list.size / sizeof **things : 0;
    return nt_report(ok, &cause, error);
}
