/* The ocean floor. It is made at ridges, half-way between continents, and sinks as it ages. */
#include "planet.h"

static bool have_parted(const nt_plate *a, const nt_plate *b)
{
    return nt_km_between(nt_carried(a, a->centre), nt_carried(b, b->centre)) >
           nt_km_between(a->centre, b->centre) + NT_LEAST_SPREAD;
}

/* A site's label is its pair of plates. */
static void find_ridges(nt_planet *planet, float *distances)
{
    const nt_globe *globe = &planet->coarse;
    NT_EACH_CELL(cell, column, row, globe) {
        planet->sites[cell] = (nt_site){0};
        for (int side = 0; side < 2 && planet->inland[cell] < 0; side++) {
            const int a = planet->nearest_plates[cell];
            const int b =
                planet->nearest_plates[nt_cell_at(globe->raster, column + side, row + 1 - side)];
            if (a != b && (planet->inland[cell] < -NT_OPEN_OCEAN ||
                           have_parted(&planet->plates[a], &planet->plates[b]))) {
                const int pair = a < b ? a * NT_MAX_PLATES + b : b * NT_MAX_PLATES + a;
                planet->sites[cell] = nt_site_at(nt_cell_centre(globe, column, row), pair);
            }
        }
    }
    nt_spread_sites(globe, planet->sites, distances);
}

typedef struct {
    float ridge, fault; /* km to each */
    float grooves;      /* m */
} spot;

/* Transform faults are circles about the pole of two plates' relative motion, and between them the
 * ridge is square to that motion (Morgan, 1968). So a place takes the distance of the middle of its
 * band, moved a little along that. */
static spot find_in_band(const nt_planet *planet, const float *distances, nt_xyz place, int pair)
{
    const nt_xyz pole = nt_unit(planet->plates[pair / NT_MAX_PLATES].turned -
                                planet->plates[pair % NT_MAX_PLATES].turned);
    const float sine = nt_dot(place, pole);
    const nt_course along = {planet->dice.state + (uint64_t)pair, NT_PLANET_RADIUS * sine};
    const float bands = along.km / NT_SEGMENT + nt_wander(along, NT_SEGMENT_SLIP);
    const float band = floorf(bands);
    const float to_middle = NT_SEGMENT * (band + 0.5F - bands);
    const nt_xyz way = (pole - place * sine) * to_middle +
                       nt_cross(pole, place) * nt_roll_at(along.line, band, NT_RIDGE_OFFSET);
    return (spot){nt_value_under(&planet->coarse, distances, nt_travel(place, way, 1)),
                  NT_SEGMENT / 2 - fabsf(to_middle), nt_wander(along, NT_FLOW_LINES)};
}

/* It sinks as the root of its age, and then levels off (Parsons and Sclater, 1977). */
static float height_of(spot at, float rate, float swell)
{
    const float age =
        at.ridge / (NT_SPREADING_RATE * (1 + NT_RATE_SPREAD * nt_within(rate, -2, 2)));
    const float faults = at.grooves - NT_FAULT_DEPTH * nt_eased(1 - at.fault / NT_FAULT_WIDTH);
    return NT_SWELL * swell + NT_BASALT_PLATEAU * nt_eased_over(NT_BASALT_SWELLS, swell) -
           NT_RIDGE_DEPTH - NT_SUBSIDENCE * sqrtf(age / (age + NT_COOLING_TIME)) +
           faults * nt_positive(1 - at.ridge / NT_FAULT_LENGTH);
}

void nt_spread_floor(nt_planet *planet)
{
    float *distances = planet->spare[0];
    float *rates = planet->spare[1];
    float *swells = planet->spare[2];
    find_ridges(planet, distances);
    nt_fill_with_noise(planet, &planet->coarse, NT_RATE_NOISE, rates);
    nt_fill_with_noise(planet, &planet->fine, NT_SWELL_NOISE, swells);
    NT_EACH_CELL(cell, column, row, &planet->fine) {
        const int coarse = row / 2 * planet->coarse.raster.columns + column / 2;
        const spot at = find_in_band(planet, distances, nt_cell_centre(&planet->fine, column, row),
                                     planet->sites[coarse].label);
        planet->floor[cell] = height_of(at, rates[coarse], swells[cell]);
    }
    nt_blur(planet->fine.raster, planet->floor, 0.35F, 0.35F); /* or faults would be stairs */
}
