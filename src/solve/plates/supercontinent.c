/* The start: one supercontinent of terranes, which rifts cut into plates. A rift runs between
 * terranes, so it has the straight stretches and sharp bends of a real one. */
#include "planet.h"

#include <stdlib.h>

typedef struct {
    nt_xyz centre;
    float rank;
    int number, plate;
} terrane;

/* A run of terranes that move as one. */
typedef struct {
    terrane *first;
    int count;
    nt_xyz spin;
} piece;

/* Neither order has ties, which C libraries would break differently. */
static int compare_ranks(const void *a, const void *b)
{
    const terrane *first = a, *second = b;
    return first->rank == second->rank ? first->number - second->number
                                       : (first->rank < second->rank ? -1 : 1);
}

static int compare_sizes(const void *a, const void *b)
{
    const piece *first = a, *second = b;
    return first->count == second->count ? (int)(first->first - second->first)
                                         : second->count - first->count;
}

/* Sorts the terranes, so that any number of the first make one mass with a few lobes. */
static void gather(nt_planet *planet, terrane all[NT_TERRANES])
{
    const nt_xyz middle = nt_roll_place(&planet->dice);
    const float spread = NT_LOBE_SPREAD * sqrtf(1 - planet->ocean);
    nt_xyz lobes[NT_LOBES];
    for (int i = 0; i < NT_LOBES; i++) {
        lobes[i] = nt_unit(middle + nt_roll_place(&planet->dice) * spread);
    }
    for (int i = 0; i < NT_TERRANES; i++) {
        all[i] = (terrane){nt_roll_place(&planet->dice), INFINITY, i, NT_NO_PLATE};
        for (int k = 0; k < NT_LOBES; k++) {
            all[i].rank = nt_smaller(all[i].rank, nt_km_between(all[i].centre, lobes[k]));
        }
        all[i].rank += nt_roll(&planet->dice, NT_RIM);
    }
    qsort(all, NT_TERRANES, sizeof *all, compare_ranks);
}

/* Sorts a piece towards one of its terranes, and so most often along its length. Returns the pole
 * about which that direction turns. */
static nt_xyz aim_rift(nt_dice *dice, piece whole)
{
    nt_xyz centre = {0};
    for (int i = 0; i < whole.count; i++) {
        centre += whole.first[i].centre;
    }
    centre = nt_unit(centre);
    const nt_xyz pole =
        nt_unit(nt_cross(centre, whole.first[nt_roll_below(dice, whole.count)].centre));
    nt_course along = nt_new_course(dice);
    for (terrane *each = whole.first; each < whole.first + whole.count; each++) {
        along.km = NT_PLANET_RADIUS * nt_dot(each->centre, pole);
        each->rank = NT_PLANET_RADIUS * nt_dot(each->centre, nt_cross(pole, centre)) +
                     nt_wander(along, NT_RIFT_COURSE);
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): only filled pieces are cut */
    qsort(whole.first, (size_t)whole.count, sizeof(terrane), compare_ranks);
    return pole;
}

/* Cuts a part off. The two move apart, the smaller the faster. */
static piece rift(nt_planet *planet, piece *whole, bool is_great)
{
    nt_dice *dice = &planet->dice;
    const nt_xyz pole = aim_rift(dice, *whole);
    const float share = nt_roll(dice, is_great ? NT_GREAT_SHARE : NT_LATER_SHARE);
    const float km = nt_roll(dice, is_great ? NT_GREAT_OPENING : NT_LATER_OPENING) *
                     nt_smaller(planet->ocean / NT_ROOMY_OCEAN, 1);
    const nt_xyz opening = (pole + nt_roll_place(dice) * NT_TWIST) * (km / NT_PLANET_RADIUS);
    const int count = 1 + (int)(share * (float)(whole->count - 1));
    whole->count -= count;
    whole->spin -= opening * share;
    return (piece){whole->first + whole->count, count, whole->spin + opening};
}

/* Each rift cuts one of the largest third of the pieces. */
static void break_up(nt_planet *planet, piece supercontinent)
{
    piece pieces[NT_MAX_PLATES] = {supercontinent};
    for (int count = 1; count < planet->plate_count; count++) {
        const int chosen = nt_roll_below(&planet->dice, 1 + count / 3) % count;
        pieces[count] =
            rift(planet, &pieces[pieces[chosen].count > 1 ? chosen : 0], count <= NT_GREAT_RIFTS);
        qsort(pieces, (size_t)count + 1, sizeof *pieces, compare_sizes);
    }
    for (int i = 0; i < planet->plate_count; i++) {
        planet->plates[i].spin = pieces[i].spin;
        for (int k = 0; k < pieces[i].count; k++) {
            pieces[i].first[k].plate = i;
            planet->plates[i].centre += pieces[i].first[k].centre;
        }
        planet->plates[i].centre = nt_unit(planet->plates[i].centre);
    }
}

/* Each cell goes with the nearest terrane, after noise has moved it. */
static void draw_plates(nt_planet *planet, const terrane all[NT_TERRANES])
{
    const nt_globe *globe = &planet->coarse;
    for (int i = 0; i < NT_TERRANES; i++) {
        planet->sites[nt_globe_cell(globe, all[i].centre)] =
            nt_site_at(all[i].centre, all[i].plate);
    }
    nt_spread_sites(globe, planet->sites, NULL);
    for (int axis = 0; axis < 3; axis++) {
        nt_fill_with_noise(planet, globe, NT_BEND_NOISE, planet->spare[axis]);
    }
    NT_EACH_CELL(cell, column, row, globe) {
        const nt_xyz place = nt_cell_centre(globe, column, row);
        const nt_xyz bend = {planet->spare[0][cell], planet->spare[1][cell],
                             planet->spare[2][cell]};
        const int index =
            planet->sites[nt_globe_cell(globe, nt_travel(place, bend, NT_BEND))].label;
        planet->first_plates[cell] = (int16_t)index;
        if (index != NT_NO_PLATE) {
            nt_plate *plate = &planet->plates[index];
            plate->area += globe->rows[row].cosine * ((float)M_PI_2 / NT_COARSE_CELLS);
            plate->extent =
                nt_larger(plate->extent, nt_km_between(place, plate->centre) + globe->km);
        }
    }
}

void nt_break_supercontinent(nt_planet *planet)
{
    const float share = (1 - planet->ocean) * (1 + NT_SHELVES * planet->ocean);
    const int count = (int)(share * NT_TERRANES);
    planet->plate_count = planet->plate_count < count ? planet->plate_count : count;
    terrane all[NT_TERRANES];
    gather(planet, all);
    break_up(planet, (piece){all, .count = count});
    draw_plates(planet, all);
}
