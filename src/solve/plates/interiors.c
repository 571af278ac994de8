/* What rises within plates: old belts, the shoulders of failed rifts, and chains of volcanoes. */
#include "belts.h"

/* Two strands: a rift's shoulders, or ranges that part and join. `across` points to one side. They
 * die out at their ends, and towards the crust's edge. */
static void raise_section(nt_planet *planet, nt_margin across, nt_course along, float to_end,
                          float age, bool is_rift)
{
    const float strength =
        nt_eased(nt_smaller(to_end / 2, 1.5F * nt_inland_at(planet, across.place)) / NT_TAPER);
    for (int side = -1; side <= 1; side += 2) {
        const nt_course strand = {along.line * (uint64_t)(2 + side), along.km};
        const float radius = nt_wander(strand, is_rift ? NT_SHOULDER_RADIUS : NT_OLD_RADIUS);
        const float aside =
            is_rift ? (float)side * (radius + NT_GRABEN) : nt_wander(strand, NT_OLD_SPLAY);
        const float height =
            nt_wander(strand, NT_LINE_HEIGHT) * (is_rift ? NT_SHOULDER_HEIGHT : NT_OLD_HEIGHT);
        nt_raise_disc(planet,
                      (nt_disc){nt_offshore(across, aside), nt_tapered(radius, 0.3F + strength),
                                strength * height, age});
    }
    nt_mark_grain(planet, nt_offshore(across, NT_TAPER));
}

/* It is drawn on the supercontinent, so it goes on across an ocean, as the Appalachians do. */
void nt_raise_inland_belt(nt_planet *planet, bool is_rift)
{
    nt_xyz place = nt_roll_place(&planet->dice);
    nt_xyz heading = nt_roll_place(&planet->dice);
    const float length = nt_roll(&planet->dice, NT_LINE_LENGTH);
    const float age = is_rift ? NT_RIFT_AGE : nt_roll(&planet->dice, NT_OLD_AGE);
    nt_course along = nt_new_course(&planet->dice);
    while ((along.km += NT_LINE_STEP) < length) {
        const nt_xyz side = nt_unit(nt_cross(place, heading));
        heading = nt_unit(nt_cross(side, place) +
                          side * (NT_LINE_STEP * nt_wander(along, NT_LINE_CURVATURE)));
        place = nt_travel(place, heading, NT_LINE_STEP);
        const int plate = planet->first_plates[nt_globe_cell(&planet->coarse, place)];
        if (plate != NT_NO_PLATE) {
            raise_section(planet,
                          nt_carried_margin(&planet->plates[plate], (nt_margin){place, side}),
                          along, nt_smaller(along.km, length - along.km), age, is_rift);
        }
    }
}

/* A hot spot stays put, and the volcanoes that the floor carries off sink with it. */
void nt_raise_chain(nt_planet *planet)
{
    nt_dice *dice = &planet->dice;
    nt_xyz place = nt_roll_place(dice);
    const nt_xyz pole =
        planet->plates[planet->nearest_plates[nt_globe_cell(&planet->coarse, place)]].turned;
    const float length = nt_roll(dice, NT_CHAIN_LENGTH);
    const float plume = nt_roll(dice, NT_PLUME);
    float km = 0;
    while (km < length && nt_inland_at(planet, place) < -NT_BELT_REACH) {
        const nt_xyz centre = nt_travel(place, nt_roll_place(dice), NT_VOLCANO_ASTRAY);
        const float radius = plume + nt_roll(dice, NT_VOLCANO_LUCK) - NT_DROWNING * km / length;
        nt_raise_disc(planet, (nt_disc){centre, radius, NT_VOLCANO_HEIGHT, km / NT_CHAIN_SPEED});
        const float gap = nt_roll(dice, NT_VOLCANO_GAP);
        place = nt_travel(place, nt_unit(nt_cross(pole, place)), gap);
        km += gap;
    }
}
