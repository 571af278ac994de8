/* Mountain belts, island arcs and trenches. Each is a row of discs along a line, and where discs
 * overlap the greatest counts. */
#include "planet.h"

#include <stdlib.h>

typedef struct {
    nt_xyz centre;
    float radius; /* below 0, it stays under the sea */
    float height, age;
    bool is_trench;
} disc;

static void stamp_cell(nt_planet *planet, const disc *round, int cell, float inside)
{
    if (round->is_trench) {
        planet->trench[cell] = nt_larger(planet->trench[cell], inside);
        return;
    }
    inside += planet->spare[0][cell] * nt_within(0.16F * round->radius, 12, 45);
    const float ramp = nt_within(round->radius, 70, NT_FRONT_WIDTH);
    planet->relief[cell] = nt_larger(planet->relief[cell], round->height * (0.85F * nt_eased(inside / ramp + 0.15F) + 0.15F * nt_eased(inside / 250 + 0.5F) * (float)(round->radius > 60)) * (1 + 0.16F * planet->spare[1][cell]));
    if (inside > planet->results[NT_BELT_FRONT][cell]) {
        planet->results[NT_BELT_FRONT][cell] = inside;
        planet->results[NT_BELT_AGE][cell] = round->age;
    }
}

static void stamp(nt_planet *planet, disc round)
{
    const nt_globe *globe = &planet->fine;
    const float reach = round.radius + NT_BELT_REACH + 60;
    float at[2];
    nt_locate_on(globe, round.centre, at);
    const int last = (int)nt_smaller(at[1] + reach / globe->km, NT_FINE_ROWS - 1);
    for (int row = (int)nt_positive(at[1] - reach / globe->km); row <= last; row++) {
        /* From the middle of the row outwards, each way. */
        for (int step = -1; step <= 1; step += 2) {
            for (int i = step > 0; i < NT_FINE_ROWS + (step > 0); i++) {
                const int column = ((int)at[0] + step * i) & (2 * NT_FINE_ROWS - 1);
                const float distance = nt_km_between(nt_cell_centre(globe, column, row), round.centre);
                if (distance > reach) {
                    break;
                }
                stamp_cell(planet, &round, row * 2 * NT_FINE_ROWS + column, round.radius - distance);
            }
        }
    }
}

static void mark_grain(nt_planet *planet, nt_xyz place)
{
    planet->sites[nt_globe_cell(&planet->coarse, place)] = nt_site_at(place, 0);
}

/* A line along which things wander, each in its own way. */
typedef struct {
    nt_dice dice;
    float km;
} course;

static course new_course(nt_planet *planet)
{
    return (course){{(uint64_t)nt_roll(&planet->dice, 0, 0x1p24F) << 24}, 0};
}

static float vary(course along, int which, float length, float low, float high)
{
    return nt_between(low, high, nt_wander((nt_dice){along.dice.state + (uint64_t)which}, along.km / length));
}

static float wear(float age)
{
    return NT_WEARING_TIME / (NT_WEARING_TIME + age);
}

/* ---- Margins ---- */

/* What goes on at each point of an outline. */
enum { SUBDUCTION, COLLISION, OVERLAP, AGE, DOINGS };

static void observe(const nt_planet *planet, int index, nt_margin margin, float doings[DOINGS])
{
    const nt_plate *plate = &planet->plates[index];
    const nt_xyz place = nt_carried(plate, margin.place);
    const nt_xyz outwards = nt_carried(plate, margin.outwards);
    const int met = nt_continent_at(planet, place, index);
    const int ahead = nt_continent_at(planet, nt_travel(place, outwards, 700), index);
    memset(doings, 0, DOINGS * sizeof *doings);
    if (met > index) {
        while (doings[OVERLAP] < NT_WIDEST_PLATEAU &&
               nt_continent_at(planet, nt_travel(place, outwards, -doings[OVERLAP]), index) == met) {
            doings[OVERLAP] += 100;
        }
        doings[COLLISION] = 1;
        doings[AGE] = plate->collided[met] * 0.5F;
    } else if (met == NT_NO_PLATE && (ahead == NT_NO_PLATE || ahead > index)) {
        const int neighbour = planet->first_plates[nt_globe_cell(&planet->coarse, nt_travel(margin.place, margin.outwards, 400))];
        const nt_xyz motion = neighbour == NT_NO_PLATE ? plate->turned : plate->turned - planet->plates[neighbour].turned;
        const float advance = NT_PLANET_RADIUS * nt_dot(nt_cross(motion, place), outwards);
        doings[SUBDUCTION] = nt_eased(advance / NT_FULL_ADVANCE);
    }
}

