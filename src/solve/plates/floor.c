/* The ocean floor. It is made at ridges, half-way between continents, and sinks as it ages. */
#include "planet.h"

static void find_ridges(nt_planet *planet, float *distances)
{
    const nt_globe *globe = &planet->coarse;
    const int8_t *plates = planet->nearest_plates;
    NT_EACH_CELL(cell, column, row, globe) {
        planet->sites[cell] = (nt_site){0};
        for (int side = 0; side < 2 && planet->inland[cell] < 0; side++) {
            const int a = plates[cell];
            const int b = plates[nt_cell_at(globe->raster, column + side, row + 1 - side)];
            const nt_plate *pair[] = {&planet->plates[a], &planet->plates[b]};
            const float parted =
                nt_km_between(nt_carried(pair[0], pair[0]->centre), nt_carried(pair[1], pair[1]->centre)) -
                nt_km_between(pair[0]->centre, pair[1]->centre);
            if (a != b && (parted > NT_LEAST_SPREAD || planet->inland[cell] < -NT_OPEN_OCEAN)) {
                planet->sites[cell] = nt_site_at(nt_cell_centre(globe, column, row),
                                                 a < b ? a * NT_MAX_PLATES + b : b * NT_MAX_PLATES + a);
            }
        }
    }
    nt_spread_sites(globe, planet->sites, distances);
}

/* Transform faults are circles about the pole of two plates' relative motion, and between them the
 * ridge is square to that motion (Morgan, 1968). So a place takes the distance of the middle of its
 * band, moved a little along the band. `fault` is the km to the band's edge. */
static float distance_in_band(const nt_planet *planet, const float *distances, nt_xyz place, int pair,
                              float *fault)
{
    const nt_xyz pole = nt_unit(planet->plates[pair / NT_MAX_PLATES].turned -
                                planet->plates[pair % NT_MAX_PLATES].turned);
    const float sine = nt_dot(place, pole);
    const nt_dice line = {planet->dice.state + (uint64_t)pair};
    const float even = sine * (NT_PLANET_RADIUS / NT_SEGMENT_LENGTH);
    const float band = even + 1.3F * nt_wander(line, even / 2);
    const float off = floorf(band) + 0.5F - band;
    const float shift = NT_RIDGE_OFFSET * (2 * nt_wander(line, 1.7F * floorf(band)) - 1);
    *fault = (0.5F - fabsf(off)) * NT_SEGMENT_LENGTH;
    return nt_value_under(&planet->coarse, distances,
                          nt_travel(place, (pole - place * sine) * (off * NT_SEGMENT_LENGTH) + nt_cross(pole, place) * shift, 1));
}

void nt_spread_floor(nt_planet *planet)
{
    float *distances = planet->spare[0];
    float *rates = planet->spare[1];
    float *swells = planet->spare[2];
    find_ridges(planet, distances);
    nt_fill_with_noise(planet, &planet->coarse, 12000, 0.3F, rates);
    nt_fill_with_noise(planet, &planet->fine, 3200, 0.6F, swells);
    NT_EACH_CELL(cell, column, row, &planet->fine) {
        const int below = row / 2 * planet->coarse.raster.columns + column / 2;
        float fault;
        const float distance = distance_in_band(planet, distances, nt_cell_centre(&planet->fine, column, row), planet->sites[below].label, &fault);
        const float age = distance / (NT_SPREADING_RATE * (1 + 0.3F * nt_within(nt_coarse_value(planet, rates, column, row), -2, 2)));
        /* The square root of the age at first, and then a limit (Parsons and Sclater, 1977). */
        const float sunk = sqrtf((age + 3) / (age + NT_COOLING_TIME));
        planet->floor[cell] = -NT_RIDGE_DEPTH - NT_SUBSIDENCE * sunk -
                              NT_FAULT_DEPTH * nt_eased(1 - fault / 60) * nt_positive(1 - distance / 2500) +
                              NT_SWELL * swells[cell] + NT_PLATEAU_RISE * nt_eased((swells[cell] - 1.3F) / 1.4F);
    }
}
