/* A planet's crust after its plates have drifted, as a solver. docs/maths.md has the method. */
#ifndef NOISETILE_SOLVE_PLATES_PLATES_H
#define NOISETILE_SOLVE_PLATES_PLATES_H

#include "solve/solver.h"

enum { NT_LEAST_PLATES = 2, NT_MAX_PLATES = 32 };

/* Its settings. It has no inputs. */
typedef struct {
    double count; /* a whole number */
    double ocean; /* the share of the sphere that lies below 0 */
} nt_plates_settings;

/* Its quantities. Heights are in metres, and ages in millions of years. Lengths over the ground are
 * in metres too, so they shrink with a smaller planet. */
enum {
    NT_CRUST_HEIGHT,
    NT_COAST_DISTANCE,
    NT_BELT_FRONT,
    NT_BELT_AGE,
    NT_BELT_GRAIN,
    NT_CRUST_QUANTITIES
};

#define NT_LOWEST_CRUST (-11000.0F)
#define NT_HIGHEST_CRUST 8000.0F
#define NT_OLDEST_BELT 600.0F
#define NT_WIDEST_BELT 0.05 /* of the circumference, from its front to its middle */

extern const nt_solver nt_plates_solver;

#endif
