#include "read.h"
#include "base/buffer.h"
#include "base/unknown_name.h"
#include "fit.h"
#include "geo/mercator.h"
#include "graph/capacity.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { LARGEST_FILE = 16 << 20 };

/* In the order of nt_feature_kind. */
static const struct kind_form {
    const char *name, *geometries, *properties;
} kinds[NT_FEATURE_KINDS] = {
    {"land", "Polygon", ""},
    {"sea", "Polygon", ""},
    {"mountain", "Point or LineString", "height radius"},
    {"volcano", "Point", "height radius"},
    {"river", "LineString", ""},
    {"lake", "Polygon", "level"},
    {"level", "Polygon", "height margin"},
    {"road", "LineString", "width grade"},
    {"label", "Point", "of"},
};

const nt_choice nt_place_kinds[] = {{"continent", NT_PLACE_CONTINENT},
                                    {"island", NT_PLACE_ISLAND},
                                    {"sea", NT_PLACE_SEA},
                                    {"range", NT_PLACE_RANGE},
                                    {"peak", NT_PLACE_PEAK},
                                    {"river", NT_PLACE_RIVER},
                                    {"lake", NT_PLACE_LAKE},
                                    {0}};

#define PROPERTY(name, least, most, member)                                               \
    {                                                                                     \
        name, NULL, NT_OPTION_NUMBER, least, most, .offset = offsetof(nt_feature, member) \
    }

static const nt_option properties[] = {
    PROPERTY("height", -1e6, 1e6, height),
    PROPERTY("level", 0, 1e6, height),
    PROPERTY("radius", 0.01, 1e8, size),
    PROPERTY("width", 0.01, 1e6, size),
    PROPERTY("margin", 0.01, 1e8, margin),
    PROPERTY("grade", 0, 1, grade),
    {"of", NULL, NT_OPTION_CHOICE, .choices = nt_place_kinds,
     .offset = offsetof(nt_feature, names)},
};

typedef struct {
    nt_features *features;
    nt_feature_setting setting;
    size_t positions;
    const char *y_axis; /* of the file being read, or NULL */
    bool meets_map, meets_mirror;
    const cJSON *culprit;
} reader;

static const cJSON *member(const cJSON *object, const char *key)
{
    const cJSON *item = cJSON_GetObjectItem(object, key);
    return cJSON_IsNull(item) || (cJSON_IsString(item) && item->valuestring[0] == '\0') ? NULL
                                                                                        : item;
}

static const char *text_of(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(member(object, key));
    return text != NULL ? text : "";
}

/* ---- Geometry ---- */

/* Anything after the first two numbers, such as an altitude, is passed over. */
static bool read_position(reader *read, const cJSON *json, double place[2], nt_error *error)
{
    const nt_ground ground = read->setting.ground;
    double at[2];
    for (int axis = 0; axis < 2; axis++) {
        at[axis] =
            cJSON_GetNumberValue(cJSON_IsArray(json) ? cJSON_GetArrayItem(json, axis) : NULL);
    }
    if (++read->positions > NT_MAX_FEATURE_POSITIONS) {
        return nt_refuse(error, NULL, "features may have at most %d positions in all",
                         NT_MAX_FEATURE_POSITIONS);
    }
    if (ground.surface == NT_SPHERE) {
        place[0] = nt_mercator_u(at[0]);
        place[1] = nt_mercator_v(at[1]);
        return (fabs(at[0]) <= 720 && fabs(at[1]) <= NT_MERCATOR_WRITTEN_LATITUDE) ||
               nt_refuse(error, NULL,
                         "a position must be [lon, lat] in degrees (EPSG:4326), within 85° of the "
                         "equator");
    }
    place[0] = at[0] / ground.width;
    place[1] =
        at[1] / ground.width *
        (read->y_axis != NULL && nt_text_is(nt_text_trim(nt_text_of(read->y_axis)), "north") ? -1
                                                                                             : 1);
    const bool is_near = place[0] >= 0 && fmax(place[0], fabs(place[1])) <= 1;
    read->meets_map |= is_near && place[1] > 0;
    read->meets_mirror |= is_near && place[1] < 0;
    return fabs(place[0]) + fabs(place[1]) <= 1000 ||
           nt_refuse(error, NULL, "a position must be [x, y] in metres, and near the map");
}

