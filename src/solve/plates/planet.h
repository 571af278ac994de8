/* What the stages of the solver hand on to each other. Lengths are in km, and heights in metres.
 *
 * The method is after Cortial et al., "Procedural Tectonic Planets" (2019), but only outlines take
 * part in the drift, and the relief is laid once, at the end. */
#ifndef NOISETILE_SOLVE_PLATES_PLANET_H
#define NOISETILE_SOLVE_PLATES_PLANET_H

#include "chance.h"
#include "plates.h"
#include "tuning.h"

/* Cells are 39, 78 and 156 km high. */
enum { NT_FINE_ROWS = 512, NT_COARSE_ROWS = 256, NT_ROUGH_ROWS = 128 };
enum {
    NT_FINE_CELLS = 2 * NT_FINE_ROWS * NT_FINE_ROWS,
    NT_COARSE_CELLS = 2 * NT_COARSE_ROWS * NT_COARSE_ROWS,
};
enum { NT_MAX_MARGINS = 2 * NT_MAX_RASTER_SIDE, NT_NO_PLATE = -1 };

/* A point of a continent's smoothed outline. */
typedef struct {
    nt_xyz place, outwards;
} nt_margin;

/* A continent, with the ocean floor that it trails. */
typedef struct {
    /* At the start. */
    nt_xyz centre;
    float area;   /* as a share of the sphere */
    float extent; /* no part of it lies farther from the centre */
    int margin_count;
    nt_margin margins[NT_MAX_MARGINS]; /* NT_LINE_STEP apart, with the crust on their left */

    nt_xyz spin;                   /* its Euler vector, in radians for the whole drift */
    nt_xyz turned;                 /* the sum of its steps so far */
    nt_xyz axes[3];                /* where x, y and z have gone */
    float collided[NT_MAX_PLATES]; /* how many million years ago it last pressed on each */
} nt_plate;

typedef struct {
    nt_isa isa;
    nt_dice dice;
    float ocean;
    nt_globe fine, coarse, rough;

    int plate_count;
    nt_plate plates[NT_MAX_PLATES];        /* the greatest first; it rides over the others */
    int16_t first_plates[NT_COARSE_CELLS]; /* whose crust lay in each cell at the start */

    /* After the drift. */
    float inland[NT_COARSE_CELLS]; /* km inside the edge of the continents' crust */
    int16_t nearest_plates[NT_COARSE_CELLS];
    float floor[NT_FINE_CELLS];  /* the height that ocean floor has, or would have */
    float relief[NT_FINE_CELLS]; /* what belts add */
    float trench[NT_FINE_CELLS]; /* km inside the coasts that one leaves room for */
    float results[NT_CRUST_QUANTITIES][NT_FINE_CELLS];

    /* Working memory, for any stage. */
    nt_site sites[NT_FINE_CELLS];
    float spare[4][NT_FINE_CELLS];
    nt_block_positions *positions;
    nt_ground_points points;
    nt_fractal_scratch scratch;
    nt_samples samples;
} nt_planet;

typedef struct {
    float km, gain; /* the first octave's wavelength, and the fractal's gain */
} nt_texture;

/* Each call gives other noise. */
void nt_fill_with_noise(nt_planet *planet, const nt_globe *globe, nt_texture texture,
                        float *values);

/* Where a place, or a direction, of the start has drifted to. */
static inline nt_xyz nt_carried(const nt_plate *plate, nt_xyz start)
{
    return plate->axes[0] * start[0] + plate->axes[1] * start[1] + plate->axes[2] * start[2];
}

static inline nt_margin nt_carried_margin(const nt_plate *plate, nt_margin start)
{
    return (nt_margin){nt_carried(plate, start.place), nt_carried(plate, start.outwards)};
}

static inline nt_xyz nt_offshore(nt_margin margin, float km)
{
    return nt_travel(margin.place, margin.outwards, km);
}

/* The km that a margin moves outwards, for a turn by this Euler vector. */
static inline float nt_advance(nt_xyz turn, nt_margin margin)
{
    return NT_PLANET_RADIUS * nt_dot(nt_cross(turn, margin.place), margin.outwards);
}

static inline float nt_inland_at(const nt_planet *planet, nt_xyz place)
{
    return nt_value_under(&planet->coarse, planet->inland, place);
}

/* Of the coarse raster, at a cell of the fine one. */
static inline float nt_coarse_value(const nt_planet *planet, const float *values, int column,
                                    int row)
{
    const float scale = (float)NT_COARSE_ROWS / NT_FINE_ROWS;
    return nt_interpolate(planet->coarse.raster, values, scale * ((float)column + 0.5F),
                          scale * ((float)row + 0.5F));
}

/* The first plate but `except` whose continent now covers a place, or NT_NO_PLATE. */
int nt_continent_at(const nt_planet *planet, nt_xyz place, int except);

/* ---- The stages, in order ---- */

void nt_break_supercontinent(nt_planet *planet);
void nt_trace_outlines(nt_planet *planet);
void nt_drift(nt_planet *planet);
void nt_spread_floor(nt_planet *planet);
void nt_raise_belts(nt_planet *planet);
void nt_find_heights(nt_planet *planet);

#endif
