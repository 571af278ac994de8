/* Writing a Mapbox Vector Tile, version 2.1: layer by layer, and feature by feature. */
#ifndef NOISETILE_FORMAT_MVT_MVT_H
#define NOISETILE_FORMAT_MVT_MVT_H

#include "base/buffer.h"

/* A tile's coordinates run from 0 in the north-west to this, and a little way beyond each end. */
enum { NT_MVT_EXTENT = 4096 };

enum { NT_MVT_MAX_FIELDS = 6 };

typedef struct {
    int32_t x, y;
} nt_mvt_point;

typedef enum { NT_MVT_POINT = 1, NT_MVT_LINE, NT_MVT_POLYGON } nt_mvt_geometry;
typedef enum { NT_MVT_NUMBER, NT_MVT_BOOLEAN, NT_MVT_STRING } nt_mvt_type;

typedef struct {
    const char *name;
    nt_mvt_type type;
} nt_mvt_field;

/* A boolean is 0 or 1. A feature lacks a number that is NAN, and a string that is NULL or empty. */
typedef struct {
    double number;
    const char *string; /* which must last until its layer ends */
} nt_mvt_value;

/* What all the features of a layer share. */
typedef struct {
    const char *name, *description;
    nt_mvt_geometry geometry;
    size_t field_count;
    nt_mvt_field fields[NT_MVT_MAX_FIELDS];
} nt_mvt_layer;

/* Zeroed, it is an empty tile. A lack of memory shows only when it is finished. */
typedef struct {
    const nt_mvt_layer *layer;
    nt_buffer tile, features, feature, geometry, scratch;
    nt_mvt_point cursor;
    struct nt_typed_value *values; /* the layer's distinct ones */
    size_t value_count;
} nt_mvt;

/* Ends the layer before. One that gets no features is left out. */
void nt_mvt_begin_layer(nt_mvt *mvt, const nt_mvt_layer *layer);

/* Adds a point, a line or a ring to the next feature. No point may repeat the one before it, and a
 * ring ends with its first. A polygon is a clockwise ring, and then its holes, anticlockwise. */
void nt_mvt_add_path(nt_mvt *mvt, const nt_mvt_point *points, size_t count);

/* Makes a feature of those paths, if there are any, with a value for each of the layer's fields. */
void nt_mvt_end_feature(nt_mvt *mvt, const nt_mvt_value *values);

/* A tile without features has no bytes. */
bool nt_mvt_finish(nt_mvt *mvt, nt_bytes *file, nt_error *error);

/* It must follow, whether the tile was finished or not. */
void nt_mvt_release(nt_mvt *mvt);

#endif
