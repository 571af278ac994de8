/* Leading margins. Over ocean floor they have a trench, and behind it a cordillera or an arc of
 * islands. Over another continent they have a range, and behind it a plateau. */
#include "belts.h"

/* What goes on at a margin. */
enum {
    SUBDUCTION, /* from 0 to 1 */
    COLLISION,  /* likewise */
    OVERLAP,    /* km of the other continent that lie under this one */
    AGE,        /* million years since that stopped */
    OVERHANG,   /* km of its own crust that lie outside the outline */
    UNBACKED,   /* from 0 to 1: how much it lacks a continent behind it */
    FACTS
};

/* From 0 to 1. A rifted margin advances only as it gains on the plate that it parted from. */
static float subduction_at(const nt_planet *planet, const nt_plate *plate, nt_margin start)
{
    const int parted =
        planet->first_plates[nt_globe_cell(&planet->coarse, nt_offshore(start, NT_RIFT_WIDTH))];
    const nt_xyz floor = parted == NT_NO_PLATE ? (nt_xyz){0} : planet->plates[parted].turned;
    const nt_margin margin = nt_carried_margin(plate, start);
    const nt_xyz way = nt_cross(plate->turned - floor, margin.place);
    return nt_eased(nt_advance(plate->turned - floor, margin) / NT_FULL_ADVANCE) *
           nt_eased_over(NT_HEAD_ON, nt_dot(nt_unit(way), margin.outwards));
}

static void observe(const nt_planet *planet, int index, int i, float facts[FACTS][NT_MAX_MARGINS])
{
    const nt_plate *plate = &planet->plates[index];
    const nt_margin margin = nt_carried_margin(plate, plate->margins[i]);
    const int met = nt_continent_at(planet, margin.place, index);
    const int ahead =
        planet->nearest_plates[nt_globe_cell(&planet->coarse, nt_offshore(margin, NT_SLAB_ROOM))];
    if (met > index) {
        float km = 0;
        while (km < NT_DEEPEST_OVERLAP * planet->plates[met].extent &&
               nt_continent_at(planet, nt_offshore(margin, -km), index) == met) {
            km += 2 * NT_LINE_STEP;
        }
        facts[OVERLAP][i] = km;
        facts[COLLISION][i] = 1;
        facts[AGE][i] = plate->collided[met] / 2;
    } else if (met == NT_NO_PLATE && ahead >= index) {
        facts[SUBDUCTION][i] = subduction_at(planet, plate, plate->margins[i]);
        facts[OVERHANG][i] =
            nt_positive(nt_inland_at(planet, margin.place) + NT_FOREARC.range.low / 2);
    }
    facts[UNBACKED][i] =
        nt_eased(1 - nt_inland_at(planet, nt_offshore(margin, -NT_BACKING)) / NT_BELT_REACH * 2);
}

/* A place along a trench or a suture. */
typedef struct {
    nt_margin at;
    nt_course along;
    float facts[FACTS];
    float arc; /* from 0 for a cordillera, to 1 for islands */
} front;

static float vary(const front *here, nt_wandering how)
{
    return nt_wander(here->along, how);
}

/* A slab can only bend down along an arc, so a trench is a festoon of them. */
static float km_offshore(const front *here)
{
    const float arcs = here->along.km / NT_ARC_LENGTH + vary(here, NT_ARC_SLIP);
    const float part = arcs - floorf(arcs);
    const float bow = nt_between(NT_ARC_BOW.low,
                                 nt_roll_at(here->along.line, floorf(arcs), NT_ARC_BOW), here->arc);
    return here->facts[SUBDUCTION] *
           (4 * part * (1 - part) * bow + NT_BACK_ARC * here->arc + here->facts[OVERHANG]);
}

/* A plateau, a second range behind it, and now and then a third beyond a basin. `range` is the
 * first, and it lies `behind` the front. */
