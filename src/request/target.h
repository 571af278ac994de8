/* A request's target, split and unescaped. libmicrohttpd's own lookup would hide repeated names
 * and end a value at %00. */
#ifndef NOISETILE_REQUEST_TARGET_H
#define NOISETILE_REQUEST_TARGET_H

#include "spec.h"

#define NT_MAX_TARGET_SIZE 4096
#define NT_MAX_ARGUMENTS 64

/* It points into itself, so it must not be copied. */
typedef struct {
    nt_text path; /* a NUL follows it */
    size_t count;
    nt_argument arguments[NT_MAX_ARGUMENTS];
    char escaped[NT_MAX_TARGET_SIZE + 1];
    char unescaped[NT_MAX_TARGET_SIZE + 1];
} nt_target;

/* False, leaving `target` empty, if `text` is past either limit. Nothing else is refused here: a
 * broken escape stays as it is, for the parameter's own check to name. */
bool nt_target_parse(nt_target *target, const char *text);

#endif
