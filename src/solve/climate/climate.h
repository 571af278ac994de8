/* Temperature and rain, as a solver. */
#ifndef NOISETILE_SOLVE_CLIMATE_CLIMATE_H
#define NOISETILE_SOLVE_CLIMATE_CLIMATE_H

#include "solve/solver.h"

/* Its quantities, which weather.h describes. */
enum { NT_CLIMATE_RAIN, NT_CLIMATE_CHILL, NT_CLIMATE_QUANTITIES };

/* Its input is the ground. Its settings are one double: the latitude at which a plane lies. */
extern const nt_solver nt_climate_solver;

#endif
