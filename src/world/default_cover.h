/* The cover of a world that lists none. */
#ifndef NOISETILE_WORLD_DEFAULT_COVER_H
#define NOISETILE_WORLD_DEFAULT_COVER_H

#include "graph/cover.h"

/* NULL without memory. */
nt_cover *nt_default_cover(nt_ground ground, bool has_air, nt_error *error);

#endif
