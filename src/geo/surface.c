#include "surface.h"

const nt_choice nt_surface_choices[] = {{"plane", NT_PLANE}, {"sphere", NT_SPHERE}, {0}};
