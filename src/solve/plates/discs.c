#include "belts.h"

typedef void (*stamper)(nt_planet *planet, const nt_disc *disc, int cell, float inside);

/* Each row is walked outwards from the disc's own column, both ways. */
NT_INLINE void stamp(nt_planet *planet, const nt_disc *disc, stamper stamp_cell)
{
    const nt_globe *globe = &planet->fine;
    const float reach = disc->radius + NT_BELT_REACH;
    float at[2];
    nt_locate_on(globe, disc->centre, at);
    const int last = (int)nt_smaller(at[1] + reach / globe->km, NT_FINE_ROWS - 1);
    for (int row = (int)nt_positive(at[1] - reach / globe->km); row <= last; row++) {
        for (int east = 0; east < 2; east++) {
            for (int i = 0; i < NT_FINE_ROWS; i++) {
                const int column =
                    ((int)(at[0] + 0.5F) + (east ? i : -1 - i)) & (2 * NT_FINE_ROWS - 1);
                const float km = nt_km_between(nt_cell_centre(globe, column, row), disc->centre);
                if (km > reach) {
                    break;
                }
                stamp_cell(planet, disc, row * 2 * NT_FINE_ROWS + column, disc->radius - km);
            }
        }
    }
}

NT_INLINE void raise_cell(nt_planet *planet, const nt_disc *disc, int cell, float inside)
{
    const float fraying = nt_within(NT_FRAYING * disc->radius, NT_FRAYED.low, NT_FRAYED.high);
    inside +=
        fraying * planet->spare[NT_SPARE_FRAYING][cell] * nt_smaller(1 + inside / NT_BELT_REACH, 1);
    const float flank = nt_within(disc->radius, NT_STEEPEST_FRONT, NT_GENTLEST_FRONT) *
                        (1 + disc->age / NT_WEARING_TIME);
    const float share = nt_eased(inside / flank + 0.2F);
    planet->relief[cell] = nt_larger(planet->relief[cell], share * disc->height);
    if (inside > planet->results[NT_BELT_FRONT][cell]) {
        planet->results[NT_BELT_FRONT][cell] = inside;
        planet->results[NT_BELT_AGE][cell] = disc->age;
    }
}

/* Its bottom is round, or the discs would show as beads. */
NT_INLINE void dig_cell(nt_planet *planet, const nt_disc *disc, int cell, float inside)
{
    const float km = disc->radius - inside;
    const float rounded =
        disc->radius + NT_TRENCH_BOTTOM - sqrtf(km * km + NT_TRENCH_BOTTOM * NT_TRENCH_BOTTOM);
    planet->trench[cell] = nt_larger(planet->trench[cell], rounded);
}

void nt_raise_disc(nt_planet *planet, nt_disc disc)
{
    disc.height *= NT_WEARING_TIME / (NT_WEARING_TIME + disc.age);
    stamp(planet, &disc, raise_cell);
}

void nt_dig_trench(nt_planet *planet, nt_xyz centre, float radius)
{
    stamp(planet, &(nt_disc){centre, .radius = radius}, dig_cell);
}

void nt_mark_grain(nt_planet *planet, nt_xyz place)
{
    planet->sites[nt_globe_cell(&planet->coarse, place)] = nt_site_at(place, 0);
}
