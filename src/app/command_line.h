/* The one parser of flags, for every subcommand. */
#ifndef NOISETILE_APP_COMMAND_LINE_H
#define NOISETILE_APP_COMMAND_LINE_H

#include "base/option.h"

enum { NT_MAX_OPERANDS = 256 };

/* The words that are neither a flag nor a flag's value. */
typedef struct {
    const char *words[NT_MAX_OPERANDS];
    size_t count;
} nt_operands;

typedef struct {
    int argc;
    char **argv;
    const nt_option *flags;
    size_t flag_count;
    const char *noun; /* what messages call a flag */
    void *record;     /* where the flags' values go */
    /* NULL for a command that takes none. Such a command has no short flags either. */
    nt_operands *operands;
    /* May replace the refusal of an unknown flag with a better one; or NULL. */
    void (*explain_unknown)(const void *context, nt_text name, nt_error *error);
    const void *context;
} nt_command_line;

/* Reads `--name=value`, `--name value`, `-n value` and bare switches. It may be called again. */
bool nt_command_line_read(const nt_command_line *line, nt_error *error);

/* Like nt_option_find, but cache-mb, cache_mb and CACHE_MB are one name. */
const nt_option *nt_flag_find(const nt_option *table, size_t count, nt_text name, const char *noun,
                              nt_error *error);

#endif
