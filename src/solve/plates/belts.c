#include "belts.h"

static void clear_belts(nt_planet *planet)
{
    nt_fill_with_noise(planet, &planet->fine, NT_FRAY_NOISE, planet->spare[NT_SPARE_FRAYING]);
    nt_fill_with_noise(planet, &planet->fine, NT_MASSIF_NOISE, planet->spare[NT_SPARE_MASSIFS]);
    memset(planet->sites, 0, NT_COARSE_CELLS * sizeof(nt_site));
    for (int cell = 0; cell < NT_FINE_CELLS; cell++) {
        planet->trench[cell] = planet->results[NT_BELT_FRONT][cell] = -NT_BELT_REACH;
        planet->results[NT_BELT_AGE][cell] = NT_OLDEST_BELT;
    }
}

void nt_raise_belts(nt_planet *planet)
{
    clear_belts(planet);
    for (int i = 0; i < planet->plate_count; i++) {
        nt_shape_margins(planet, i);
    }
    for (int i = 0; i < NT_OCEAN_ARCS; i++) {
        nt_raise_ocean_arc(planet);
    }
    for (int i = 0; i < NT_OLD_BELTS + NT_FAILED_RIFTS; i++) {
        nt_raise_inland_belt(planet, i < NT_FAILED_RIFTS);
    }
    for (int i = 0; i < NT_HOT_SPOTS; i++) {
        nt_raise_chain(planet);
    }
    float *grain = planet->spare[NT_SPARE_GRAIN];
    nt_spread_sites(&planet->coarse, planet->sites, grain);
    nt_blur(planet->coarse.raster, grain, 1, 1);
    NT_EACH_CELL(cell, column, row, &planet->fine) {
        planet->trench[cell] += NT_TRENCH_FRAYING * planet->spare[NT_SPARE_FRAYING][cell];
        const float load = planet->relief[cell] *
                           nt_positive(1 + NT_MASSIFS * planet->spare[NT_SPARE_MASSIFS][cell]) /
                           NT_STRONGEST_CRUST;
        planet->relief[cell] =
            NT_STRONGEST_CRUST * load / sqrtf(sqrtf(1 + load * load * load * load));
        planet->results[NT_BELT_GRAIN][cell] = nt_coarse_value(planet, grain, column, row);
    }
}
