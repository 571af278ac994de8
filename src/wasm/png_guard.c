/* In place of format/png/guard.c. WebAssembly has no setjmp, so JavaScript throws and catches. */
#include "format/png/guard.h"

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))

FROM_HOST("attempt")
bool attempt(nt_png_work *work, png_structp png, png_infop info, void *context);
FROM_HOST("giveUp") _Noreturn void give_up(void);

bool nt_png_guard(nt_png_work *work, png_structp png, png_infop info, void *context)
{
    return attempt(work, png, info, context);
}

/* libpng's PNG_ABORT. */
void nt_png_abort(void)
{
    give_up();
}
