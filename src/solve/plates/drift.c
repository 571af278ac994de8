/* Each plate turns about its own pole, away from the supercontinent's middle, until it runs into
 * another. Its crust stays in the frame in which it began, so it is never resampled. */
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
        *axis = along + (*axis - along) * (float)angle.cosine + nt_cross(pole, *axis) * (float)angle.sine;
    }
    plate->turned += by;
}

/* Wherever a margin is driven into another continent, the two share some of their momentum. */
static void press(nt_planet *planet, int index, float age)
{
    nt_plate *plate = &planet->plates[index];
    for (int i = 0; i < plate->margin_count; i += 8) {
        const nt_xyz outwards = nt_carried(plate, plate->margins[i].outwards);
        const nt_xyz place = nt_travel(nt_carried(plate, plate->margins[i].place), outwards, -NT_FREE_OVERLAP);
        const int met = nt_continent_at(planet, place, index);
        if (met == NT_NO_PLATE) {
            continue;
        }
        nt_plate *other = &planet->plates[met];
        const nt_xyz closing = plate->spin - other->spin;
        const float speed = NT_PLANET_RADIUS * nt_dot(nt_cross(closing, place), outwards);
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

/* A spinning planet turns until its weight lies near the equator (true polar wander). Of a few
 * attitudes, this takes the one with the least land near the poles, and near the map's edge. */
static void choose_attitude(nt_planet *planet)
{
    enum { PLACES = 200 };
    nt_xyz land[PLACES];
    for (int i = 0; i < PLACES; i++) {
        land[i] = nt_roll_place(&planet->dice);
        land[i] *= (float)(nt_continent_at(planet, land[i], NT_NO_PLATE) != NT_NO_PLATE);
    }
    nt_xyz best[3] = {0};
    float least = INFINITY;
    for (int trial = 0; trial < NT_ATTITUDES; trial++) {
        const nt_xyz north = nt_roll_place(&planet->dice);
        const nt_xyz east = nt_unit(nt_cross(north, nt_roll_place(&planet->dice)));
        const nt_xyz frame[] = {nt_cross(east, north), east, north};
        float cost = 0;
        for (int i = 0; i < PLACES; i++) {
            const nt_xyz at = nt_in_frame(frame, land[i]);
            cost += nt_eased(5 * fabsf(at[2]) - 4) + (float)(at[0] < -5 * fabsf(at[1]));
        }
        if (cost < least) {
            least = cost;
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

/* Finds the edge of the continents, as they now lie, and the distance to it. */
static void survey(nt_planet *planet)
{
    const nt_globe *globe = &planet->coarse;
    int8_t *plates = planet->nearest_plates;
    NT_EACH_CELL(cell, column, row, globe) {
        plates[cell] = (int8_t)nt_continent_at(planet, nt_cell_centre(globe, column, row), NT_NO_PLATE);
    }
    NT_EACH_CELL(cell, column, row, globe) {
        planet->sites[cell] = (nt_site){0};
        for (int side = 0; side < 2; side++) {
            const int next = nt_cell_at(globe->raster, column + side, row + 1 - side);
            if ((plates[cell] == NT_NO_PLATE) != (plates[next] == NT_NO_PLATE)) {
                const nt_xyz beside = nt_cell_centre(globe, next % globe->raster.columns, next / globe->raster.columns);
                planet->sites[cell] = nt_site_at(nt_unit(nt_cell_centre(globe, column, row) + beside),
                                                 plates[plates[cell] == NT_NO_PLATE ? next : cell]);
            }
        }
    }
    nt_spread_sites(globe, planet->sites, planet->inland);
    for (int cell = 0; cell < NT_COARSE_CELLS; cell++) {
        if (plates[cell] == NT_NO_PLATE) {
            plates[cell] = (int8_t)planet->sites[cell].label;
            planet->inland[cell] *= -1;
        }
    }
    nt_blur(globe->raster, planet->inland, 0.8F, 0.8F);
}

void nt_drift(nt_planet *planet)
{
    for (int i = 0; i < 3 * planet->plate_count; i++) {
        planet->plates[i / 3].axes[i % 3][i % 3] = 1;
    }
    for (int step = NT_DRIFT_STEPS; step-- > 0;) {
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