static void raise_highland(nt_planet *planet, const front *here, nt_disc range, float behind,
                           float width)
{
    const float grown = nt_eased(width / NT_BELT_REACH);
    const float plateau = vary(here, NT_PLATEAU_HEIGHT) + NT_HIGH_PLATEAU * here->facts[COLLISION];
    const float radius = nt_tapered(width / 2 + NT_LINE_STEP, 3 * grown);
    nt_raise_disc(planet, (nt_disc){nt_offshore(here->at, -behind - width / 2), radius,
                                    range.height * plateau, range.age});
    const nt_xyz hinterland = nt_offshore(here->at, -behind - 1.3F * width);
    nt_raise_disc(planet, (nt_disc){hinterland,
                                    nt_smaller(radius * here->facts[COLLISION],
                                               nt_inland_at(planet, hinterland)) -
                                        NT_BELT_REACH * (1 - grown),
                                    range.height * plateau * NT_HINTERLAND, NT_OLD_AGE.low});
    nt_raise_disc(planet,
                  (nt_disc){nt_offshore(here->at, -behind - width * vary(here, NT_BACK_COURSE)),
                            nt_tapered(vary(here, NT_BACK_RADIUS), 3 * grown),
                            range.height * vary(here, NT_BACK_HEIGHT), range.age});

    const float outlier = nt_eased(vary(here, NT_OUTLIERS)) * grown;
    const nt_xyz far = nt_offshore(here->at, -behind - width - vary(here, NT_OUTLIER_COURSE));
    if (outlier > 0 && nt_inland_at(planet, far) > 0) {
        nt_raise_disc(
            planet,
            (nt_disc){far, nt_between(NT_OUTLIER_RADIUS.low, NT_OUTLIER_RADIUS.high, outlier),
                      range.height * NT_OUTLIER_HEIGHT * outlier * vary(here, NT_RANGE_PEAKS),
                      range.age});
    }
}

static void raise_belt(nt_planet *planet, const front *here, float strength, float widest)
{
    const float *facts = here->facts;
    const float squeeze = NT_FLAT_SLAB * facts[SUBDUCTION] + NT_LEAST_CRUMPLE * facts[COLLISION] +
                          NT_CRUMPLING * facts[OVERLAP];
    const float width = (1 - here->arc) * strength * nt_smaller(squeeze, widest) *
                        nt_eased(vary(here, NT_HIGHLAND_WIDTH));
    const float thickening =
        width * nt_between(NT_THICKENING.low, NT_THICKENING.high, facts[COLLISION]);
    const float height =
        vary(here, NT_RANGE_HEIGHT) * nt_between(1, NT_SUTURE_HEIGHT, facts[COLLISION]) +
        thickening;
    const float island = vary(here, NT_ISLETS) + nt_positive(vary(here, NT_GREAT_ISLANDS));
    const float radius = nt_between(vary(here, NT_RANGE_RADIUS), island, here->arc);
    const float behind = vary(here, NT_FOREARC) + nt_larger(radius, NT_LINE_STEP) +
                         facts[COLLISION] * vary(here, NT_SUTURE_COURSE);
    nt_disc range = {nt_offshore(here->at, -behind), nt_tapered(radius, 2 * strength),
                     strength * nt_between(height, NT_ARC_HEIGHT, here->arc),
                     facts[AGE] + vary(here, NT_BELT_AGE_NOW)};
    if (width > 0) {
        raise_highland(planet, here, range, behind, width);
    }
    if (here->arc > 0.5F) {
        nt_raise_disc(planet, (nt_disc){nt_offshore(here->at, -0.7F * km_offshore(here) - behind),
                                        nt_tapered(vary(here, NT_REMNANT_RADIUS),
                                                   strength * (2 * here->arc - 1)),
                                        .age = range.age});
    }
    range.height *= vary(here, NT_RANGE_PEAKS);
    nt_raise_disc(planet, range);
}

