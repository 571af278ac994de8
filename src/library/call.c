#include "call.h"

#include <stdio.h>

const char *noisetile_version(void)
{
    return NT_VERSION;
}

noisetile_status nt_report(bool ok, const nt_error *cause, noisetile_error *error)
{
    if (ok) {
        return NOISETILE_OK;
    }
    const noisetile_status status =
        cause->fault == NT_FAULT_MEMORY ? NOISETILE_NO_MEMORY : NOISETILE_BAD_INPUT;
    if (error != NULL) {
        error->status = status;
        snprintf(error->parameter, sizeof error->parameter, "%s", cause->parameter);
        snprintf(error->message, sizeof error->message, "%s", cause->detail);
    }
    return status;
}
