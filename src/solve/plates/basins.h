/* Rivers fill hollows, and seas that are cut off, to plains. */
#ifndef NOISETILE_SOLVE_PLATES_BASINS_H
#define NOISETILE_SOLVE_PLATES_BASINS_H

#include "sphere.h"

/* What stays below 0 is then one ocean, which holds the cell `ocean`. `surface` is working memory.
 */
void nt_fill_basins(const nt_globe *globe, int ocean, float *heights, float *surface);

#endif
