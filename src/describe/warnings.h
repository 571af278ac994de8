/* What is probably not as the user meant it, in a tile that has been sampled. */
#ifndef NOISETILE_DESCRIBE_WARNINGS_H
#define NOISETILE_DESCRIBE_WARNINGS_H

#include "render/render.h"

/* Calls `warn` with a sentence for each way in which the pixels fail to show the heights.
 * nt_spec_warn has the warnings that need no sampling. */
void nt_warn_of_heights(const nt_spec *spec, int octaves_used, const nt_height_stats *heights,
                        void (*warn)(void *context, const char *warning), void *context);

/* The narrowest `range`, to six decimals, that holds the heights. False if they are too nearly
 * level for any range to spread them. */
bool nt_fit_range(const nt_height_stats *heights, double range[2]);

#endif
