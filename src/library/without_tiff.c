/* Takes the place of format/tiff in the library alone. libtiff would bring half a dozen codecs into
 * every game. images.c refuses the format, so it needs no encoder. */
#include "format/format.h"

#include <stdlib.h>

const nt_format nt_tiff_format = {.name = "tiff", .holds_floats = true, .free_memory = free};
