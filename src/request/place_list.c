#include "place_list.h"
#include "base/json.h"
#include "parameters.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef double pair[2];

static pair *allocate(size_t count, nt_error *error)
{
    if (count == 0 || count > NT_MAX_PLACES) {
        nt_refuse(error, "path", "give from 1 to %d places, not %zu", NT_MAX_PLACES, count);
        return NULL;
    }
    pair *places = malloc(count * sizeof *places);
    if (places == NULL) {
        nt_fail_memory(error);
    }
    return places;
}

/* ---- A path in a URL ---- */

static bool read_written_place(nt_text text, size_t index, double at[2], nt_error *error)
{
    nt_option option = *nt_parameter_named("place");
    option.offset = 0;
    return (nt_text_trim(text).size > 0 && nt_option_parse(&option, text, at, error)) ||
           nt_refuse(error, "path", "path must be places as A,B;A,B, and place %zu is \"%s\"",
                     index + 1, NT_QUOTE(text));
}

bool nt_read_path(nt_text text, nt_places *places, nt_error *error)
{
    text.size -= text.size > 0 && text.data[text.size - 1] == ';';
    size_t count = 1;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == ';';
    }
    pair *at = allocate(count, error);
    for (size_t i = 0; at != NULL && i < count; i++) {
        nt_text piece;
        nt_text_take(&text, ";", &piece);
        if (!read_written_place(piece, i, at[i], error)) {
            free(at);
            return false;
        }
    }
    *places = (nt_places){count, at};
    return at != NULL;
}

/* ---- GeoJSON ---- */

static const char *type_of(const cJSON *object)
{
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItem(object, "type"));
    return type != NULL ? type : "";
}

static bool has_type(const cJSON *object, const char *type)
{
    return nt_text_is(nt_text_of(type_of(object)), type);
}

static const cJSON *find_geometry(const cJSON *json, nt_error *error)
{
    if (has_type(json, "FeatureCollection")) {
        const cJSON *features = cJSON_GetObjectItem(json, "features");
        if (cJSON_GetArraySize(features) != 1) {
            nt_refuse(error, "path", "a FeatureCollection must hold one feature, not %d",
                      cJSON_GetArraySize(features));
            return NULL;
        }
        json = features->child;
    }
    json = has_type(json, "Feature") ? cJSON_GetObjectItem(json, "geometry") : json;
    if (has_type(json, "Point") || has_type(json, "MultiPoint") || has_type(json, "LineString")) {
        return json;
    }
    nt_refuse(error, "path", "its GeoJSON type must be MultiPoint, LineString or Point, not \"%s\"",
              NT_QUOTE(nt_text_of(type_of(json))));
    return NULL;
}

/* Anything after the first two numbers, such as an altitude, is passed over. */
static bool read_position(const cJSON *position, size_t index, double at[2], nt_error *error)
{
    for (int axis = 0; axis < 2; axis++) {
        at[axis] = cJSON_GetNumberValue(cJSON_GetArrayItem(position, axis)) + 0.0; /* never -0 */
        if (!cJSON_IsArray(position) || !(fabs(at[axis]) <= NT_MAX_COORDINATE)) {
            return nt_refuse(error, "path", "position %zu must be two numbers, [A, B], within ±%g",
                             index + 1, NT_MAX_COORDINATE);
        }
    }
    return true;
}

static bool read_geometry(const cJSON *geometry, nt_places *places, nt_error *error)
{
    const cJSON *coordinates = cJSON_GetObjectItem(geometry, "coordinates");
    if (!cJSON_IsArray(coordinates)) {
        return nt_refuse(error, "path", "its geometry needs a list of \"coordinates\"");
    }
    const bool is_single = has_type(geometry, "Point");
    const size_t count = is_single ? 1 : (size_t)cJSON_GetArraySize(coordinates);
    const cJSON *position = is_single ? coordinates : coordinates->child;
    pair *at = allocate(count, error);
    for (size_t i = 0; at != NULL && i < count; i++, position = position->next) {
        if (!read_position(position, i, at[i], error)) {
            free(at);
            return false;
        }
    }
    *places = (nt_places){count, at};
    return at != NULL;
}

/* cJSON allocates for each value. This leaves room for altitudes, and a property for each place. */
static bool check_value_count(nt_text text, nt_error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == ',' || text.data[i] == '[' || text.data[i] == '{';
    }
    return count <= 6 * (size_t)NT_MAX_PLACES ||
           nt_refuse(error, "path",
                     "it has too many values; give at most %d places, and little else",
                     NT_MAX_PLACES);
}

bool nt_read_geojson(nt_text text, nt_places *places, nt_error *error)
{
    cJSON *json = check_value_count(text, error) ? nt_json_parse(text, error) : NULL;
    const cJSON *geometry = json != NULL ? find_geometry(json, error) : NULL;
    const bool ok = geometry != NULL && read_geometry(geometry, places, error);
    cJSON_Delete(json);
    return ok || nt_fail_within(error, "the body");
}
