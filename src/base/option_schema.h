/* What an option allows, in the part of JSON Schema that OpenAPI 3.0 shares. */
#ifndef NOISETILE_BASE_OPTION_SCHEMA_H
#define NOISETILE_BASE_OPTION_SCHEMA_H

#include "json.h"
#include "option.h"

typedef enum { NT_CANONICAL_WORDS, NT_ALL_WORDS } nt_schema_words;

/* Adds its type and bounds to `schema`. */
void nt_put_option_schema(nt_json schema, const nt_option *option, nt_schema_words words);

/* Adds its default, if it has one. */
void nt_put_option_default(nt_json schema, const nt_option *option);

#endif
