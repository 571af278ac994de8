/* libpng fails by jumping out of its caller. */
#ifndef NOISETILE_FORMAT_PNG_GUARD_H
#define NOISETILE_FORMAT_PNG_GUARD_H

#include <png.h>
#include <stdbool.h>

typedef bool nt_png_work(png_structp png, png_infop info, void *context);

/* What `work` returns; or false if it came to png_longjmp. */
bool nt_png_guard(nt_png_work *work, png_structp png, png_infop info, void *context);

#endif
