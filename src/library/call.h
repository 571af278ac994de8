/* What each public function does on its way in and out. */
#ifndef NOISETILE_LIBRARY_CALL_H
#define NOISETILE_LIBRARY_CALL_H

#include "base/error.h"

#include <fenv.h>
#include <noisetile.h>

/* To the end of the enclosing block, this thread rounds to nearest, keeps subnormal numbers and
 * traps nothing, as the server does. Game engines often choose otherwise. */
#define NT_USE_DEFAULT_FLOATS()                                \
    __attribute__((cleanup(fesetenv))) fenv_t host_float_mode; \
    fegetenv(&host_float_mode);                                \
    fesetenv(FE_DFL_ENV)

/* Refuses an argument that is NULL. */
static inline bool nt_require(const void *argument, const char *name, nt_error *error)
{
    if (argument == NULL) {
        nt_refuse(error, NULL, "%s is NULL", name);
    }
    return argument != NULL;
}

/* A call's outcome, for its caller. `error` may be NULL. */
noisetile_status nt_report(bool ok, const nt_error *cause, noisetile_error *error);

#endif
