/* What every run that adds tiles to a store does before and after them. */
#ifndef NOISETILE_EXPORT_PYRAMID_H
#define NOISETILE_EXPORT_PYRAMID_H

#include "store.h"

/* Puts the tiles that the store lacks. */
typedef bool nt_tile_adder(void *context, nt_error *error);

/* The store was opened for writing. */
bool nt_fill_store(const nt_tile_store *store, const nt_export *request, nt_tile_adder *add,
                   void *context, const nt_run_options *options, nt_error *error);

#endif
