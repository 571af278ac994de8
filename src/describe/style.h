/* What MapLibre styles share. */
#ifndef NOISETILE_DESCRIBE_STYLE_H
#define NOISETILE_DESCRIBE_STYLE_H

#include "parts.h"

enum { NT_MAPLIBRE_TILE_SIZE = 512 };

/* An expression that is linear in `input`. The caller adds the stops. */
nt_json nt_put_interpolation(nt_json paint, const char *property, const char *input);

/* Has a raster-dem source decode its tiles so, and multiply by `scale`. */
void nt_put_scaled_encoding(nt_json source, const nt_encoding *encoding, double scale);

/* The style's version and name, and its opening view. */
void nt_put_style_head(nt_json root, const nt_spec *spec);

/* The source `colours`, and the layer `relief` in this palette. The request's layer must have an
 * encoding. */
void nt_put_relief(nt_json sources, nt_json layers, const nt_document_request *request,
                   const nt_palette *palette);

/* All of /style.json. */
void nt_put_raster_style(nt_json root, const nt_document_request *request);

/* Adds the atlas's paper, and those of its layers that draw vector tiles, from `source`. */
void nt_put_atlas_layers(nt_json layers, const nt_spec *spec, const char *source);

#endif
