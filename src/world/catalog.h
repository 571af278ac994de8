/* The worlds on offer. */
#ifndef NOISETILE_WORLD_CATALOG_H
#define NOISETILE_WORLD_CATALOG_H

#include "world.h"

/* The built-in worlds and the user's. Immutable and counted, so that a reload can replace it
 * while renders still use it. Retain and release are thread-safe. */
typedef struct nt_catalog nt_catalog;

/* `folder` may be NULL. One bad file fails the load, by file, node and cause. */
nt_catalog *nt_catalog_load(const char *folder, nt_error *error);
nt_catalog *nt_catalog_retain(nt_catalog *catalog);
void nt_catalog_release(nt_catalog *catalog);
size_t nt_catalog_count(const nt_catalog *catalog);
const nt_world *nt_catalog_at(const nt_catalog *catalog, size_t index);
const nt_world *nt_catalog_find(const nt_catalog *catalog, const char *name); /* or NULL */

#endif
