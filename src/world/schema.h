/* The JSON Schema of world files, from the tables that read them. */
#ifndef NOISETILE_WORLD_SCHEMA_H
#define NOISETILE_WORLD_SCHEMA_H

#include "base/error.h"

/* A NUL follows the text. */
bool nt_world_schema(nt_bytes *text, nt_error *error);

#endif
