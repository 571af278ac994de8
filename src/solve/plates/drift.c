/* Each plate turns about its own pole until it runs into another. Its crust stays in the frame in
 * which it began, so it is never resampled, and coasts that parted still fit. */
#include "planet.h"

int nt_continent_at(const nt_planet *planet, nt_xyz place, int except)
{
    for (int i = 0; i < planet->plate_count; i++) {
        const nt_plate *plate = &planet->plates[i];
        const nt_xyz start = nt_in_frame(plate->axes, place);
        if (i != except && nt_km_between(start, plate->centre) < plate->extent &&
            planet->first_plates[nt_globe_cell(&planet->coarse, start)] == i) {
            return i;
        }
    }
    return NT_NO_PLATE;
}

/* Rodrigues' formula. */
static void turn(nt_plate *plate, nt_xyz by)
{
    const nt_xyz pole = nt_unit(by);
    const nt_circle_point angle = nt_turn(nt_dot(pole, by) / (2 * M_PI));
    for (nt_xyz *axis = plate->axes; axis < plate->axes + 3; axis++) {
        const nt_xyz along = pole * nt_dot(pole, *axis);
        *axis = along + (*axis - along) * (float)angle.cosine +
                nt_cross(pole, *axis) * (float)angle.sine;
    }
    plate->turned += by;
}

/* Wherever a margin is driven into another continent, the two share some of their momentum. */
static void press(nt_planet *planet, int index, float age)
{
    enum { MARGINS_PER_CONTACT = 8 };
    nt_plate *plate = &planet->plates[index];
    for (int i = 0; i < plate->margin_count; i += MARGINS_PER_CONTACT) {
        const nt_margin margin = nt_carried_margin(plate, plate->margins[i]);
        const int met = nt_continent_at(planet, nt_offshore(margin, -NT_FREE_OVERLAP), index);
        if (met == NT_NO_PLATE) {
            continue;
        }
        nt_plate *other = &planet->plates[met];
        const nt_xyz closing = plate->spin - other->spin;
        const float speed = nt_advance(closing, margin);
        if (speed > 0) {
            const nt_xyz impulse = closing * (NT_COLLISION_DRAG / (plate->area + other->area));
            plate->spin -= impulse * other->area;
            other->spin += impulse * plate->area;
        }
        if (speed > NT_SLOWEST_PRESSING) {
            plate->collided[met] = other->collided[index] = age;
        }
    }
}

/* Whether a place lies beyond about 65°, or within about 10° of the map's edge. */
static bool is_hard_to_see(nt_xyz place)
{
    return fabsf(place[2]) > 0.9F || place[0] < -5 * fabsf(place[1]);
}

/* Nothing says where the poles are, so this turns the planet to show its land on a map. */
static void choose_attitude(nt_planet *planet)
{
    enum { PLACES = 300 };
    nt_xyz land[PLACES];
    int count = 0;
    for (int i = 0; i < PLACES; i++) {
        land[count] = nt_roll_place(&planet->dice);
        count += nt_continent_at(planet, land[count], NT_NO_PLATE) != NT_NO_PLATE;
    }
    nt_xyz best[3] = {0};
    for (int trial = 0, least = PLACES + 1; trial < NT_ATTITUDES; trial++) {
        const nt_xyz north = nt_roll_place(&planet->dice);
        const nt_xyz east = nt_unit(nt_cross(north, nt_roll_place(&planet->dice)));
        const nt_xyz frame[] = {nt_cross(east, north), east, north};
        int hidden = 0;
        for (int i = 0; i < count; i++) {
            hidden += is_hard_to_see(nt_in_frame(frame, land[i]));
        }
        if (hidden < least) {
            least = hidden;
            memcpy(best, frame, sizeof frame);
        }
    }
    for (nt_plate *plate = planet->plates; plate < planet->plates + planet->plate_count; plate++) {
        plate->turned = nt_in_frame(best, plate->turned);
        for (int axis = 0; axis < 3; axis++) {
            plate->axes[axis] = nt_in_frame(best, plate->axes[axis]);
        }
    }
}

/* Finds the edge of the continents as they now lie, and the distance to it. */
static void survey(nt_planet *planet)
{
    const nt_globe *globe = &planet->coarse;
    int16_t *plates = planet->nearest_plates;
    NT_EACH_CELL(cell, column, row, globe) {
        plates[cell] =
            (int16_t)nt_continent_at(planet, nt_cell_centre(globe, column, row), NT_NO_PLATE);
    }
    NT_EACH_CELL(cell, column, row, globe) {
        planet->sites[cell] = (nt_site){0};
        for (int side = 0; side < 2; side++) {
            const int next = nt_cell_at(globe->raster, column + side, row + 1 - side);
            const bool is_sea = plates[cell] == NT_NO_PLATE;
            if (is_sea != (plates[next] == NT_NO_PLATE)) {
                const nt_xyz edge = nt_unit(nt_centre_of(globe, cell) + nt_centre_of(globe, next));
                planet->sites[cell] = nt_site_at(edge, plates[is_sea ? next : cell]);
            }
        }
    }
    nt_spread_sites(globe, planet->sites, planet->inland);
    for (int cell = 0; cell < NT_COARSE_CELLS; cell++) {
        if (plates[cell] == NT_NO_PLATE) {
            plates[cell] = (int16_t)planet->sites[cell].label;
            planet->inland[cell] *= -1;
        }
    }
    nt_blur(globe->raster, planet->inland, 0.8F, 0.8F); /* hides the cells' corners */
}

void nt_drift(nt_planet *planet)
{
    for (int i = 0; i < 3 * planet->plate_count; i++) {
        planet->plates[i / 3].axes[i % 3][i % 3] = 1;
    }
    for (int step = NT_DRIFT_STEPS - 1; step >= 0; step--) {
        for (int i = 0; i < planet->plate_count; i++) {
            turn(&planet->plates[i], planet->plates[i].spin / (float)NT_DRIFT_STEPS);
        }
        for (int i = 0; i < planet->plate_count; i++) {
            press(planet, i, NT_DRIFT_TIME * (float)step / NT_DRIFT_STEPS);
        }
    }
    choose_attitude(planet);
    survey(planet);
}
