/* Shelter from a host program's locale, in which 0.5 may be "0,5", and "I" no capital of "i". */
#ifndef NOISETILE_BASE_C_LOCALE_H
#define NOISETILE_BASE_C_LOCALE_H

#include <locale.h>

static inline void nt_locale_restore(const locale_t *host)
{
    uselocale(*host);
}

/* Puts this thread in the C locale to the end of the enclosing block. It belongs ahead of strtod,
 * printf's %g and %f, tolower, strcasecmp, alphasort, and cJSON, which uses most of them.
 * In glibc and musl the C locale is a static object, so this can't fail and has nothing to free. */
#define NT_USE_C_LOCALE()                                                      \
    __attribute__((cleanup(nt_locale_restore), unused)) locale_t host_locale = \
        uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0))

#endif