/* Returns whether it went anywhere. */
static bool add_step(nt_segment *step, const double place[2], nt_buffer *segments)
{
    memcpy(step->ends[1], place, sizeof step->ends[1]);
    const bool moves = nt_segment_length(step) > 0;
    if (moves) {
        nt_append(segments, step, sizeof *step);
    }
    memcpy(step->ends[0], place, sizeof step->ends[0]);
    return moves;
}

/* On the sphere each step takes the short way, unless it is a whole turn, and a hole lies on the
 * turn of its polygon. A ring is closed if it was left open. */
static bool read_line(reader *read, const cJSON *line, bool is_ring, nt_buffer *segments,
                      nt_error *error)
{
    nt_segment step = {0};
    double first[2] = {0};
    double last_u = segments->size > 0 ? *(const double *)(void *)segments->data : NAN;
    double turns = 0;
    int steps = 0;
    const cJSON *start = cJSON_GetArrayItem(line, 0);
    for (const cJSON *json = start; json != NULL; json = json->next) {
        double place[2] = {0};
        if (!read_position(read, json, place, error)) {
            return false;
        }
        const double east = fabs(place[0] - last_u);
        turns -= read->setting.ground.surface == NT_SPHERE && east > 0.5 && east != 1
                     ? round(place[0] - last_u)
                     : 0;
        last_u = place[0];
        place[0] += turns;
        if (json == start) {
            memcpy(first, memcpy(step.ends[0], place, sizeof place), sizeof first);
        }
        steps += add_step(&step, place, segments);
    }
    if (is_ring && read->setting.ground.surface == NT_SPHERE &&
        fabs(step.ends[0][0] - first[0]) > 0.5) {
        return nt_refuse(error, NULL, "it goes round a pole; split it in two");
    }
    steps += is_ring && add_step(&step, first, segments);
    return steps >= (is_ring ? 3 : 1) ||
           nt_refuse(error, NULL,
                     is_ring ? "a ring needs three different positions"
                             : "a line needs two different positions");
}

static bool read_segments(reader *read, const char *type, const cJSON *coordinates,
                          nt_buffer *segments, nt_error *error)
{
    if (strcmp(type, "Point") == 0) {
        nt_segment point = {0};
        const bool ok = read_position(read, coordinates, point.ends[0], error);
        memcpy(point.ends[1], point.ends[0], sizeof point.ends[0]);
        nt_append(segments, &point, sizeof point);
        return ok;
    }
    if (strcmp(type, "LineString") == 0) {
        return read_line(read, coordinates, false, segments, error);
    }
    const cJSON *ring = cJSON_GetArrayItem(coordinates, 0);
    bool ok = read_line(read, ring, true, segments, error);
    while (ok && ring != NULL && (ring = ring->next) != NULL) {
        ok = read_line(read, ring, true, segments, error);
    }
    return ok;
}

/* The edges of a polygon's rings that run along 180°. */
static int count_seams(const cJSON *rings)
{
    int count = 0;
    for (const cJSON *ring = cJSON_GetArrayItem(rings, 0); ring != NULL; ring = ring->next) {
        for (const cJSON *at = ring->child; at != NULL && at->next != NULL; at = at->next) {
            const double lon = cJSON_GetNumberValue(at->child);
            count += fabs(lon) == 180 && lon == cJSON_GetNumberValue(at->next->child);
        }
    }
    return count;
}

static bool add_feature(reader *read, const nt_feature *given, const char *type,
                        const cJSON *coordinates, nt_error *error)
{
    nt_features *all = read->features;
    if (all->count == NT_MAX_FEATURES) {
        return nt_refuse(error, NULL, "a world may have at most %d features", NT_MAX_FEATURES);
    }
    if (all->at == NULL && (all->at = malloc(NT_MAX_FEATURES * sizeof *all->at)) == NULL) {
        return nt_fail_memory(error);
    }
    nt_buffer segments = {0};
    nt_bytes bytes;
    if (!read_segments(read, type, coordinates, &segments, error)) {
        free(segments.data);
        return false;
    }
    if (!nt_buffer_finish(&segments, &bytes, error)) {
        return false;
    }
    nt_feature *feature = &all->at[all->count++];
    *feature = *given;
    feature->is_area = strcmp(type, "Polygon") == 0;
    feature->shape =
        (nt_geometry){bytes.size / sizeof(nt_segment), (nt_segment *)(void *)bytes.data,
                      .wraps = read->setting.ground.surface == NT_SPHERE};
    feature->shape.has_seams =
        feature->shape.wraps && feature->is_area && count_seams(coordinates) > 1;
    const bool ok = nt_fit_feature(feature, &read->setting, error);
    const double numbers[] = {feature->kind, feature->size,   feature->height,
                              feature->rise, feature->margin, feature->grade};
    feature->hash =
        XXH3_64bits_withSeed(feature->shape.segments, feature->shape.count * sizeof(nt_segment),
                             XXH3_64bits(numbers, sizeof numbers));
    return ok;
}

