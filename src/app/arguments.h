/* The parameters on a command line: name=value words, and perhaps a URL that they amend. */
#ifndef NOISETILE_APP_ARGUMENTS_H
#define NOISETILE_APP_ARGUMENTS_H

#include "command_line.h"
#include "pasted_url.h"

/* Starts zeroed, and must not be copied. */
typedef struct {
    nt_argument words[NT_MAX_OPERANDS];
    size_t word_count;
    bool has_url;
    nt_pasted_url url;
} nt_arguments;

/* Adds `name=value`, several joined by `&`, or a URL. `text` must outlive the arguments. */
bool nt_arguments_add(nt_arguments *arguments, const char *text, const char *pass_through,
                      nt_error *error);

/* The value of a parameter, or empty. */
nt_text nt_arguments_find(const nt_arguments *arguments, const char *name);

enum { NT_MAX_WORDS = NT_MAX_OPERANDS + NT_MAX_URL_ARGUMENTS };

/* Returns how many there are. The names in the list `ignored` are not taken from the URL. */
size_t nt_arguments_list(const nt_arguments *arguments, const char *ignored,
                         nt_argument all[NT_MAX_WORDS]);

/* Like nt_spec_parse, of those. */
bool nt_arguments_parse(const nt_arguments *arguments, const char *ignored, const nt_limits *limits,
                        nt_spec *spec, nt_error *error);

#endif
