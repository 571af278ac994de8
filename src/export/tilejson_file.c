#include "tilejson_file.h"

#include "base/file.h"
#include "base/json.h"
#include "base/number.h"
#include "draft.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TILEJSON_SIZE = 1 << 20 };

/* Frees `text`. */
static cJSON *parse(nt_bytes text, nt_error *error)
{
    cJSON *document = nt_json_parse((nt_text){(char *)text.data, text.size}, error);
    free(text.data);
    return document;
}

/* cJSON gives NAN for what is missing. */
static void read_numbers(const cJSON *document, const char *name, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        numbers[i] =
            cJSON_GetNumberValue(cJSON_GetArrayItem(cJSON_GetObjectItem(document, name), i));
    }
}

cJSON *nt_tilejson_read(const char *path, nt_metadata *found, nt_error *error)
{
    nt_bytes text;
    if (!nt_read_file(path, MAX_TILEJSON_SIZE, &text, error)) {
        return NULL;
    }
    cJSON *document = parse(text, error);
    if (!document) {
        nt_fail_in_file(error, path);
        return NULL;
    }
    const char *query = cJSON_GetStringValue(cJSON_GetObjectItem(document, "query"));
    if (!query) {
        nt_refuse(error, NULL, "%s is not from a noisetile export", path);
        cJSON_Delete(document);
        return NULL;
    }
    found->exists = true;
    snprintf(found->query, sizeof found->query, "%s", query);
    found->extent.pyramid.url =
        cJSON_GetStringValue(cJSON_GetArrayItem(cJSON_GetObjectItem(document, "tiles"), 0));
    read_numbers(document, "bounds", found->extent.pyramid.bounds, 4);
    read_numbers(document, "center", found->extent.center, 3);
    return document;
}

cJSON *nt_tilejson_create(const nt_spec *spec, const nt_pyramid *pyramid, nt_error *error)
{
    nt_bytes text;
    return nt_describe_pyramid(spec, pyramid, &text, error) ? parse(text, error) : NULL;
}

/* Turns each number into its exact text: cJSON would print some without their last digits. */
static bool spell_numbers(cJSON *value)
{
    if (cJSON_IsNumber(value) && isfinite(value->valuedouble)) {
        value->type = cJSON_Raw;
        value->valuestring = strdup(NT_NUMBER(value->valuedouble));
        return value->valuestring != NULL;
    }
    bool spelled = true;
    for (cJSON *child = value->child; spelled && child; child = child->next) {
        spelled = spell_numbers(child);
    }
    return spelled;
}

/* Takes over `value`, which is NULL if there was no memory for it. */
static bool set_member(cJSON *object, const char *name, cJSON *value)
{
    bool set =
        value && (cJSON_HasObjectItem(object, name) ? cJSON_ReplaceItemInObject(object, name, value)
                                                    : cJSON_AddItemToObject(object, name, value));
    if (!set) {
        cJSON_Delete(value);
    }
    return set;
}

static bool set_extent(cJSON *document, const nt_extent *extent)
{
    const nt_pyramid *stated = &extent->pyramid;
    cJSON_DeleteItemFromObject(document, "center");
    return set_member(document, "minzoom", cJSON_CreateNumber(stated->min_zoom)) &&
           set_member(document, "maxzoom", cJSON_CreateNumber(stated->max_zoom)) &&
           set_member(document, "bounds", cJSON_CreateDoubleArray(stated->bounds, 4)) &&
           (isnan(extent->center[0]) ||
            set_member(document, "center", cJSON_CreateDoubleArray(extent->center, 3))) &&
           (!stated->url ||
            set_member(document, "tiles", cJSON_CreateStringArray(&stated->url, 1)));
}

bool nt_tilejson_print(cJSON *document, nt_bytes *text, nt_error *error)
{
    char *printed = spell_numbers(document) ? cJSON_Print(document) : NULL;
    *text = (nt_bytes){(uint8_t *)printed, printed ? strlen(printed) : 0};
    return printed || nt_fail_memory(error);
}

bool nt_tilejson_write(const char *path, cJSON *document, const nt_extent *extent, nt_error *error)
{
    nt_bytes text = {0};
    bool written = (set_extent(document, extent) || nt_fail_memory(error)) &&
                   nt_tilejson_print(document, &text, error) &&
                   nt_save_file(path, text, true, error);
    free(text.data);
    return written;
}
