/* What is worked out whole and kept, such as rivers and rain, rather than at each pixel alone.
 *
 * A solver's solution is a pyramid of entries, which may be just one. Each is built from samples of
 * the solver's inputs and from the entry above it, is kept in a store, and is read at pixels. */
#ifndef NOISETILE_SOLVE_SOLVER_H
#define NOISETILE_SOLVE_SOLVER_H

#include "base/error.h"
#include "base/store.h"
#include "geo/map_points.h"
#include "geo/place.h"
#include "raster.h"

#include <math.h>

enum { NT_MAX_SOLVER_INPUTS = 7 };

/* A rectangle of samples of the inputs, on a map that is 2^zoom blocks wide. */
typedef struct {
    int zoom;
    int64_t x, y;      /* of its first pixel */
    int columns, rows; /* the columns are whole blocks */
    int input_count;
    float *inputs[NT_MAX_SOLVER_INPUTS];
    int stride; /* from one of their rows to the next */
    nt_raster
        raster; /* if it has cells, the patch is all of them, and has no zoom or first pixel */
} nt_patch;

/* The pixels at which a solution is read. */
typedef struct {
    const nt_map_points *map;
    uint64_t serial; /* from 1; within one nt_solving, equal only for the same pixels and detail */
    nt_span columns, rows;
    bool slopes;
    double detail; /* in pixels per unit of u */
    /* The first input at these pixels, which is computed only if it is asked for. */
    const nt_samples *(*ground)(void *context);
    void *context;
} nt_pixels;

typedef struct nt_solver nt_solver;
typedef struct nt_solving nt_solving;

/* One node's solver, with all that its solution depends on. */
typedef struct {
    const nt_solver *solver;
    const void *settings; /* the node's */
    uint64_t identity;    /* a hash of the node, and of all that feed it */
    uint64_t stream;      /* of its own random numbers */
    int64_t seed;
    nt_ground ground;
    nt_shared_store *store;

    /* Only building and reading need the rest. */
    nt_solving *solving;
    nt_isa isa;
    /* A pixel's bits depend on where its block starts, counting from the patch's corner. */
    bool (*sample)(void *context, const nt_patch *patch, nt_error *error);
    void *context;
} nt_problem;

/* An entry's place in the pyramid, as a tile's. On the plane it may lie a map's width outside. */
typedef struct {
    int level;
    int64_t x, y;
} nt_address;

static inline nt_address nt_above(nt_address at, int levels)
{
    return (nt_address){at.level - levels, at.x >> levels, at.y >> levels};
}

/* The columns, and the rows, of some entries of one level. `last` < `first` if there are none. */
typedef struct {
    int level;
    struct {
        int64_t first, last;
    } along[2];
} nt_entry_range;

typedef struct {
    void *value;
    size_t size; /* in bytes */
} nt_built;

struct nt_solver {
    /* Bytes that each thread keeps for it, which start zeroed. */
    size_t workspace_size;
    /* An entry samples its inputs at this many places squared, which says what it costs. */
    int entry_side;

    /* The entries that pixels of this detail read, in a box of west, north, east and south in u and
     * v. Optional: without it there is one entry, and no parent. */
    nt_entry_range (*entries_under)(const nt_problem *problem, const double box[4], double detail);

    /* `parent` is NULL for the root. The entries beside the root have that as theirs. */
    bool (*build)(const nt_problem *problem, nt_address address, const void *parent,
                  nt_built *built, nt_error *error);
    void (*free)(void *value);

    /* Fills the pixels' rows of `out` with one of the solver's own quantities. Optional: without it
     * the one entry is nt_kept_rasters. */
    bool (*read)(const nt_problem *problem, const nt_pixels *pixels, int quantity, nt_samples *out,
                 nt_error *error);
};

/* Whatever reads a solution in some other way than at pixels. */
typedef bool nt_solution_user(const nt_problem *problem, void *context, nt_error *error);

static inline nt_entry_range nt_entries_under(const nt_problem *problem, const double box[4],
                                              double detail)
{
    return problem->solver->entries_under != NULL
               ? problem->solver->entries_under(problem, box, detail)
               : (nt_entry_range){0};
}

#endif
