/* A smooth line round each plate's continent, for trenches and belts to follow. */
#include "planet.h"

/* Per km, from differences across a cell. */
static nt_xyz gradient_at(const nt_globe *globe, const float *values, nt_xyz place, nt_xyz heading)
{
    nt_xyz gradient = {0};
    nt_xyz way = nt_unit(nt_cross(place, heading));
    for (int axis = 0; axis < 2; axis++) {
        gradient += way * (nt_value_under(globe, values, nt_travel(place, way, globe->km)) -
                           nt_value_under(globe, values, nt_travel(place, way, -globe->km)));
        way = nt_cross(way, place);
    }
    return gradient / (2 * globe->km);
}

/* Blurs how much of each cell a plate covers. Returns the cell where that is most. */
static int blur_plate(const nt_planet *planet, int plate, float *cover)
{
    enum { SCALE = NT_COARSE_ROWS / NT_ROUGH_ROWS };
    const nt_globe *globe = &planet->rough;
    NT_EACH_CELL(cell, column, row, globe) {
        cover[cell] =
            planet->first_plates[SCALE * (row * 2 * NT_COARSE_ROWS + column)] == plate ? 1 : 0;
    }
    const float blur = (NT_OUTLINE_BLUR + NT_WIDE_BLUR * planet->plates[plate].extent) / globe->km;
    nt_blur(globe->raster, cover, blur, blur);
    int peak = 0;
    for (int cell = 0; cell < nt_cell_count(globe->raster); cell++) {
        peak = cover[cell] > cover[peak] ? cell : peak;
    }
    return peak;
}

/* Each step follows a contour, and goes half of the way back to it. The first few settle on it. */
static void follow_contour(const nt_globe *globe, const float *values, float level, nt_xyz place,
                           nt_xyz heading, nt_plate *plate)
{
    enum { SETTLED = 4 };
    while (plate->margin_count <= 2 * SETTLED ||
           (plate->margin_count < NT_MAX_MARGINS &&
            nt_km_between(place, plate->margins[SETTLED].place) > NT_LINE_STEP)) {
        const nt_xyz gradient = gradient_at(globe, values, place, heading);
        const nt_xyz outwards = -nt_unit(gradient);
        const float inside = (nt_value_under(globe, values, place) - level) /
                             sqrtf(nt_dot(gradient, gradient) + 1e-12F);
        place = nt_travel(place, outwards, nt_within(inside, -NT_LINE_STEP, NT_LINE_STEP) / 2);
        plate->margins[plate->margin_count++] = (nt_margin){place, outwards};
        heading = nt_cross(place, outwards);
        place = nt_travel(place, heading, NT_LINE_STEP);
    }
}

/* A plate too small to show on the rough raster gets none. */
void nt_trace_outlines(nt_planet *planet)
{
    const nt_globe *globe = &planet->rough;
    float *cover = planet->spare[0];
    for (int i = 0; i < planet->plate_count; i++) {
        const int peak = blur_plate(planet, i, cover);
        const float level = NT_OUTLINE_LEVEL * cover[peak];
        nt_xyz place = nt_centre_of(globe, peak);
        const nt_xyz pole = nt_unit(nt_cross(place, nt_roll_place(&planet->dice)));
        for (int k = 0; k < NT_MAX_MARGINS && nt_value_under(globe, cover, place) > level; k++) {
            place = nt_travel(place, nt_cross(pole, place), NT_LINE_STEP);
        }
        if (level > 0) {
            follow_contour(globe, cover, level, place, pole, &planet->plates[i]);
        }
    }
}