static void raise_cordillera(nt_planet *planet, nt_margin at, course along, const float doings[DOINGS], float arc)
{
    const float strength = nt_eased(1.3F * (doings[SUBDUCTION] + doings[COLLISION]));
    const float age = doings[AGE] + vary(along, 1, 4000, 5, 30);
    const float width = (1 - arc) * strength * (doings[SUBDUCTION] * 1100 + doings[OVERLAP] * 2.4F) * nt_eased(vary(along, 2, 2600, -0.2F, 1));
    const float height = strength * wear(age) * nt_between(vary(along, 3, 2500, 2400, 4600) + nt_smaller(width * (1 + 3 * doings[COLLISION]), 3400), 1000, arc);
    const float radius = nt_between(vary(along, 4, 600, 100, 170), vary(along, 5, 260, -50, 45) + vary(along, 6, 1500, -40, 110), arc);
    const float behind = NT_FOREARC + nt_larger(radius, 50);
    const float peaks = vary(along, 7, 350, 0.7F, 1.05F);
    stamp(planet, (disc){.centre = nt_travel(at.place, at.outwards, -behind), nt_between(-NT_BELT_REACH, radius, nt_eased(2 * strength)), height * peaks, age});
    if (width > 50) {
        stamp(planet, (disc){.centre = nt_travel(at.place, at.outwards, -behind - width / 2), width / 2 + 60,
                             height * (vary(along, 8, 2000, 0.3F, 0.8F) + 0.25F * doings[COLLISION]), age + 40});
        stamp(planet, (disc){.centre = nt_travel(at.place, at.outwards, -behind - width), vary(along, 9, 500, 30, 160) * strength,
                             height * vary(along, 10, 700, 0.45F, 1), age});
    }
    const float outlier = nt_eased(vary(along, 11, 1200, -1, 1.5F)) * nt_eased(width / 500);
    const nt_xyz far = nt_travel(at.place, at.outwards, -behind - width - vary(along, 12, 1500, 150, 900));
    if (outlier > 0.05F && nt_value_under(&planet->coarse, planet->inland, far) > 0) {
        stamp(planet, (disc){.centre = far, 170 * outlier - 30, 0.6F * height * outlier * peaks, age});
    }
    if (strength > 0.3F) {
        mark_grain(planet, at.place);
    }
}

static void shape_margin(nt_planet *planet, int index)
{
    const nt_plate *plate = &planet->plates[index];
    const int count = plate->margin_count;
    float seen[DOINGS][NT_MAX_OUTLINE];
    for (int i = 0; i < count; i++) {
        float doings[DOINGS];
        observe(planet, index, plate->margins[i], doings);
        for (int what = 0; what < DOINGS; what++) {
            seen[what][i] = doings[what];
        }
    }
    for (int what = 0; what < DOINGS; what++) {
        nt_blur((nt_raster){count, 1, true}, seen[what], (what == OVERLAP ? 650 : 450) / NT_STEP, 0);
    }
    course along = new_course(planet);
    nt_xyz trail[4] = {0};
    for (int i = -4; i < count; i++, along.km += NT_STEP) {
        float doings[DOINGS];
        for (int what = 0; what < DOINGS; what++) {
            doings[what] = seen[what][(i + count) % count];
        }
        const nt_margin start = plate->margins[(i + count) % count];
        nt_margin at = {nt_carried(plate, start.place), nt_carried(plate, start.outwards)};
        const float arc = nt_eased(vary(along, 13, 7000, -1.6F, 2.4F)) * nt_eased(1 - 3 * doings[COLLISION]);
        const float bows = along.km / NT_ARC_LENGTH + vary(along, 14, 4000, 0, 0.8F);
        const float part = bows - floorf(bows);
        const float bow = nt_between(100, 1000 * nt_wander(along.dice, 1.7F * floorf(bows)) + 100, arc) * 4 * part * (1 - part);
        at.place = nt_travel(at.place, at.outwards, (bow + 60) * doings[SUBDUCTION] + 220 * arc * doings[SUBDUCTION] + NT_FOREARC * doings[COLLISION] * 0.3F);
        at.outwards = nt_unit(at.outwards + nt_unit(nt_cross(at.place - trail[(i + 4) % 4], at.place)));
        trail[(i + 4) % 4] = at.place;
        if (i < 0) {
            continue;
        }
        if (doings[SUBDUCTION] + doings[COLLISION] > 0.02F) {
            raise_cordillera(planet, at, along, doings, arc);
        }
        if (doings[SUBDUCTION] > 0.3F) {
            const float offshore = nt_eased(0.3F - nt_value_under(&planet->coarse, planet->inland, at.place) / 200);
            stamp(planet, (disc){at.place, nt_between(-NT_BELT_REACH, vary(along, 15, 1500, 115, 140) + 25 * arc, offshore * nt_eased((doings[SUBDUCTION] - 0.3F) * 2.5F)), .is_trench = true});
        }
    }
}

