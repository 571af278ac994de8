/* The start: one supercontinent, made of terranes, and already broken into plates. A rift runs
 * between terranes, so it has the straight stretches and sharp bends of a real one. */
#include "planet.h"

#include <stdlib.h>

enum { TERRANES = 600 };

typedef struct {
    nt_xyz centre;
    float rank;
    int plate;
} terrane;

static int compare_ranks(const void *a, const void *b)
{
    const terrane *pair[] = {a, b};
    return pair[0]->rank != pair[1]->rank ? (pair[0]->rank < pair[1]->rank ? -1 : 1)
                                          : memcmp(&pair[0]->centre, &pair[1]->centre, 3 * sizeof(float));
}

/* Sorts the terranes, so that any number of the first make a supercontinent of a few lobes. */
static void gather(nt_planet *planet, terrane all[TERRANES])
{
    const nt_xyz middle = nt_roll_place(&planet->dice);
    nt_xyz lobes[NT_LOBES];
    for (int i = 0; i < NT_LOBES; i++) {
        lobes[i] = nt_unit(middle + nt_roll_place(&planet->dice) * (NT_LOBE_SPREAD * sqrtf(1 - planet->ocean)));
    }
    for (terrane *each = all; each < all + TERRANES; each++) {
        *each = (terrane){nt_roll_place(&planet->dice), INFINITY, NT_NO_PLATE};
        for (int i = 0; i < NT_LOBES; i++) {
            each->rank = nt_smaller(each->rank, nt_km_between(each->centre, lobes[i]));
        }
        each->rank += nt_roll(&planet->dice, 0, NT_RAGGEDNESS);
    }
    qsort(all, TERRANES, sizeof *all, compare_ranks);
}

/* A run of terranes that move as one. */
typedef struct {
    terrane *first;
    int count;
    nt_xyz spin;
} piece;

/* Cuts `part` off `whole`, across its length more often than not. They move apart, the smaller the
 * faster; or, if `opening` is negative, one is driven under the other. */
static void rift(nt_dice *dice, piece *whole, piece *part, float opening)
{
    nt_xyz centre = {0};
    for (int i = 0; i < whole->count; i++) {
        centre += whole->first[i].centre;
    }
    centre = nt_unit(centre);
    const nt_xyz chosen = whole->first[(int)(nt_roll(dice, 0, 0.999F) * (float)whole->count)].centre;
    const nt_xyz pole = nt_unit(nt_cross(centre, chosen + 0.15F * nt_roll_place(dice)));
    for (terrane *each = whole->first; each < whole->first + whole->count; each++) {
        each->rank = NT_PLANET_RADIUS * nt_dot(each->centre, nt_cross(pole, centre)) +
                     NT_RIFT_BEND * nt_wander(*dice, NT_PLANET_RADIUS * nt_dot(each->centre, pole) / NT_RIFT_LENGTH);
    }
    qsort(whole->first, (size_t)whole->count, sizeof(terrane), compare_ranks);
    const float share = nt_roll(dice, opening > NT_WIDEST_OCEAN * 0.8F ? 0.25F : 0.04F, 0.5F);
    const nt_xyz spin = (pole + nt_roll_place(dice) * NT_TWIST) * (opening / NT_PLANET_RADIUS);
    part->count = 1 + (int)(share * (float)(whole->count - 1));
    whole->count -= part->count;
    part->first = whole->first + whole->count;
    part->spin = whole->spin + spin * (1 - share);
    whole->spin -= spin * share;
}

static int compare_sizes(const void *a, const void *b)
{
    const piece *pair[] = {a, b};
    return pair[0]->count != pair[1]->count ? pair[1]->count - pair[0]->count : (int)(pair[0]->first - pair[1]->first);
}

/* The first rifts have had the longest to open. */
static void break_up(nt_planet *planet, piece supercontinent)
{
    piece pieces[NT_MAX_PLATES] = {supercontinent};
    const float room = nt_smaller(0.15F + 1.2F * planet->ocean, 1);
    for (int count = 1; count < planet->plate_count; count++) {
        int chosen = (int)nt_roll(&planet->dice, 0, nt_smaller((float)count, 1 + (float)count / 3));
        chosen = pieces[chosen].count > 1 ? chosen : 0;
        const float luck = count <= 3 ? nt_roll(&planet->dice, 0.8F, 1.1F) : nt_roll(&planet->dice, -0.35F, 0.6F);
        rift(&planet->dice, &pieces[chosen], &pieces[count], room * luck * NT_WIDEST_OCEAN);
        qsort(pieces, (size_t)count + 1, sizeof *pieces, compare_sizes);
    }
    for (int i = 0; i < planet->plate_count; i++) {
        planet->plates[i].spin = pieces[i].spin;
        planet->plates[i].centre = pieces[i].first->centre;
        for (int k = 0; k < pieces[i].count; k++) {
            pieces[i].first[k].plate = i;
        }
    }
}

