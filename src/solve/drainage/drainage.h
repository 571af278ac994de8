/* Ground with valleys, rivers and lakes. docs/maths.md has the method. */
#ifndef NOISETILE_SOLVE_DRAINAGE_DRAINAGE_H
#define NOISETILE_SOLVE_DRAINAGE_DRAINAGE_H

#include "base/buffer.h"
#include "solve/solver.h"

typedef enum {
    NT_DRAINED_HEIGHT,     /* in metres: under water, the bed's */
    NT_DRAINED_WATER,      /* the depth of river or lake */
    NT_DRAINED_FLOW,       /* in km² */
    NT_DRAINED_FLOODPLAIN, /* from 0 to 1 */
    NT_DRAINED_INCISION,   /* metres below the ground; negative where it is filled */
    NT_DRAINED_OPEN_WATER, /* the share of the pixel that is lake or river */
    NT_DRAINED_SEEN_WATER, /* the same, with narrow streams as faint lines */
    NT_DRAINED_MAP_WATER,  /* or as bold ones */
} nt_drained_quantity;

enum {
    NT_INPUT_GROUND,
    NT_INPUT_RUGGEDNESS,
    NT_INPUT_RAIN,
    NT_INPUT_TEMPERATURE,
    NT_INPUT_HARDNESS,
    NT_INPUT_CREEP,
    NT_INPUT_DUNES,
    NT_DRAIN_INPUTS
};

/* Its settings are an nt_feature_set, or NULL. Its entries are the sheets of lattice.h. */
extern const nt_solver nt_drainage_solver;

/* A straight stretch of a stream. Followed from end to start, links lead out to sea. */
typedef struct {
    double ends[2][2]; /* the u and v of its start and its end, on the same turn as the box */
    float flow, width; /* in km² and metres; a dry bed has no width */
    float area;        /* km² that it drains at the least, whatever the rain; or 0 */
} nt_stream_link;

/* Appends the links that `flow` shows at this detail, and the great dry beds, in a box (west,
 * north, east and south, in u and v) or within a few pixels of it. */
bool nt_list_streams(const nt_problem *problem, const double box[4], double detail,
                     nt_buffer *links, nt_error *error);

typedef struct {
    float flow;       /* in m² */
    int8_t step[2];   /* east and south to its receiver; both 0 if it has none */
    uint8_t point[2]; /* where its stream passes, in 256ths of the cell */
    uint8_t cells;    /* in its catchment, up to UINT8_MAX */
    bool is_wet;
} nt_network_cell;

/* Every cell of the map at a level up to 2, which all worlds have, row by row. */
bool nt_read_network(const nt_problem *problem, int level, nt_network_cell *cells, nt_error *error);

typedef struct {
    double at[2];   /* on the map */
    double detail;  /* that it starts in */
    bool has_ended; /* in the sea */
} nt_water_trail;

/* Moves it downhill until it lies in a cell of `level` that its water goes on through. */
bool nt_follow_water(const nt_problem *problem, int level, nt_water_trail *trail, nt_error *error);

/* Draining takes no land higher above its highest ground than the first, or lower below the sea or
 * its bed than the second, in metres. No flow passes the third. */
#define NT_GREATEST_DRAINED_RELIEF 20000
#define NT_DEEPEST_CUT 100.0F
#define NT_GREATEST_FLOW 1e9F

#define NT_USUAL_RAIN 1000.0F /* mm a year */

#endif
