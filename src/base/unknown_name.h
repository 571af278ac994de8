/* Refusing a name by the nearest known one, or else by listing them all. */
#ifndef NOISETILE_BASE_UNKNOWN_NAME_H
#define NOISETILE_BASE_UNKNOWN_NAME_H

#include "error.h"
#include "text.h"

/* Set `suggestion.typed`, and zero the rest. */
typedef struct {
    nt_suggestion suggestion;
    char choices[sizeof((nt_error *)NULL)->detail];
} nt_unknown_name;

void nt_add_known_name(nt_unknown_name *unknown, const char *known);

/* `noun` says what it should have named. Returns false. */
bool nt_refuse_unknown(const nt_unknown_name *unknown, const char *noun, const char *parameter,
                       nt_error *error);

#endif
