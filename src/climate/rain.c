/* Keeps the map of rain in the store. */
#include "drainage/coverage.h"
#include "rain_map.h"

typedef struct {
    const nt_land *land;
    double latitude;
} rain_recipe;

static bool build(void *context, void *entry, nt_error *error)
{
    const rain_recipe *recipe = context;
    return nt_solve_rain(recipe->land, recipe->latitude, entry, error);
}

bool nt_rain_on_pixels(nt_store_user store, const void **kept, const nt_land *land, double latitude,
                       const nt_land_pixels *pixels, nt_samples *out, nt_error *error)
{
    static const nt_rain_reader *const readers[] = {NT_LIST_PER_ISA(nt_read_rain)};
    const nt_store_key key = nt_sheet_key(land, (nt_sheet_address){0});
    rain_recipe recipe = {land, latitude};
    const nt_rain_map *rain = nt_store_build(store, &key, sizeof *rain, build, &recipe, error);
    if (rain != NULL) {
        (*readers[land->isa])(rain, pixels, land->ground.surface == NT_SPHERE, out);
    }
    nt_store_release(store.store, *kept);
    *kept = rain;
    return rain != NULL;
}