/* ---- Within plates ---- */

/* These date from before the break-up, or follow flaws that do, so they go on across an ocean. */
static void raise_old_belt(nt_planet *planet, bool is_rift)
{
    nt_xyz place = nt_roll_place(&planet->dice);
    nt_xyz heading = nt_roll_place(&planet->dice);
    const float length = nt_roll(&planet->dice, 1800, 5500);
    const float age = is_rift ? 25 : nt_roll(&planet->dice, 180, 450);
    for (course along = new_course(planet); along.km < length; along.km += NT_STEP) {
        const nt_xyz side = nt_unit(nt_cross(place, heading));
        heading = nt_unit(nt_cross(side, place) + side * (NT_STEP * vary(along, 1, 600, -1, 1) / 900));
        place = nt_travel(place, heading, NT_STEP);
        const int index = planet->first_plates[nt_globe_cell(&planet->coarse, place)];
        if (index == NT_NO_PLATE) {
            continue;
        }
        const nt_margin at = {nt_carried(&planet->plates[index], place), nt_carried(&planet->plates[index], side)};
        const float strength = nt_eased(nt_smaller(along.km, length - along.km) / 700) *
                               nt_eased(nt_value_under(&planet->coarse, planet->inland, at.place) / 250);
        const float radius = is_rift ? vary(along, 2, 400, 70, 130) : vary(along, 2, 900, 80, 260);
        const float height = strength * vary(along, 3, 500, 0.55F, 1) * (is_rift ? 1700 : 4000 * wear(age));
        for (int bank = is_rift ? -1 : 0; bank <= is_rift; bank += 2) {
            stamp(planet, (disc){.centre = nt_travel(at.place, at.outwards, (float)bank * (radius + 25)), nt_between(-100, radius, strength), height, age});
        }
        mark_grain(planet, nt_travel(at.place, at.outwards, 250));
    }
}

/* A hot spot stays put, and the volcanoes that the plate carries off sink with the floor. */
static void raise_chain(nt_planet *planet)
{
    nt_xyz place = nt_roll_place(&planet->dice);
    const int cell = nt_globe_cell(&planet->coarse, place);
    const nt_xyz pole = planet->plates[planet->nearest_plates[cell]].turned;
    const float length = nt_roll(&planet->dice, 600, 4000);
    const float size = nt_roll(&planet->dice, 0, 55);
    for (float km = 0; planet->inland[cell] < -300 && km < length;) {
        const float gap = nt_roll(&planet->dice, 70, 240);
        const float radius = size - 110 * km / length - nt_roll(&planet->dice, 0, 45);
        stamp(planet, (disc){.centre = nt_travel(place, nt_roll_place(&planet->dice), 50), radius, 2000, km / 60});
        place = nt_travel(place, nt_unit(nt_cross(pole, place)), gap);
        km += gap;
    }
}

void nt_raise_belts(nt_planet *planet)
{
    nt_fill_with_noise(planet, &planet->fine, 520, 0.6F, planet->spare[0]);
    nt_fill_with_noise(planet, &planet->fine, 1000, 0.7F, planet->spare[1]);
    memset(planet->sites, 0, sizeof planet->sites);
    for (int cell = 0; cell < NT_FINE_CELLS; cell++) {
        planet->relief[cell] = 0;
        planet->trench[cell] = planet->results[NT_BELT_FRONT][cell] = -NT_BELT_REACH;
        planet->results[NT_BELT_AGE][cell] = NT_OLDEST_BELT;
    }
    for (int i = 0; i < planet->plate_count; i++) {
        shape_margin(planet, i);
    }
    for (int i = 0; i < NT_OLD_BELTS + NT_RIFTS; i++) {
        raise_old_belt(planet, i < NT_RIFTS);
    }
    for (int i = 0; i < NT_HOT_SPOTS; i++) {
        raise_chain(planet);
    }
    float *grain = planet->spare[0];
    nt_spread_sites(&planet->coarse, planet->sites, grain);
    nt_blur(planet->coarse.raster, grain, 1, 1);
    NT_EACH_CELL(cell, column, row, &planet->fine) {
        planet->results[NT_BELT_GRAIN][cell] = nt_coarse_value(planet, grain, column, row);
    }
}
