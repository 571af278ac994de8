/* The parameters that one of the server's URLs stands for. Nothing is fetched. */
#ifndef NOISETILE_APP_PASTED_URL_H
#define NOISETILE_APP_PASTED_URL_H

#include "request/target.h"

enum { NT_MAX_URL_ARGUMENTS = NT_MAX_ARGUMENTS + 4 }; /* a path gives up to four */

/* It points into itself, so it must not be copied. */
typedef struct {
    nt_target target;
    nt_argument arguments[NT_MAX_URL_ARGUMENTS];
    size_t count;
    bool doubled;  /* it has @2x */
    bool has_view; /* it is the page's, with a camera after its # */
} nt_pasted_url;

/* Whether a word is a URL or a query with escapes, rather than name=value or a file's name. */
bool nt_is_pasted_url(const char *word);

/* Leaves out the names in the list `pass_through`. */
bool nt_pasted_url_read(nt_pasted_url *url, const char *word, const char *pass_through,
                        nt_error *error);

#endif
