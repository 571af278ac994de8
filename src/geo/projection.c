#include "projection.h"

static double true_to_scale(double v)
{
    (void)v;
    return 1;
}

static const nt_projection flat = {.surface = NT_PLANE, .ground_scale = true_to_scale};

const nt_projection *nt_tile_projection(nt_surface surface)
{
    return surface == NT_SPHERE ? &nt_mercator : &flat;
}
