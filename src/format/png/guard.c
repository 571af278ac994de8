#include "guard.h"

bool nt_png_guard(nt_png_work *work, png_structp png, png_infop info, void *context)
{
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return work(png, info, context);
}
