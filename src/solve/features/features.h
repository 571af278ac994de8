/* Places that a world's author decides. docs/world-format.md says what each kind gives. */
#ifndef NOISETILE_SOLVE_FEATURES_FEATURES_H
#define NOISETILE_SOLVE_FEATURES_FEATURES_H

#include "geo/geometry.h"
#include "solve/sloped.h"
#include "solve/solver.h"

enum { NT_MAX_FEATURES = 2000, NT_MAX_FEATURE_POSITIONS = 100000 };

typedef enum {
    NT_FEATURE_LAND,
    NT_FEATURE_SEA,
    NT_FEATURE_MOUNTAIN,
    NT_FEATURE_VOLCANO,
    NT_FEATURE_RIVER,
    NT_FEATURE_LAKE,
    NT_FEATURE_SITE, /* "level" in a file */
    NT_FEATURE_ROAD,
    NT_FEATURE_LABEL,
    NT_FEATURE_KINDS
} nt_feature_kind;

/* What a gazetteer lists. */
typedef enum {
    NT_PLACE_CONTINENT,
    NT_PLACE_SEA,
    NT_PLACE_ISLAND,
    NT_PLACE_RANGE,
    NT_PLACE_RIVER,
    NT_PLACE_LAKE,
    NT_PLACE_PEAK,
    NT_PLACE_KINDS,
    NT_NO_PLACE_KIND = NT_PLACE_KINDS,
} nt_place_kind;

enum { NT_PLACE_NAME_SIZE = 128 };

/* Lengths are in metres. A height that is NAN is to be found from the land. */
typedef struct {
    nt_feature_kind kind;
    nt_geometry shape;
    bool is_area;
    double metres; /* in a unit of u, where it lies */
    double
        size; /* an area's half-width, a mountain's radius, a road's half-width, a river's length */
    double reach;    /* how far from its shape it changes the land */
    double ragging;  /* the size of the greatest bays that its shore gains */
    double heart[2]; /* a place well inside a lake */
    double height;   /* of a summit, a lake's surface or a site */
    double rise;     /* of a summit without one, above the ground */
    double margin, grade;
    uint64_t hash; /* of what it does to the land */
    char name[NT_PLACE_NAME_SIZE];
    nt_place_kind names; /* the kind that a label is for, if it says */
} nt_feature;

typedef struct {
    size_t count;
    nt_feature *at;
    uint64_t hash; /* of them all, with their names */
} nt_features;

/* Those of some kinds, as a node's settings. */
typedef struct {
    nt_features all;
    unsigned kinds; /* a bit for each */
} nt_feature_set;

static inline bool nt_set_holds(const nt_feature_set *set, const nt_feature *feature)
{
    return set->kinds >> feature->kind & 1;
}

/* ---- Measuring. Derivatives are along u and v. ---- */

/* Where something is sampled, and how finely. */
typedef struct {
    double at[2];
    double pitch; /* in u: finer detail is left out */
    int64_t seed;
} nt_probe;

/* Perlin noise pressed within ±0.5, on a lattice of at least this spacing in u. It repeats round
 * the sphere. */
nt_sloped nt_feature_noise(const nt_probe *probe, double spacing, uint32_t stream);

/* Metres inside its edge, which has its bays; so negative outside, and all round a line or a point.
 * It is right only within `limit` of the edge. */
nt_sloped nt_depth_in(const nt_feature *feature, const nt_probe *probe, double limit);

/* Whether any of a box lies inside it, or within `limit` metres. */
bool nt_feature_meets(const nt_feature *feature, const nt_box *box, double limit);

/* ---- Shaping ---- */

/* What a feature makes of one pixel. Derivatives are along the block's axes. */
typedef struct {
    const nt_feature *feature;
    nt_probe probe;
    const nt_map_points *map;
    int pixel;
    const void *context;
} nt_feature_pixel;

typedef nt_sloped (*nt_shaper)(const nt_feature_pixel *at, nt_sloped before);

/* One block being shaped. */
typedef struct {
    const nt_pixels *pixels;
    nt_box box; /* of them */
    int64_t seed;
    nt_samples *out;
    const nt_samples *result; /* the pixels' ground, until a feature changes it */
} nt_shaping;

nt_shaping nt_begin_shaping(const nt_pixels *pixels, int64_t seed, nt_samples *out);

/* False if it lies elsewhere, or is too small to show. */
bool nt_shaping_needs(const nt_shaping *block, const nt_feature *feature);

/* Copies the result into `out`, if it is not there yet. */
void nt_take_ground(nt_shaping *block);

void nt_shape_block(nt_shaping *block, const nt_feature *feature, nt_shaper shaper,
                    const void *context);

/* Before a drain: its ground, and its ruggedness. The latter's context is the world's width. */
nt_sloped nt_shape_ground(const nt_feature_pixel *at, nt_sloped before);
nt_sloped nt_shape_ruggedness(const nt_feature_pixel *at, nt_sloped before);

/* After it: sites and roads. Its settings are an nt_feature_set, and its inputs the land and the
 * share of water on it. */
extern const nt_solver nt_earthworks_solver;

#endif