/* It dies out where it would cut into another continent. */
static void dig_trench(nt_planet *planet, const front *here, nt_xyz before)
{
    const float offshore =
        nt_eased(1.5F - nt_inland_at(planet, here->at.place) / NT_FOREARC.range.low);
    const float radius = vary(here, NT_TRENCH_WIDTH) + NT_ARC_TRENCH * here->arc;
    const float strength = offshore * here->facts[SUBDUCTION];
    const float dug = nt_tapered(radius * nt_between(NT_DYING_TRENCH, 1, strength), 4 * strength);
    nt_dig_trench(planet, here->at.place, dug);
    nt_dig_trench(planet, nt_unit(here->at.place + before), dug); /* an arc stretches the steps */
}

void nt_shape_margins(nt_planet *planet, int index)
{
    enum { LOOK_BACK = 4 }; /* points, to tell which way the front runs */
    const nt_plate *plate = &planet->plates[index];
    const int count = plate->margin_count;
    if (count == 0) {
        return;
    }
    float facts[FACTS][NT_MAX_MARGINS] = {0};
    for (int i = 0; i < count; i++) {
        observe(planet, index, i, facts);
    }
    for (int k = 0; k < FACTS; k++) {
        nt_blur_ring(facts[k], count, (k == OVERLAP ? NT_CRUMPLE_LENGTH : NT_TAPER) / NT_LINE_STEP);
    }
    front here = {.along = nt_new_course(&planet->dice)};
    nt_xyz trail[LOOK_BACK] = {0};
    for (int i = 0; i < count + LOOK_BACK; i++) {
        for (int k = 0; k < FACTS; k++) {
            here.facts[k] = facts[k][i % count];
        }
        here.along.km += NT_LINE_STEP;
        here.facts[SUBDUCTION] *= nt_eased(vary(&here, NT_SLAB_GAPS));
        here.arc = nt_eased(nt_larger(vary(&here, NT_ROLLBACK), 1.5F * here.facts[UNBACKED])) *
                   nt_eased(1 - 3 * here.facts[COLLISION]);
        const nt_margin margin = nt_carried_margin(plate, plate->margins[i % count]);
        const nt_xyz place = nt_offshore(margin, km_offshore(&here));
        here.at =
            (nt_margin){place, nt_unit(margin.outwards +
                                       nt_unit(nt_cross(place - trail[i % LOOK_BACK], place)))};
        trail[i % LOOK_BACK] = place;
        const float strength = nt_eased(1.3F * (here.facts[SUBDUCTION] + here.facts[COLLISION]));
        if (i >= LOOK_BACK && strength > 0.01F) {
            raise_belt(planet, &here, strength, NT_WIDEST_HIGHLAND * plate->extent);
            dig_trench(planet, &here, trail[(i - 1) % LOOK_BACK]);
            nt_mark_grain(planet, place);
        }
    }
}

/* An arc of a circle, where old floor sinks under more of its kind. It needs an ocean to itself. */
void nt_raise_ocean_arc(nt_planet *planet)
{
    const nt_xyz centre = nt_roll_place(&planet->dice);
    nt_margin spoke = {centre, nt_unit(nt_cross(centre, nt_roll_place(&planet->dice)))};
    const float radius = nt_roll(&planet->dice, NT_OCEAN_ARC_RADIUS);
    const float length = radius * nt_roll(&planet->dice, NT_OCEAN_ARC_ANGLE);
    front here = {.along = nt_new_course(&planet->dice), .arc = 1};
    if (nt_inland_at(planet, centre) > -radius - NT_TAPER) {
        return;
    }
    while ((here.along.km += NT_LINE_STEP) < length) {
        const nt_xyz before = nt_offshore(spoke, radius);
        spoke.outwards =
            nt_unit(spoke.outwards + nt_cross(centre, spoke.outwards) * (NT_LINE_STEP / radius));
        here.at = (nt_margin){nt_offshore(spoke, radius), spoke.outwards};
        const float to_end = nt_smaller(here.along.km, length - here.along.km);
        const float floor = nt_value_under(&planet->fine, planet->floor, here.at.place);
        here.facts[SUBDUCTION] =
            nt_eased(to_end / (2 * NT_TAPER)) * nt_eased_over(NT_SINKING_FLOOR, floor);
        raise_belt(planet, &here, here.facts[SUBDUCTION], 0);
        dig_trench(planet, &here, before);
    }
}