static bool read_geometry(reader *read, const nt_feature *given, const cJSON *geometry,
                          nt_error *error)
{
    const char *type = text_of(geometry, "type");
    const bool is_collection = strcmp(type, "GeometryCollection") == 0;
    const char *single =
        strncmp(type, "Multi", strlen("Multi")) == 0 ? type + strlen("Multi") : type;
    const char *wanted = kinds[given->kind].geometries;
    if (!is_collection && !(nt_list_holds("Point LineString Polygon", nt_text_of(single)) &&
                            strstr(wanted, single) != NULL)) {
        return nt_refuse(error, NULL, "a %s must be a %s, not \"%s\"", kinds[given->kind].name,
                         wanted, NT_QUOTE(nt_text_of(type)));
    }
    const cJSON *content = member(geometry, is_collection ? "geometries" : "coordinates");
    if (!cJSON_IsArray(content) || (!is_collection && single == type)) {
        return add_feature(read, given, single, content, error);
    }
    /* Parts that were cut along 180°, as RFC 7946 asks, are joined again. */
    cJSON *cut = cJSON_CreateArray();
    bool ok = cut != NULL || nt_fail_memory(error);
    for (const cJSON *part = content->child; ok && part != NULL; part = part->next) {
        if (is_collection) {
            ok = read_geometry(read, given, part, error);
        } else if (read->setting.ground.surface == NT_PLANE || count_seams(part) == 0) {
            ok = add_feature(read, given, single, part, error);
        } else {
            for (cJSON *ring = part->child; ok && ring != NULL; ring = ring->next) {
                ok = cJSON_AddItemReferenceToArray(cut, ring) || nt_fail_memory(error);
            }
        }
    }
    ok = ok && (cJSON_GetArraySize(cut) == 0 || add_feature(read, given, single, cut, error));
    cJSON_Delete(cut);
    return ok;
}

/* ---- Features ---- */

static bool read_kind(const reader *read, const char *name, nt_feature_kind *kind, nt_error *error)
{
    nt_unknown_name unknown = {.suggestion.typed = nt_text_trim(nt_text_of(name))};
    for (*kind = 0; *kind < NT_FEATURE_KINDS; (*kind)++) {
        if (nt_text_is(unknown.suggestion.typed, kinds[*kind].name)) {
            return read->setting.drains ||
                   (*kind != NT_FEATURE_RIVER && *kind != NT_FEATURE_LAKE) ||
                   nt_refuse(error, NULL, "a %s needs a world whose output uses a drain",
                             kinds[*kind].name);
        }
        nt_add_known_name(&unknown, kinds[*kind].name);
    }
    return name[0] != '\0'
               ? nt_refuse_unknown(&unknown, "kind", NULL, error)
               : nt_refuse(error, NULL, "it needs the property \"kind\": %s", unknown.choices);
}

/* A table's column may hold its numbers as text. */
static bool read_properties(nt_feature *feature, const cJSON *json, nt_error *error)
{
    bool ok = true;
    for (const nt_option *option = properties; ok && option < properties + NT_COUNT(properties);
         option++) {
        const cJSON *value = member(json, option->name);
        if (value != NULL &&
            nt_list_holds(kinds[feature->kind].properties, nt_text_of(option->name))) {
            ok = cJSON_IsString(value)
                     ? nt_option_parse(option, nt_text_of(value->valuestring), feature, error)
                     : nt_option_read_json(option, value, feature, error);
        }
    }
    return ok;
}

static bool read_name(nt_feature *feature, const char *name, nt_error *error)
{
    const nt_text text = nt_text_trim(nt_text_of(name));
    if (text.size >= sizeof feature->name) {
        return nt_refuse(error, NULL, "a name may have at most %zu bytes",
                         sizeof feature->name - 1);
    }
    memcpy(feature->name, text.data, text.size);
    return true;
}

