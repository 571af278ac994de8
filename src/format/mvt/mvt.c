#include "mvt.h"
#include "format/format.h"
#include "protobuf.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The numbers of the fields in the specification's vector_tile.proto. */
enum { TILE_LAYER = 3 };
enum { LAYER_NAME = 1, LAYER_FEATURE, LAYER_KEY, LAYER_VALUE, LAYER_EXTENT, LAYER_VERSION = 15 };
enum { FEATURE_TAGS = 2, FEATURE_TYPE, FEATURE_GEOMETRY };
enum { VALUE_STRING = 1, VALUE_DOUBLE = 3, VALUE_SIGNED = 6, VALUE_BOOLEAN };

typedef enum { MOVE_TO = 1, LINE_TO = 2, CLOSE_PATH = 7 } command;

enum { VALUES_PER_ALLOCATION = 256 };

struct nt_typed_value {
    double number;
    nt_mvt_type type;
    const char *string; /* or NULL */
};

/* ---- Features ---- */

static void put_command(nt_mvt *mvt, command id, size_t count)
{
    nt_append_varint(&mvt->geometry, count << 3 | id);
}

static void put_steps(nt_mvt *mvt, command id, const nt_mvt_point *points, size_t count)
{
    put_command(mvt, id, count);
    for (size_t i = 0; i < count; i++) {
        nt_append_varint(&mvt->geometry, nt_zigzag(points[i].x - mvt->cursor.x));
        nt_append_varint(&mvt->geometry, nt_zigzag(points[i].y - mvt->cursor.y));
        mvt->cursor = points[i];
    }
}

void nt_mvt_add_path(nt_mvt *mvt, const nt_mvt_point *points, size_t count)
{
    put_steps(mvt, MOVE_TO, points, 1);
    if (mvt->layer->geometry == NT_MVT_LINE) {
        put_steps(mvt, LINE_TO, points + 1, count - 1);
    } else if (mvt->layer->geometry == NT_MVT_POLYGON) {
        put_steps(mvt, LINE_TO, points + 1, count - 2);
        put_command(mvt, CLOSE_PATH, 1);
    }
}

/* A layer has a few hundred values at most, so a search is quick. */
static size_t index_of(nt_mvt *mvt, struct nt_typed_value value)
{
    for (size_t i = 0; i < mvt->value_count; i++) {
        const struct nt_typed_value *known = &mvt->values[i];
        if (known->number == value.number && known->type == value.type &&
            known->string == value.string) {
            return i;
        }
    }
    if (mvt->value_count % VALUES_PER_ALLOCATION == 0) {
        struct nt_typed_value *values =
            reallocarray(mvt->values, mvt->value_count + VALUES_PER_ALLOCATION, sizeof value);
        if (values == NULL) {
            mvt->tile.failed = true;
            return 0;
        }
        mvt->values = values;
    }
    mvt->values[mvt->value_count] = value;
    return mvt->value_count++;
}

static void put_tags(nt_mvt *mvt, const nt_mvt_value *values)
{
    for (size_t i = 0; i < mvt->layer->field_count; i++) {
        const struct nt_typed_value value = {values[i].number, mvt->layer->fields[i].type,
                                             values[i].string};
        if (value.type == NT_MVT_STRING ? value.string != NULL && value.string[0] != '\0'
                                        : !isnan(value.number)) {
            nt_append_varint(&mvt->scratch, i);
            nt_append_varint(&mvt->scratch, index_of(mvt, value));
        }
    }
    nt_protobuf_nest(&mvt->feature, FEATURE_TAGS, &mvt->scratch);
}

/* A layer should start with its version, so that a reader learns at once whether it can go on. */
static void put_layer_head(nt_mvt *mvt)
{
    nt_protobuf_integer(&mvt->features, LAYER_VERSION, 2);
    nt_protobuf_string(&mvt->features, LAYER_NAME, mvt->layer->name);
}

void nt_mvt_end_feature(nt_mvt *mvt, const nt_mvt_value *values)
{
    mvt->tile.failed |= mvt->geometry.failed;
    if (mvt->geometry.size == 0) {
        return;
    }
    if (mvt->features.size == 0) {
        put_layer_head(mvt);
    }
    put_tags(mvt, values);
    nt_protobuf_integer(&mvt->feature, FEATURE_TYPE, mvt->layer->geometry);
    nt_protobuf_nest(&mvt->feature, FEATURE_GEOMETRY, &mvt->geometry);
    nt_protobuf_nest(&mvt->features, LAYER_FEATURE, &mvt->feature);
    mvt->cursor = (nt_mvt_point){0, 0};
}

/* ---- Layers ---- */

static void put_value(nt_buffer *message, struct nt_typed_value value)
{
    if (value.type == NT_MVT_STRING) {
        nt_protobuf_string(message, VALUE_STRING, value.string);
    } else if (value.type == NT_MVT_BOOLEAN) {
        nt_protobuf_integer(message, VALUE_BOOLEAN, value.number != 0);
    } else if (value.number == floor(value.number) && fabs(value.number) <= INT32_MAX) {
        nt_protobuf_integer(message, VALUE_SIGNED, nt_zigzag((int64_t)value.number));
    } else {
        nt_protobuf_double(message, VALUE_DOUBLE, value.number);
    }
}

static void end_layer(nt_mvt *mvt)
{
    mvt->tile.failed |= mvt->features.failed;
    if (mvt->features.size == 0) {
        return;
    }
    for (size_t i = 0; i < mvt->layer->field_count; i++) {
        nt_protobuf_string(&mvt->features, LAYER_KEY, mvt->layer->fields[i].name);
    }
    for (size_t i = 0; i < mvt->value_count; i++) {
        put_value(&mvt->scratch, mvt->values[i]);
        nt_protobuf_nest(&mvt->features, LAYER_VALUE, &mvt->scratch);
    }
    nt_protobuf_integer(&mvt->features, LAYER_EXTENT, NT_MVT_EXTENT);
    nt_protobuf_nest(&mvt->tile, TILE_LAYER, &mvt->features);
    mvt->value_count = 0;
}

void nt_mvt_begin_layer(nt_mvt *mvt, const nt_mvt_layer *layer)
{
    end_layer(mvt);
    mvt->layer = layer;
}

/* ---- The file ---- */

bool nt_mvt_finish(nt_mvt *mvt, nt_bytes *file, nt_error *error)
{
    end_layer(mvt);
    return nt_buffer_finish(&mvt->tile, file, error);
}

void nt_mvt_release(nt_mvt *mvt)
{
    free(mvt->tile.data);
    free(mvt->features.data);
    free(mvt->feature.data);
    free(mvt->geometry.data);
    free(mvt->scratch.data);
    free(mvt->values);
}

/* Each layer ends with its extent. */
static bool is_whole(const nt_image_shape *shape, size_t size, nt_bytes tail)
{
    (void)shape, (void)size;
    static const uint8_t end[] = {LAYER_EXTENT << 3, 0x80 | NT_MVT_EXTENT % 0x80,
                                  NT_MVT_EXTENT / 0x80};
    return tail.size >= sizeof end &&
           memcmp(tail.data + tail.size - sizeof end, end, sizeof end) == 0;
}

const nt_format nt_mvt_format = {
    .name = "mvt",
    .media_type = "application/vnd.mapbox-vector-tile",
    .description = "Mapbox Vector Tile",
    .takes = NT_FEATURES,
    .suits_maps = true,
    .is_compressible = true,
    .size_bound = 1 << 20, /* only white noise comes near it */
    .is_whole = is_whole,
};
