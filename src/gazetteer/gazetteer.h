/* A world's named places. docs/names.md has the rules. */
#ifndef NOISETILE_GAZETTEER_GAZETTEER_H
#define NOISETILE_GAZETTEER_GAZETTEER_H

#include "request/spec_places.h"
#include "sample/sampler.h"
#include "solve/drainage/drainage.h"

/* Places are found among the pixels of this zoom, which are called cells here. */
enum {
    NT_SURVEY_ZOOM = 2,
    NT_SURVEY_SIDE = NT_STANDARD_TILE << NT_SURVEY_ZOOM,
    NT_SURVEY_CELLS = NT_SURVEY_SIDE * NT_SURVEY_SIDE,
};

/* The most that a survey lists of each kind. Features may add one place each. */
enum {
    NT_MOST_LANDS = 1000,
    NT_MOST_SEAS = 150,
    NT_MOST_RANGES = 300,
    NT_MOST_PEAKS = 150,
    NT_MOST_RIVERS = 2000,
    NT_MOST_LAKES = 500,
    NT_MOST_NAMED = NT_MOST_LANDS + NT_MOST_SEAS + NT_MOST_RANGES + NT_MOST_PEAKS + NT_MOST_RIVERS +
                    NT_MOST_LAKES + NT_MAX_FEATURES,
};

/* Lengths on the ground are in widths of the world, and positions in u and v. */
typedef struct {
    nt_place_kind kind;
    int32_t id;
    char name[NT_PLACE_NAME_SIZE];
    bool is_given; /* its name, by a feature */
    double at[2];  /* where its label goes; for a peak, where the climb to its summit starts */
    nt_box box;
    double size;  /* its area, a river's length, or a height h that a peak does not pass */
    double flow;  /* of a river, as an area */
    double reach; /* how far a peak's summit is sought from `at` */
    double span;  /* the room that it has on the map, in u */
    double angle; /* of its long axis, in degrees clockwise from east */
    bool is_low;  /* a range of hills */
    int cell;     /* its heart, or a river's source; -1 if it is too small for the survey */
    int joins;    /* the river that a river flows into */
} nt_named_place;

/* A cell belongs to one place on each of these; or to none. */
typedef enum { NT_ON_SURFACE, NT_ON_RANGES, NT_ON_BASINS, NT_ON_LAKES, NT_OVERLAYS } nt_overlay_id;

typedef struct {
    int count;
    nt_named_place places[1 + NT_MOST_NAMED]; /* counted from 1, so that 0 is none */
    bool wraps;
    uint16_t owners[NT_OVERLAYS][NT_SURVEY_CELLS]; /* a basin's is the first river downstream */
    bool is_course[NT_SURVEY_CELLS];               /* of that river */
    nt_network_cell network[NT_SURVEY_CELLS];
} nt_gazetteer;

/* From the store, or else worked out. The spec must have a world. It lasts until the sampler's next
 * call of this, or the end of its request. Each function that takes a sampler begins it afresh. */
const nt_gazetteer *nt_gazetteer_of(nt_sampler *sampler, const nt_spec *spec, nt_error *error);

/* The pixels that a survey samples. */
static inline nt_window nt_survey_window(void)
{
    return (nt_window){.size = NT_SURVEY_SIDE};
}

/* The first zoom at which a map of 512 px tiles has room for its label. */
int nt_first_zoom(const nt_named_place *place);

/* A peak's summit lies within this many of its `reach`. */
#define NT_FARTHEST_SUMMIT 5

/* That distance on the map; and 0 for other places. */
double nt_summit_margin(const nt_spec *spec, const nt_named_place *place);

typedef struct {
    double at[2], height;
} nt_summit;

/* A rough summit costs a third as much, and is no lower than the exact one. */
typedef enum { NT_ROUGHLY, NT_EXACTLY } nt_exactness;

/* A peak's top, at full detail. That needs sheets of every level, so each is found only when it is
 * wanted, and then kept. */
bool nt_summit_of(nt_sampler *sampler, const nt_spec *spec, const nt_named_place *peak,
                  nt_exactness exactness, nt_summit *summit, nt_error *error);

/* To the metre; or in a world of little relief, to a hundredth of that or finer. */
double nt_summit_elevation(const nt_spec *spec, double height);

/* The river that a stream of any level is part of, by a point on it and its flow in m²; or NULL. */
const nt_named_place *nt_river_at(const nt_gazetteer *all, const double at[2], double flow);

/* The river at whose mouth the water from a point ends; or NULL. */
bool nt_basin_at(const nt_gazetteer *all, nt_sampler *sampler, const nt_spec *spec,
                 const double at[2], const nt_named_place **river, nt_error *error);

/* Calls `visit` with each point of a river, from its source, with no jump at the antimeridian. */
typedef void nt_point_visitor(void *context, const double at[2], bool is_first);
void nt_visit_course(const nt_gazetteer *all, const nt_named_place *river, nt_point_visitor *visit,
                     void *context);

/* The same for each outer ring of a place's cells, or of a river's basin. Rings are closed, run
 * anticlockwise as a map shows them, and are cut at the antimeridian. */
bool nt_visit_outline(const nt_gazetteer *all, const nt_named_place *place, nt_point_visitor *visit,
                      void *context, nt_error *error);

#endif