/* A table's row may have no geometry, and is then no place. */
static bool read_feature(reader *read, const cJSON *json, size_t index, nt_error *error)
{
    const cJSON *own = member(json, "properties");
    const cJSON *geometry = member(json, "geometry");
    nt_feature given = {
        .size = NAN, .height = NAN, .margin = NAN, .grade = NAN, .names = NT_NO_PLACE_KIND};
    read->culprit = json;
    if (cJSON_IsNull(cJSON_GetObjectItem(json, "geometry")) ||
        (read_kind(read, text_of(own, "kind"), &given.kind, error) &&
         read_name(&given, text_of(own, "name"), error) && read_properties(&given, own, error) &&
         read_geometry(read, &given, geometry, error))) {
        return true;
    }
    const char *name = text_of(own, "name");
    return name[0] != '\0'
               ? nt_fail_within(error, "feature %zu, \"%s\"", index + 1, NT_QUOTE(nt_text_of(name)))
               : nt_fail_within(error, "feature %zu", index + 1);
}

static bool read_collection(reader *read, const cJSON *json, nt_error *error)
{
    const cJSON *list = member(json, "features");
    read->culprit = json;
    read->meets_map = read->meets_mirror = false;
    bool ok =
        strcmp(text_of(json, "type"), "Feature") == 0
            ? read_feature(read, json, 0, error)
            : cJSON_IsArray(list) || nt_refuse(error, NULL,
                                               "\"features\" must be a GeoJSON FeatureCollection, "
                                               "or the name of a file that holds one");
    size_t index = 0;
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : NULL; ok && item != NULL;
         item = item->next) {
        ok = read_feature(read, item, index++, error);
    }
    return ok &&
           (read->y_axis != NULL || read->meets_map || !read->meets_mirror ||
            nt_refuse(
                error, NULL,
                "the features lie north of the map, where y is negative; if they were drawn over "
                "its GeoTIFF, give the world \"y_axis\": \"north\", and else \"south\""));
}

static bool read_file(reader *read, const char *name, const nt_picture_source *files,
                      nt_error *error)
{
    if (files == NULL) {
        return nt_refuse(error, NULL, "this world was given no files");
    }
    nt_bytes bytes = {0};
    bool ok = files->read(files->context, name, &bytes, error) &&
              (bytes.size <= LARGEST_FILE ||
               nt_refuse(error, NULL, "it is larger than %d MiB", LARGEST_FILE >> 20));
    const nt_text text = {(const char *)bytes.data, bytes.size};
    error->line = 0;
    cJSON *json = ok ? nt_json_parse(text, error) : NULL;
    ok = json != NULL && read_collection(read, json, error);
    if (!ok && (json != NULL || error->line > 0)) {
        nt_fail_within(error, "%s, line %zu", NT_QUOTE(nt_text_of(name)),
                       json != NULL ? nt_json_line_of(text, json, read->culprit) : error->line);
    } else if (!ok) {
        nt_fail_within(error, "%s", NT_QUOTE(nt_text_of(name)));
    }
    cJSON_Delete(json);
    free(bytes.data);
    return ok;
}

bool nt_features_read(nt_features *features, const nt_lineage *lineage,
                      const nt_picture_source *files, nt_feature_setting setting, uint64_t *hash,
                      nt_error *error)
{
    reader read = {features, .setting = setting};
    for (size_t i = lineage->count; i-- > 0;) {
        const struct nt_world_file *file = &lineage->files[i];
        const cJSON *json = cJSON_GetObjectItem(file->json, "features");
        read.y_axis = cJSON_GetStringValue(member(file->json, "y_axis"));
        if (json != NULL &&
            !(cJSON_IsString(json) ? read_file(&read, json->valuestring, files, error)
                                   : read_collection(&read, json, error))) {
            error->line =
                nt_json_line_of(file->text, file->json, cJSON_IsString(json) ? json : read.culprit);
            return nt_lineage_blame(lineage, i, error);
        }
    }
    for (size_t i = 0; i < features->count; i++) {
        const nt_feature *own = &features->at[i];
        features->hash = XXH3_64bits_withSeed(own->name, sizeof own->name,
                                              features->hash + own->hash + own->names);
    }
    *hash += features->hash;
    return true;
}

void nt_features_clear(nt_features *features)
{
    for (size_t i = 0; i < features->count; i++) {
        nt_geometry_clear(&features->at[i].shape);
    }
    free(features->at);
    *features = (nt_features){0};
}