/* Each cell goes with the nearest terrane, after noise has bent their edges. */
static void draw_plates(nt_planet *planet, const terrane all[TERRANES])
{
    const nt_globe *globe = &planet->coarse;
    memset(planet->sites, 0, sizeof planet->sites);
    for (int i = 0; i < TERRANES; i++) {
        planet->sites[nt_globe_cell(globe, all[i].centre)] = nt_site_at(all[i].centre, all[i].plate);
    }
    nt_spread_sites(globe, planet->sites, NULL);
    for (int axis = 0; axis < 3; axis++) {
        nt_fill_with_noise(planet, globe, NT_BEND_LENGTH, 0.45F, planet->spare[axis]);
    }
    nt_xyz sums[NT_MAX_PLATES] = {0};
    NT_EACH_CELL(cell, column, row, globe) {
        const nt_xyz place = nt_cell_centre(globe, column, row);
        const nt_xyz bend = {planet->spare[0][cell], planet->spare[1][cell], planet->spare[2][cell]};
        const int plate = planet->sites[nt_globe_cell(globe, nt_travel(place, bend, NT_BEND))].label;
        planet->first_plates[cell] = (int8_t)plate;
        if (plate != NT_NO_PLATE) {
            sums[plate] += place * globe->rows[row].cosine;
            planet->plates[plate].area += globe->rows[row].cosine * ((float)M_PI_2 / NT_COARSE_CELLS);
        }
    }
    for (int i = 0; i < planet->plate_count; i++) {
        planet->plates[i].centre = nt_unit(sums[i] + planet->plates[i].centre);
    }
    NT_EACH_CELL(cell, column, row, globe) {
        if (planet->first_plates[cell] != NT_NO_PLATE) {
            nt_plate *plate = &planet->plates[planet->first_plates[cell]];
            plate->extent = nt_larger(plate->extent, nt_km_between(nt_cell_centre(globe, column, row), plate->centre) + globe->km);
        }
    }
}

/* ---- Outlines ---- */

/* Per km, from differences across a cell. */
static nt_xyz gradient_at(const nt_globe *globe, const float *values, nt_xyz place, nt_xyz heading)
{
    nt_xyz gradient = {0};
    nt_xyz way = nt_unit(nt_cross(place, heading));
    for (int axis = 0; axis < 2; axis++, way = nt_cross(way, place)) {
        gradient += way * (nt_value_under(globe, values, nt_travel(place, way, globe->km)) -
                           nt_value_under(globe, values, nt_travel(place, way, -globe->km)));
    }
    return gradient / (2 * globe->km);
}

/* Blurs the share of each cell that a plate covers. Returns where that is greatest. */
static nt_xyz blur_plate(nt_planet *planet, int plate, float *shares)
{
    enum { SCALE = NT_COARSE_ROWS / NT_OUTLINE_ROWS };
    const nt_globe *globe = &planet->outline;
    memset(shares, 0, (size_t)nt_cell_count(globe->raster) * sizeof *shares);
    NT_EACH_CELL(cell, column, row, &planet->coarse) {
        if (planet->first_plates[cell] == plate) {
            shares[row / SCALE * globe->raster.columns + column / SCALE] += 1.0F / (SCALE * SCALE);
        }
    }
    const float blur = (NT_OUTLINE_BLUR + 0.07F * planet->plates[plate].extent) / globe->km;
    nt_blur(globe->raster, shares, blur, blur);
    nt_xyz peak = {0};
    float most = -1;
    NT_EACH_CELL(cell, column, row, globe) {
        peak = shares[cell] > most ? nt_cell_centre(globe, column, row) : peak;
        most = nt_larger(shares[cell], most);
    }
    return peak;
}

/* Walks out to a contour of the blurred plate, and once round it. */
static void trace_outline(nt_planet *planet, int index)
{
    const nt_globe *globe = &planet->outline;
    nt_plate *plate = &planet->plates[index];
    float *shares = planet->spare[0];
    nt_xyz place = blur_plate(planet, index, shares);
    const float level = NT_OUTLINE_LEVEL * nt_value_under(globe, shares, place);
    const nt_xyz pole = nt_unit(nt_cross(place, nt_roll_place(&planet->dice)));
    for (int i = 0; i < NT_MAX_OUTLINE && nt_value_under(globe, shares, place) > level; i++) {
        place = nt_travel(place, nt_cross(pole, place), NT_STEP);
    }
    nt_xyz heading = pole;
    while (plate->margin_count < NT_MAX_OUTLINE &&
           (plate->margin_count < 8 || nt_km_between(place, plate->margins[4].place) > NT_STEP)) {
        const nt_xyz gradient = gradient_at(globe, shares, place, heading);
        const nt_xyz outwards = -nt_unit(gradient);
        const float off = (nt_value_under(globe, shares, place) - level) / sqrtf(nt_dot(gradient, gradient) + 1e-12F);
        place = nt_travel(place, outwards, nt_within(off, -NT_STEP, NT_STEP) / 2);
        plate->margins[plate->margin_count++] = (nt_margin){place, outwards};
        heading = nt_cross(place, outwards);
        place = nt_travel(place, heading, NT_STEP);
    }
}

void nt_grow_continents(nt_planet *planet)
{
    const float share = nt_smaller(NT_CRUST_PER_LAND * (1 - planet->ocean), NT_MOST_CRUST);
    const int wanted = (int)(share * TERRANES);
    planet->plate_count = planet->plate_count < wanted ? planet->plate_count : wanted;
    terrane all[TERRANES];
    gather(planet, all);
    break_up(planet, (piece){all, .count = wanted});
    draw_plates(planet, all);
    for (int i = 0; i < planet->plate_count; i++) {
        trace_outline(planet, i);
    }
}
