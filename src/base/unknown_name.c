#include "unknown_name.h"

#include <stdio.h>
#include <string.h>

void nt_add_known_name(nt_unknown_name *unknown, const char *known)
{
    const size_t length = strlen(unknown->choices);
    snprintf(unknown->choices + length, sizeof unknown->choices - length, "%s%s",
             length > 0 ? ", " : "", known);
    nt_suggestion_offer(&unknown->suggestion, known);
}

bool nt_refuse_unknown(const nt_unknown_name *unknown, const char *noun, const char *parameter,
                       nt_error *error)
{
    const char *typed = NT_QUOTE(unknown->suggestion.typed);
    if (unknown->suggestion.nearest != NULL) {
        return nt_refuse(error, parameter, "unknown %s \"%s\"; did you mean \"%s\"?", noun, typed,
                         unknown->suggestion.nearest);
    }
    return nt_refuse(error, parameter, "unknown %s \"%s\"; the choices are %s", noun, typed,
                     unknown->choices);
}
